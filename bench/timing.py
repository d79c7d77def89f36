"""Runs the program as a whole process, in a temporary folder (see TMPDIR), and says what it cost.

Set RIDGEWARP_BUILD for a build folder other than build/."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Callable, Iterator, NamedTuple, Optional

BUILD = Path(os.environ.get("RIDGEWARP_BUILD", Path(__file__).parents[1] / "build")).resolve()
PROGRAM = BUILD / "ridgewarp"


class Cost(NamedTuple):
    """Seconds from start to exit, and of all threads on the processors; the peak resident MiB."""

    seconds: float
    user: float
    processor: float
    peak: float


def render(options: str, output: str, rounds: int = 1, program: Path = PROGRAM) -> Cost:
    """Gives the least of each time over the rounds, and the highest peak."""
    words = ["ridgewarp", "render", "--quiet", *options.split(), "-o", output]
    costs: list[Cost] = []
    for _ in range(rounds):
        Path(output.split("=")[-1]).unlink(missing_ok=True)
        start = time.perf_counter()
        _, status, usage = os.wait4(os.posix_spawnp(program, words, os.environ), 0)
        if status:
            raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), words)
        costs.append(Cost(time.perf_counter() - start, usage.ru_utime,
                          usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    seconds, user, processor, peaks = zip(*costs)
    return Cost(min(seconds), min(user), min(processor), max(peaks))


@contextmanager
def temporary_folder() -> Iterator[None]:
    with tempfile.TemporaryDirectory(prefix="ridgewarp-") as folder, chdir(folder):
        yield


def run_parts(parts: dict[str, Callable[[], None]], usage: Optional[str]) -> None:
    """Runs those that the command line names, or all, in the order of `parts`."""
    if set(sys.argv[1:]) - set(parts):
        sys.exit(usage)
    with temporary_folder():
        for name, part in parts.items():
            if name in (sys.argv[1:] or parts):
                part()
