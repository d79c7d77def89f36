"""What the package raises. The messages are the library's own."""


class Error(Exception):
    """The base of ridgewarp's exceptions."""


class InvalidError(Error, ValueError):
    """A bad value, recipe, array or file, or a closed context. Trying again will not help."""


class UnavailableError(Error):
    """The back end or device that was asked for is missing, or failed a check."""


class FailedError(Error):
    """Something broke while running, such as a full disk or a lost device."""


class ExportWarning(UserWarning):
    """An export did what may not have been meant, such as clipping heights."""
