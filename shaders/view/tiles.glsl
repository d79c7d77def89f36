// As in src/view/model/tile_tree.h.
const int TILE_CELLS = 128, TILE_SIDE = TILE_CELLS + 1;
const int SUMMARY_CELLS = 16, SUMMARY_SIDE = SUMMARY_CELLS + 1;
