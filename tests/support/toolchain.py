"""Building and running programs that use the libraries."""

import os
import subprocess

from .program import SANITIZERS

CC = os.environ.get("CC", "cc")
FLAGS = [f"-fsanitize={SANITIZERS}"] if SANITIZERS else []
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def run(*command: object, **environment: str) -> bytes:
    # What Python and an unloaded Vulkan driver leave behind would be taken for our leaks.
    environment["ASAN_OPTIONS"] = "detect_leaks=0"
    result = subprocess.run([str(word) for word in command], env={**os.environ, **environment},
                            cwd="/", capture_output=True, check=False, timeout=600)
    if result.returncode != 0:
        output = (result.stdout + result.stderr).decode(errors="replace")
        raise AssertionError(f"{command}:\n{output}")
    return result.stdout
