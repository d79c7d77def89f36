"""The watch over a long call: its progress, and Ctrl-C."""

from collections.abc import Callable
from typing import TypeAlias

from ._native import CData, core, exception, ffi, pace

Progress: TypeAlias = Callable[[float], object]
"""Gets the fraction done, about ten times a second and at the end. Raising cancels the call."""


class Watch:
    """Carries exceptions out of callbacks. Python runs its signal handlers when a report of
    progress enters it, so KeyboardInterrupt comes this way too."""

    def __init__(self) -> None:
        self._progress: Progress | None = None
        self._raised: list[BaseException] = []
        self._error = ffi.new("rw_error *")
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

    def attach(self, context: CData) -> None:
        core.rw_context_set_progress(context, pace.pace_progress, self.pace)

    def run(self, context: CData, progress: Progress | None, function: CData,
            arguments: tuple[object, ...]) -> None:
        self._progress = progress
        self.pace.due = 0
        try:
            status = function(context, *arguments, self._error)
        finally:
            raised, self._raised, self._progress = self._raised, [], None
        if raised:
            raise raised.pop(0)
        if status:
            raise exception(status, self._error)
