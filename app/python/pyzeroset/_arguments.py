"""From what callers pass, which may be NumPy's, SymPy's or Sage's numbers, to what the core takes."""

import math
import operator
import os
from enum import Enum
from typing import Any, TypeAlias, TypeVar

from ._errors import InputError

Path: TypeAlias = str | os.PathLike[str]
Choice = TypeVar("Choice", bound=Enum)


def whole(name: str, value: Any) -> int:
    """The core checks the range, once the number fits its type."""
    try:
        number = operator.index(value)
    except TypeError:
        raise InputError(f"{name} takes a whole number, not {value!r}") from None
    if abs(number) >= 2**31:
        raise InputError(f"{name} is far too large")
    return number


def real(name: str, value: Any) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"{name} takes a finite number, not {value!r}")
    return number


def several(name: str, values: Any, form: str) -> list[Any]:
    """As many values as `form` shows, such as "(x, y, z)"."""
    try:
        items = [] if isinstance(values, str) else list(values)
    except TypeError:
        items = []
    if len(items) != form.count(",") + 1:
        raise InputError(f"{name} takes {form}, not {values!r}")
    return items


def sides(size: Any) -> tuple[int, int]:
    width, height = several("size", size, "(width, height)")
    return whole("size", width), whole("size", height)


def vector(name: str, values: Any) -> tuple[float, float, float]:
    x, y, z = (real(name, value) for value in several(name, values, "(x, y, z)"))
    return x, y, z


def choice(name: str, word: Any, choices: type[Choice]) -> Choice:
    if not isinstance(word, str) or word not in choices.__members__:
        *others, last = choices.__members__
        raise InputError(f"{name} takes {', '.join(others)} or {last}, not {word!r}")
    return choices[word]


def file_name(path: Path) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise InputError("a file's name cannot hold a zero byte")
    return b"./-" if name == b"-" else name  # To the core, this means a standard stream.
