"""The preset `foothills` lies among real mountain fronts; see docs/continents.md."""

import numpy as np

from support import ProgramTest, read_f32

SIZE = 500
SPACING = 30


class Foothills(ProgramTest):
    def test_its_slopes_and_ridges_are_those_of_real_ranges_and_it_has_a_plain(self) -> None:
        for seed in 31, 32, 33, 34:
            with self.subTest(seed=seed):
                self.ridgewarp(f"render --preset foothills --seed {seed} --size {SIZE} "
                               f"--spacing {SPACING} --backend cpu -o h.f32")
                heights = read_f32(self.folder / "h.f32", SIZE).astype(float)
                slopes = np.degrees(np.arctan(np.hypot(*np.gradient(heights, SPACING))))
                self.assertTrue(14 <= np.median(slopes) <= 23, np.median(slopes))
                self.assertLess(np.mean(slopes > 45), 0.05)
                self.assertGreater(np.mean(slopes < 5), 0.15)

                bulge = -(np.diff(heights, 2, 0)[:, 1:-1] + np.diff(heights, 2, 1)[1:-1])
                skew = np.mean((bulge - bulge.mean()) ** 3) / bulge.std() ** 3
                self.assertTrue(-0.4 <= skew <= 0.3, skew)
