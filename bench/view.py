#!/usr/bin/python3
"""Times the preview window at 1280x720 on a private X server: bench/view.py [PART]...

Latencies run from the window's waking to a key, until the frame has been presented. The window's
own clock is read from its trace. Set RIDGEWARP_BUILD for a build folder other than build/.
The parts are seeds, orbit, frontier, frontier-3d and idle; by default all.
"""

import math
import statistics
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Callable, Iterator

sys.dont_write_bytecode = True
sys.path[:0] = [str(Path(__file__).resolve().parents[1] / name) for name in ("tests", "tests/view")]

from desktop import Desktop, State, Viewer  # noqa: E402

THREE_LEVELS = "--source noise --warp 0.6 --warp-levels 3 --ridge squared"
CHANGES = 15
FRONTIER_CHANGES = 3
ORBIT_SECONDS = 4


@contextmanager
def opened(desktop: Desktop, line: str) -> Iterator[Viewer]:
    with tempfile.TemporaryDirectory() as folder:
        with closing(Viewer(desktop, Path(folder), f"--window-size 1280x720 {line}")) as viewer:
            viewer.attach()
            viewer.point("Device")
            viewer.settled()
            yield viewer


def report(name: str, seconds: list[float]) -> None:
    print(f"{name:48} median {1000 * statistics.median(seconds):6.1f} ms, "
          f"worst {1000 * max(seconds):6.1f} ms")


def time_edit(viewer: Viewer, edit: Callable[[], None]) -> tuple[float, float, int]:
    """Seconds to the first and to the complete image, and the cells that were eroded."""
    before = viewer.state
    edit()

    def is_edited(state: State) -> bool:
        return (state["shown"] == state["asked"] > before["asked"]
                and (state["recipe"], state["steps"]) != (before["recipe"], before["steps"]))
    after = viewer.settled(is_edited)
    states = [state for state in viewer.states if state["shown"] == after["shown"]]
    start = states[0]["asked_time"]
    complete = next(state["time"] for state in states if state["complete"])
    return states[0]["time"] - start, complete - start, after["eroded"] - before["eroded"]


def time_seeds(desktop: Desktop, name: str, line: str) -> None:
    with opened(desktop, line) as viewer:
        times = [time_edit(viewer, lambda: viewer.key("n")) for _ in range(CHANGES)]
    report(f"{name}: first image", [each[0] for each in times])
    report(f"{name}: complete image", [each[1] for each in times])


def time_frontier(desktop: Desktop, camera: str) -> None:
    def choose(step: str) -> None:
        """Scrolls the list of steps down to it."""
        while viewer.state["controls"].get(f"step={step}", [0, math.inf])[1] > top[1] + 120:
            before = viewer.state["controls"]
            viewer.xdotool("mousemove", "--window", viewer.window, *top, "click", 5)
            viewer.until(lambda state: state["controls"] != before)
        viewer.click(f"step={step}")
        viewer.settled(lambda state: state["chosen"] == step)

    def series(name: str, edit: Callable[[int], None]) -> None:
        times = [time_edit(viewer, partial(edit, turn)) for turn in range(FRONTIER_CHANGES)]
        report(f"frontier, {camera}, {name}: first image", [each[0] for each in times])
        print(f"{'':48} complete in {1000 * statistics.median(each[1] for each in times):.0f} ms, "
              f"cells eroded: {[each[2] for each in times]}")

    def drag(x: float, y: float, turn: int) -> None:
        viewer.stroke((x, y + 120 * turn), (x, y + 120 * (turn + 1)))

    def retype(control: str, text: str) -> None:
        viewer.click(control)
        viewer.key("ctrl+a")
        viewer.enter(text)

    with opened(desktop, f"--preset frontier --camera {camera}") as viewer:
        top = viewer.point("Base land")
        series("seed", lambda _: viewer.key("n"))
        if camera == "map":
            choose("town")
            series("pad", partial(drag, 3200, 5400))
            choose("highway")
            series("road", partial(drag, 5800, 4500))
        choose("wheat")
        series("material", lambda turn: retype("where", str(turn % 2)))


def time_orbit(desktop: Desktop, name: str, line: str) -> None:
    with opened(desktop, f"--camera 3d {line}") as viewer:
        viewer.point("terrain", 0.05)
        seen = len(viewer.states)
        moves = ["mousemove_relative", "2", "0", "sleep", "0.01"] * (100 * ORBIT_SECONDS)
        viewer.xdotool("mousedown", 1, *moves, "mouseup", 1)
        viewer.settled()
        turns = {state["orbit"][0]: state["time"] for state in reversed(viewer.states[seen:])}
    times = sorted(turns.values())[1:]
    print(f"{name + ': orbiting in 3D':48} {(len(times) - 1) / (times[-1] - times[0]):.1f} "
          "frames a second")


def count_idle_wakes(desktop: Desktop) -> None:
    with opened(desktop, "--preset lesson") as viewer:
        time.sleep(2)
        before = viewer.context_switches()
        time.sleep(3)
        print(f"{'idle for 3 s':48} "
              f"{'no' if viewer.context_switches() == before else 'SOME'} threads woke")


def main() -> None:
    parts = sys.argv[1:] or ["seeds", "orbit", "frontier", "frontier-3d", "idle"]
    with closing(Desktop()) as desktop:
        if "seeds" in parts:
            time_seeds(desktop, "three warp levels, map", THREE_LEVELS)
            time_seeds(desktop, "alpine, map", "--preset alpine")
        if "orbit" in parts:
            time_orbit(desktop, "three warp levels", THREE_LEVELS)
            time_orbit(desktop, "alpine", "--preset alpine")
        if "frontier" in parts:
            time_frontier(desktop, "map")
        if "frontier-3d" in parts:
            time_frontier(desktop, "3d")
        if "idle" in parts:
            count_idle_wakes(desktop)


if __name__ == "__main__":
    main()
