"""A private X server with a window manager, and the viewer driven on it with xdotool."""

import json
import os
import shlex
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Callable, Optional, TypeVar

from support import PROGRAM

State = dict[str, Any]
Found = TypeVar("Found")

PATIENCE_SECONDS = 90


def wait_for(look: Callable[[], Optional[Found]], describe: Callable[[], str]) -> Found:
    """Polls until `look` gives something true."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting: {describe()}")
        time.sleep(0.01)
    return found


def stop(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.wait()


class Desktop:
    def __init__(self, size: str = "1800x1200") -> None:
        reader, writer = os.pipe()
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(writer), "-screen", "0", f"{size}x24", "-noreset",
             "-nolisten", "tcp"], pass_fds=[writer], stderr=subprocess.DEVNULL)
        os.close(writer)
        with os.fdopen(reader) as pipe:
            self.environment = {**os.environ, "DISPLAY": ":" + pipe.readline().strip()}
        self.environment.pop("WAYLAND_DISPLAY", None)
        # A viewer that is stopped leaves its unsaved work for the next one to offer.
        self.home = tempfile.TemporaryDirectory(prefix="ridgewarp-")
        self.environment["XDG_STATE_HOME"] = self.home.name
        # Openbox runs the command once it manages windows.
        self.manager = subprocess.Popen(
            ["openbox", "--sm-disable", "--config-file", Path(__file__).with_name("openbox.xml"),
             "--startup", "echo"],
            env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert self.manager.stdout
        with self.manager.stdout as output:
            assert output.readline(), "openbox did not start"

    def close(self) -> None:
        stop(self.manager)
        self.server.terminate()
        self.server.wait()
        self.home.cleanup()

    def run(self, *words: object) -> str:
        return subprocess.run([str(word) for word in words], env=self.environment, check=True,
                              capture_output=True, text=True, timeout=PATIENCE_SECONDS).stdout


class Viewer:
    """`ridgewarp view`, observed through its trace."""

    program = [str(PROGRAM)]

    def __init__(self, desktop: Desktop, folder: Path, line: str,
                 environment: Optional[dict[str, str]] = None) -> None:
        self.desktop = desktop
        self.log = folder / "viewer.log"
        trace = folder / "trace.jsonl"
        trace.write_bytes(b"")
        self.trace = trace.open("rb")
        self.unread = b""
        self.states: list[State] = []
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [*self.program, "view", "--trace", str(trace), *shlex.split(line)], cwd=folder,
                env={**desktop.environment, "XDG_STATE_HOME": f"{desktop.home.name}/{folder.name}",
                     **(environment or {})}, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        self.window = ""

    def attach(self) -> None:
        """Waits for the first frame, and gives the window the keyboard."""
        self.until(lambda state: state["frames"] > 0)
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--pid",
                                   self.process.pid).split()[0]
        self.xdotool("windowactivate", "--sync", self.window)

    def close(self) -> None:
        stop(self.process)
        self.trace.close()

    @property
    def state(self) -> State:
        *lines, self.unread = (self.unread + self.trace.read()).split(b"\n")
        self.states += [json.loads(line) for line in lines]
        return self.states[-1] if self.states else {}

    def until(self, holds: Callable[[State], object]) -> State:
        def look() -> Optional[State]:
            ended = self.process.poll() is not None
            state = self.state
            if state and holds(state):
                return state
            assert not ended, f"the viewer ended: {self.log.read_text()}"
            return None
        return wait_for(look, lambda: f"{self.state}\n{self.log.read_text()}")

    def settled(self, holds: Callable[[State], object] = bool) -> State:
        """Waits also for the finished picture and the exact readings."""
        return self.until(lambda state: state["complete"] and state["fingerprint"] and holds(state))

    def wait(self) -> int:
        return self.process.wait(PATIENCE_SECONDS)

    def xdotool(self, *words: object) -> str:
        return self.desktop.run("xdotool", *words)

    def key(self, *keys: str) -> None:
        self.xdotool("key", *keys)

    def enter(self, text: str) -> None:
        self.xdotool("type", "--delay", 1, "--", text)
        self.key("Return")

    def point(self, control: str, across: float = 0.5, down: float = 0.5) -> tuple[int, int]:
        """Moves the cursor to a control once that is there, and gives the pixel."""
        x, y, width, height = self.until(lambda s: control in s["controls"])["controls"][control]
        place = round(x + across * width), round(y + down * height)
        self.xdotool("mousemove", "--window", self.window, *place)
        return place

    def click(self, control: str, button: int = 1) -> None:
        self.point(control)
        self.xdotool("click", "--delay", 0, button)

    def fold(self, stage: str) -> None:
        """Opens or closes a stage's controls, and waits for those below it to move."""
        before = self.state["controls"]
        self.click(stage)
        self.until(lambda state: state["controls"] != before)

    def choose(self, menu: str, item: str) -> None:
        self.click(menu)
        self.click(f"{menu}={item}")

    def drag(self, control: str, right: int, down: int = 0, button: int = 1) -> None:
        self.point(control)
        self.xdotool("mousedown", button, "mousemove_relative", "--", right, down,
                     "mouseup", button)

    def aim(self, x: float, y: float) -> None:
        """Moves the cursor to a place on the map, in meters."""
        ground, viewport = self.state["ground"], self.state["viewport"]
        pixels = viewport[2] / ground[2]
        self.xdotool("mousemove", "--window", self.window,
                     round(viewport[0] + (x - ground[0]) * pixels),
                     round(viewport[1] + (y - ground[1]) * pixels))

    def click_at(self, *places: tuple[float, float], button: int = 1) -> None:
        for place in places:
            self.aim(*place)
            self.xdotool("click", "--delay", 0, button)

    def stroke(self, *places: tuple[float, float]) -> None:
        """Drags through places on the map."""
        self.aim(*places[0])
        self.xdotool("mousedown", 1)
        for place in places[1:]:
            self.aim(*place)
        self.xdotool("mouseup", 1)

    def context_switches(self) -> list[str]:
        """Counts for each thread, and whether it sleeps; none changes while the program is idle."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/status")
        lines = [line for thread in threads for line in thread.read_text().splitlines()]
        return [line for line in lines if "ctxt_switches" in line or line.startswith("State")]
