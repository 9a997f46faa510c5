"""The exception tree. No message here ever holds a key or a plaintext."""


class NtruError(Exception):
    """Base of every error that this package raises."""


class ArgumentError(NtruError, ValueError):
    """An argument has a value that cannot be used."""


class ArgumentTypeError(ArgumentError, TypeError):
    """An argument has the wrong type."""


class UnknownNameError(ArgumentError, KeyError):
    """A name is not that of any parameter set, design or board."""

    __str__ = Exception.__str__  # KeyError's would quote the message


class InvalidKeyError(ArgumentError):
    """A key is malformed, of the wrong kind, or does not belong with its other half."""


class DecryptionError(NtruError):
    """A ciphertext was refused. Which check refused it is never told."""

    index: int | None = None
    """The ciphertext's place in its batch."""


class FileFormatError(NtruError, ValueError):
    """A stored file is not in a format that this release reads."""


class IncompleteSweepError(NtruError):
    """A table lacks rows, because its sweep was interrupted."""

    table: object = None
    """The rows that were finished."""


class InputError(NtruError, OSError):
    """An input file is missing or cannot be read."""


class OutputError(NtruError, OSError):
    """An output file exists already or cannot be written."""


class LibraryError(NtruError):
    """libntru is missing, or is not the build that this package knows."""


class BuildError(NtruError):
    """A simulator or a bitstream could not be built."""


class BitstreamError(BuildError):
    """A bitstream's own bits do not make the circuit that they should."""


class OverlayError(NtruError):
    """An overlay could not be loaded, or failed during a call."""


class FailedCheckError(OverlayError):
    """An overlay got a known answer wrong."""


class OverlayTimeoutError(OverlayError, TimeoutError):
    """The fabric did not answer in time. It has been reset for the next call."""


class OverlayReplacedError(OverlayError):
    """Another overlay has been loaded over this one."""


class ClockError(OverlayError, ValueError):
    """The requested fabric clock is out of reach, or above the overlay's timing."""
