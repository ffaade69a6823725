"""What a call raises, and what it warns with."""


class Error(Exception):
    """A call has failed."""


class InputError(Error, ValueError):
    """An argument, or the content of a file, is wrong."""


class FileError(Error, OSError):
    """A file cannot be read or written."""


class NotFoundError(FileError, FileNotFoundError):
    """There is no such file, folder or built-in pattern."""


class OutOfMemoryError(Error, MemoryError):
    """The work needs more memory than it may use."""


class LifeWarning(UserWarning):
    """The result may not be what was wanted."""
