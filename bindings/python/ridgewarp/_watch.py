"""The watch over a long call: its progress, and Ctrl-C."""

from collections.abc import Callable
from typing import TypeAlias

from ._native import CData, core, ffi, pace

Progress: TypeAlias = Callable[[float], object]
"""Gets the fraction done, about ten times a second and at the end. Raising cancels the call."""


class Watch:
    """Carries exceptions out of callbacks. Python runs its signal handlers when a report of
    progress enters it, so KeyboardInterrupt comes this way too."""

    def __init__(self) -> None:
        self._progress: Progress | None = None
        self._raised: list[BaseException] = []
        self._reporter = self.callback("rw_progress", self._report)
        self.pace = ffi.new("Pace *", {"report": self._reporter})

    def _report(self, fraction: float) -> None:
        if self._progress is not None:
            self._progress(fraction)

    def callback(self, kind: str, function: Callable[..., object]) -> CData:
        """The function as a C callback, less its `user`, that returns false if it raises."""
        def proceed(*arguments: object) -> bool:
            function(*arguments[:-1])
            return True

        return ffi.callback(kind, proceed, False, lambda _, error, __: self._raised.append(error))

    def run(self, context: CData, progress: Progress | None,
            work: Callable[[CData, "Watch"], None]) -> None:
        self._progress, self._raised = progress, []
        self.pace.due, self.pace.cancelled = 0, False
        core.rw_context_set_progress(context, pace.pace_progress, self.pace)
        try:
            work(context, self)
        except Exception:
            if not self._raised:
                raise
        finally:
            self._progress = None
        if self._raised:
            raise self._raised.pop(0)
