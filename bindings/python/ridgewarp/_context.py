"""Contexts, which one thread at a time may use."""

import os
import threading
from collections.abc import Callable
from typing import Literal

from ._errors import InvalidError
from ._native import CData, core, create, decode, ffi, names
from ._tables import choose
from ._watch import Progress, Watch

Backend = Literal["auto", "vulkan", "cpu", "reference"]
Simd = Literal["auto", "avx512", "avx2", "sse2", "neon", "wasm"]

_process = os.getpid()  # kept, to spare each call a system call


def _note_fork() -> None:
    global _process
    _process = os.getpid()


os.register_at_fork(after_in_child=_note_fork)


class Context:
    """Where the work runs, with its caches. It changes no sample. Threads that share one take
    turns; separate contexts run at once."""

    def __init__(self, backend: Backend = "auto", *, device: int | None = None, threads: int = 0,
                 simd: Simd = "auto") -> None:
        """`device` is an index into devices(). With 0 `threads`, there is one for each core."""
        options = core.rw_context_defaults()
        options.backend = choose("backend", backend, names(core.rw_backend_name))
        options.simd = choose("simd", simd, names(core.rw_simd_name))
        options.threads = threads
        if device is not None:
            options.device = device
        self._process = process = _process
        self._lock = threading.RLock()
        self._busy = False
        self._watch = Watch()

        def destroy(handle: CData) -> None:
            if _process == process:  # a forked child would wait for threads that it has not got
                core.rw_context_destroy(handle)

        self._handle = create("rw_context", destroy, core.rw_context_create, ffi.addressof(options))
        self._watch.attach(self._handle)

    def _use(self, work: Callable[..., CData], *arguments: object) -> CData:
        if _process != self._process:
            raise InvalidError("the context was made before a fork; make one in this process")
        with self._lock:
            if self._handle is None:
                raise InvalidError("the context is closed")
            if self._busy:
                raise InvalidError("a progress callback cannot use the context that it reports on")
            try:
                self._busy = True
                return work(self._handle, *arguments)
            finally:
                self._busy = False

    @property
    def name(self) -> str:
        """The back end in use, such as "cpu (avx2, 8 threads)"."""
        info = self._use(core.rw_context_describe)
        return decode(info.name)

    @property
    def notice(self) -> str:
        """Why a GPU was given up, or ""."""
        info = self._use(core.rw_context_describe)
        return decode(info.notice)

    def set_cache(self, cache: Literal["ground", "provinces"], size: int) -> None:
        """Sets the bytes that may be kept of eroded ground, or of solved drainage."""
        caches = {"ground": core.RW_CACHE_GROUND, "provinces": core.RW_CACHE_PROVINCES}
        choose("cache", cache, list(caches))
        self._use(core.rw_context_set_cache, caches[cache], size)

    def close(self) -> None:
        """Frees its threads, device and caches, once a call in another thread has ended."""
        def release(handle: CData) -> None:
            self._handle = None
            ffi.release(handle)

        if self._handle is not None:
            self._use(release)

    def __enter__(self) -> "Context":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


_defaults: dict[int, Context] = {}  # by process


def default_context() -> Context:
    """The context of calls that are given none. It is made anew after a close or a fork."""
    context = _defaults.get(_process)
    if context is None or context._handle is None:
        context = _defaults[_process] = Context()
    return context


def chosen(context: Context | None) -> Context:
    if context is None:
        return default_context()
    if not isinstance(context, Context):
        raise TypeError(f"a {type(context).__name__} is no Context")
    return context


def run(context: Context | None, progress: Progress | None, function: CData,
        *arguments: object) -> None:
    """Calls a function that begins with a context, ends in an rw_error and gives an rw_status."""
    context = chosen(context)
    context._use(context._watch.run, progress, function, arguments)
    if progress is not None:
        progress(1.0)
