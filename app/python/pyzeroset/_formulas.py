"""Formulas and the values of keys, from whatever they are given as, to text."""

import decimal
import numbers
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from . import _core, _sage, _sympy, _text
from ._arguments import real
from ._errors import InputError
from ._text import Rename

_COORDINATES = ("x", "y", "z", "w")  # The last is for a homogeneous formula.
_MAX_NESTING = 16


def _system_of(value: Any) -> str:
    return type(value).__module__.partition(".")[0]


def _is_symbolic(value: Any) -> bool:
    return any(kind.__module__.partition(".")[0] in ("sympy", "sage") for kind in type(value).__mro__)


def _text_of(value: Any, rename: Rename) -> str:
    if isinstance(value, str):
        return value
    if _is_symbolic(value):
        try:
            return (_sage.text_of if _system_of(value) == "sage" else _sympy.text_of)(value, rename).text
        except RecursionError:
            raise InputError("the formula is nested too deeply") from None
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        return _text.rational(value).text
    if isinstance(value, decimal.Decimal):
        return str(value)
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        return _text.decimal(float(value)).text
    raise InputError(f"a formula is text, a number, or an expression of SymPy or Sage, not {type(value).__name__}")


def _symbols_in(value: Any) -> set[str]:
    found: set[str] = set()

    def note(name: str) -> str:
        found.add(name)
        return name

    _text_of(value, note)
    return found


def _generators_of(value: Any) -> list[str]:
    return _sage.generators(value) if _system_of(value) == "sage" else _sympy.generators(value)


def _guess_variables(formulas: Sequence[Any], named: Collection[str]) -> list[str]:
    """Nothing where the formulas use x, y or z, so that a parameter without a value never passes for a coordinate."""
    symbols = set().union(*map(_symbols_in, formulas)).difference(named)
    generators = [name for name in _generators_of(formulas[0]) if name not in named]
    names = generators if generators and symbols <= set(generators) else sorted(symbols)
    if len(names) not in (3, 4) or set(names) & set("xyz"):
        return []
    # As in pasted text, x0 is the homogeneous coordinate.
    return [*names[1:], names[0]] if len(names) == 4 and names[0].endswith("0") else names


@dataclass(frozen=True)
class Translator:
    """Writes the expressions of one scene in its coordinates."""

    coordinates: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, formulas: Sequence[Any], variables: Iterable[Any] | None, named: Collection[str]) -> "Translator":
        """`named` are the parameters and definitions."""
        if variables is None:
            return cls(dict(zip(_guess_variables(formulas, named), _COORDINATES, strict=False)))
        names = [str(variable) for variable in variables] if isinstance(variables, Iterable) else []
        if len(names) not in (3, 4) or len(set(names)) < len(names) or set(names) & set(named):
            raise InputError(f"variables takes three or four different symbols that are no parameters, not {variables}")
        if any(isinstance(formula, str) for formula in formulas):
            raise InputError("variables is for expressions of SymPy and Sage; write text in x, y and z")
        return cls(dict(zip(names, _COORDINATES, strict=False)))

    def formula(self, value: Any, named: Collection[str]) -> str:
        """A symbol without a value is refused here, since as text `xy` would read as a product and `E` as a number."""

        def rename(name: str) -> str:
            if name in self.coordinates:
                return self.coordinates[name]
            if name in named or (name in _COORDINATES and not self.coordinates):
                return name
            raise InputError(
                f"unknown name '{name}'; give it a value with parameters={{'{name}': 1}}, "
                "or name the coordinates with variables=(...)"
            )

        return _text_of(value, rename)

    def setting(self, key: str, value: Any, named: Collection[str]) -> str:
        """As --with takes it."""
        if not isinstance(key, str) or "=" in key:
            raise InputError(f"{key!r} is no key; write one like camera.fov or surface[0].opacity")
        return f"{key}={'none' if value is None else _core.toml_value(self._plain(key, value, named))}"

    def _plain(self, key: str, value: Any, named: Collection[str], depth: int = 0) -> "_core.Value":
        if depth > _MAX_NESTING:
            raise InputError("the value is nested too deeply")
        if _system_of(value) == "numpy" or (_system_of(value) == "sympy" and getattr(value, "cols", 1) > 1):
            value = value.tolist()
        if isinstance(value, bool | str):
            return value
        if isinstance(value, Mapping):
            items = ((str(name), item) for name, item in value.items() if item is not None)
            return {name: self._plain(f"{key}.{name}", item, named, depth + 1) for name, item in items}
        if _is_list(value):
            return [self._plain(key, item, named, depth + 1) for item in value]
        if key.endswith(".color_by"):
            return self.formula(value, {*named, "K", "H"})
        return self.formula(value, named) if _holds_formula(key) else real(key, value)


def _is_list(value: Any) -> bool:
    """Polynomials can be iterated too."""
    if _is_symbolic(value):
        return any(kind.__name__ in ("MatrixBase", "Tuple", "Vector", "Matrix") for kind in type(value).__mro__)
    return isinstance(value, Iterable)


def _holds_formula(key: str) -> bool:
    """Whether the key takes exact text, where others take a double."""
    steps = [step.partition("[")[0].strip() for step in key.split(".")]
    if steps[0] == "parameters":
        return steps[2:] in ([], ["value"])
    return steps[0] == "define" or steps[-1] in ("equation", "inequalities")
