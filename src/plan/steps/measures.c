#include "plan/steps/measures.h"

#include "model/look/light.h"
#include "model/steps/measure.h"
#include "plan/erosion/cells.h"
#include "plan/water/water.h"

/* Scattered cells lie close together in no order, and take all nodes between them. */
static CellLine plan_nodes_around(Plan *plan, CellLine line, bool scattered, int32_t margin) {
    if (!scattered) return plan_cells_around(plan, line, margin, margin + 1);
    return plan_cells_across(plan, line, margin, margin + 1);
}

/* Fills an axis's tables, and returns its nodes. They go on rising across the seam. */
static CellLine plan_node_line(Plan *plan, NodeAxis lattice, Grid grid, int axis, int32_t margin,
                               NodeTables tables) {
    const double *meters = axis == 0 ? grid.x : grid.y;
    int32_t count = axis == 0 ? grid.width : grid_rows(grid);
    int32_t table = axis == 0 ? tables.columns : tables.rows;
    int64_t *nodes = plan_scratch(plan, (size_t)count * sizeof *nodes), laps = 0;
    if (!nodes) return (CellLine){0};
    for (int32_t i = 0; i < count; i++) {
        if (!grid.scattered && i > 0 && meters[i] < meters[i - 1]) laps++;
        NodePlace place = node_place(lattice, meters[i]);
        nodes[i] = place.node + laps * lattice.period;
        plan_put_float(plan, table + tables.size + i, place.share);
    }
    CellLine line = plan_nodes_around(plan, (CellLine){nodes, count}, grid.scattered, margin);
    for (int32_t i = 0; i < count; i++)
        plan_put_word(plan, table + i, (uint32_t)cell_index(line, nodes[i]));
    return line;
}

Nodes plan_nodes(Plan *plan, const Settings *settings, Grid grid, int32_t margin) {
    int32_t size = (grid.width > grid.height ? grid.width : grid.height) + MAX_LANES;
    Nodes nodes = {.tables.size = size};
    nodes.tables.columns = plan_table(plan, 2 * (size_t)size);
    nodes.tables.rows = plan_table(plan, 2 * (size_t)size);
    for (int axis = 0; axis < 2; axis++) {
        NodeAxis lattice = node_axis(settings, axis);
        CellLine line = plan_node_line(plan, lattice, grid, axis, margin, nodes.tables);
        double *meters = plan_scratch(plan, (size_t)line.count * sizeof *meters);
        for (int32_t i = 0; meters && i < line.count; i++)
            meters[i] = node_position(lattice, line.cells[i]);
        *(axis == 0 ? &nodes.grid.x : &nodes.grid.y) = meters;
        *(axis == 0 ? &nodes.grid.width : &nodes.grid.height) = line.count;
    }
    return nodes;
}

static Variant node_variant(Cells cells) {
    return (Variant){.flags = cells.grid.scattered ? FIELD_SCATTERED : 0};
}

static NodeTables tables_within(NodeTables tables, GridWindow window, bool scattered) {
    tables.columns += window.x;
    tables.rows += scattered ? window.x : window.y;
    return tables;
}

static void plan_lie(Sweep *sweep, const Nodes *nodes) {
    Plan *plan = sweep->cells.plan;
    GridWindow window = sweep->measured;
    bool scattered = sweep->cells.grid.scattered;
    LiePass pass = {tables_within(nodes->tables, window, scattered), nodes->ground.height,
                    look_rate(node_axis(sweep->settings, 0).cell),
                    look_rate(node_axis(sweep->settings, 1).cell),
                    plan_plane(plan, window.width, window.height, LIE_CHANNELS)};
    Variant variant = node_variant(sweep->cells);
    size_t mark = plan_mark(plan);
    int32_t rows = nodes->grid.height;
    if (!scattered && rows <= window.height) {
        pass.source = plan_plane(plan, window.width, rows, SPREAD_CHANNELS);
        plan_spread_pass(plan, (Variant){0}, window.width, rows,
                         (SpreadPass){pass.nodes, nodes->ground.height, pass.source});
        variant.product = LIE_FROM_SPREAD;
    }
    plan_lie_pass(plan, variant, window.width, window.height, pass);
    plan_release(plan, mark);
    Plane lie = plane_at(pass.result, -window.x, -window.y);
    sweep->measures[MEASURE_SLOPE] = plane_operand(plane_channel(lie, LIE_SLOPE));
    sweep->measures[MEASURE_NORTHNESS] = plane_operand(plane_channel(lie, LIE_NORTHNESS));
    sweep->measures[MEASURE_CURVATURE] = plane_operand(plane_channel(lie, LIE_CURVATURE));
}

static Plane plan_depths(Plan *plan, const Settings *settings, Grid grid, Ground ground) {
    Plane depths = plan_plane(plan, grid.width, grid.height, 1);
    plan_water_depth(plan, grid.width, grid.height, ground, is_drained(settings), depths);
    return depths;
}

/* Meters to the nearest wet node, for the nodes that have their whole margin. */
static Plane plan_gaps(Plan *plan, const Settings *settings, const Nodes *nodes) {
    int32_t width = nodes->grid.width - 2 * SHORE_NODES, height = nodes->grid.height;
    Plane depths = plan_depths(plan, settings, nodes->grid, nodes->ground);
    Plane squares = plan_plane(plan, width, height, 1);
    float farthest = shore_farthest(settings);
    plan_gap_pass(plan, (Variant){.flags = GAP_ACROSS, .count = SHORE_NODES}, width, height,
                  (GapPass){plane_at(depths, SHORE_NODES, 0), (float)node_axis(settings, 0).cell,
                            farthest, squares});
    Plane gaps = plan_plane(plan, nodes->grid.width + MAX_LANES, height, 1);
    plan_gap_pass(plan, (Variant){.count = SHORE_NODES}, width, height - 2 * SHORE_NODES,
                  (GapPass){plane_at(squares, 0, SHORE_NODES), (float)node_axis(settings, 1).cell,
                            farthest, plane_at(gaps, SHORE_NODES, SHORE_NODES)});
    return gaps;
}

static void plan_shore(Sweep *sweep, const Nodes *nodes) {
    Cells cells = sweep->cells;
    Plane result = field_plane(cells);
    size_t mark = plan_mark(cells.plan);
    ShorePass pass = {nodes->tables,
                      plan_gaps(cells.plan, sweep->settings, nodes),
                      sweep->measures[MEASURE_WATER].plane,
                      shore_reach(sweep->settings),
                      OUT_OF_REACH,
                      result};
    plan_shore_pass(cells.plan, node_variant(cells), cells.grid.width, cells.grid.height, pass);
    plan_release(cells.plan, mark);
    sweep->measures[MEASURE_SHORE] = plane_operand(result);
}

void plan_measures(Sweep *sweep, Ground ground, const Nodes *nodes) {
    Cells cells = sweep->cells;
    bool traced = is_eroded(sweep->settings) && sweep->wanted & TRACED_MEASURES;
    for (int32_t trace = TRACE_FLOW; traced && trace <= TRACE_DEPOSIT; trace++)
        sweep->measures[MEASURE_FLOW + trace] = plane_operand(plane_channel(ground.traces, trace));
    if (sweep->wanted & WATER_MEASURES) {
        sweep->measures[MEASURE_WATER] =
            plane_operand(plan_depths(cells.plan, sweep->settings, cells.grid, ground));
    }
    if (sweep->wanted & RELIEF_MEASURES) plan_lie(sweep, nodes);
    if (sweep->wanted & MEASURE_BIT(MEASURE_SHORE)) plan_shore(sweep, nodes);
}
