"""How the package tells of mistakes and doubts."""

import sys
import warnings
from collections.abc import Iterable
from types import FrameType


class InputError(ValueError):
    """Bad input. The message is the command line's, whose flags are keywords of the same names here."""

    __module__ = "pyzeroset"


class ZerosetWarning(UserWarning):
    """A result that may not be what was meant, or may not be right."""

    __module__ = "pyzeroset"


def warn(messages: Iterable[str]) -> None:
    """Blame the nearest line outside the package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    for message in messages:
        warnings.warn(message, ZerosetWarning, stacklevel=level)
