# CMake knows this system from version 3.31 on. It needs no settings.
