"""What the tests that drive the programs share."""

from .files import read_f32, read_image
from .program import BUILD, PROGRAM, ROOT, SANITIZERS, ProgramTest

__all__ = ["BUILD", "PROGRAM", "ROOT", "SANITIZERS", "ProgramTest", "read_f32", "read_image"]
