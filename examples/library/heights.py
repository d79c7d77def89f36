"""Terrain as a NumPy array, with the package of docs/python.md: python3 heights.py OUTPUT.npy"""

import sys

import numpy as np

import ridgewarp as rw

world = rw.Recipe("lesson", seed=3, warp_levels=2)
heights = rw.render(world)
np.save(sys.argv[1], heights)
print(f"{heights.shape}: {heights.min():.3f} to {heights.max():.3f} m")
