"""The tutorial builds the preset frontier, which keeps to its brief on any seed."""

import re

import numpy as np

from support import ROOT, ProgramTest, read_f32

PAGE = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```ini\n([^`]*)```", PAGE)


class TutorialTest(ProgramTest):
    def test_its_blocks_are_the_preset(self) -> None:
        self.assertEqual("\n".join(BLOCKS),
                         (ROOT / "presets/frontier.ini").read_text(encoding="utf-8"))

    def test_the_recipe_is_whole_after_each_block_and_the_pictures_exist(self) -> None:
        for count in range(1, len(BLOCKS) + 1):
            (self.folder / "frontier.ini").write_text("".join(BLOCKS[:count]), encoding="utf-8")
            self.ridgewarp("recipe frontier.ini")
        pictures = re.findall(r'src="([^"]+)"', PAGE)
        self.assertTrue(pictures)
        for picture in pictures:
            self.assertTrue((ROOT / "docs" / picture).is_file(), picture)

    def test_frontier_has_peaks_a_sea_a_lake_and_a_dry_level_town(self) -> None:
        for seed in 31, 32:
            self.ridgewarp(f"render --preset frontier --seed {seed} --size 256 --erosion-levels 2 "
                           "--backend cpu -o height.f32 -o water=water.f32 -o town=town.f32")
            height, water, town = (read_f32(self.folder / f"{name}.f32", 256)
                                   for name in ("height", "water", "town"))
            self.assertGreater(height[:64].max(), 1000)
            self.assertGreater((height[-8:] < 0).mean(), 0.5)
            self.assertGreater((water[128:140, 130:140] > 0).mean(), 0.9)
            self.assertGreater((town == 1).sum(), 150)
            self.assertLess(np.ptp(height[town == 1]), 0.01)
            self.assertEqual(water[town == 1].max(), 0)
