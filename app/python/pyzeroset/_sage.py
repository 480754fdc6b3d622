"""Sage's polynomials, symbolic expressions and numbers as text."""

import importlib
import operator
from fractions import Fraction
from typing import Any

from . import _text
from ._errors import InputError
from ._text import Rename, Text

_CONSTANTS = {"pi": _text.PI, "e": _text.EULER, "golden_ratio": _text.GOLDEN_RATIO}
_FUNCTIONS = {"arcsin": "asin", "arccos": "acos", "arctan": "atan", "chebyshev_T": "chebyshev", "sgn": "sign"}
_RELATIONS = {
    operator.eq: "=",
    operator.ne: "!=",
    operator.lt: "<",
    operator.le: "<=",
    operator.gt: ">",
    operator.ge: ">=",
}
# Enough to tell the roots of any polynomial apart whose roots zeroset takes as constants.
_ROOT_DIGITS = 150


def _is_a(value: Any, name: str) -> bool:
    """By name, since Sage's modules move between versions."""
    return any(kind.__name__ == name for kind in type(value).__mro__)


def _is_polynomial(value: Any) -> bool:
    return _is_a(value, "MPolynomial") or _is_a(value, "Polynomial")


def generators(value: Any) -> list[str]:
    """Those of a polynomial's or an ideal's ring, or a function's arguments."""
    if _is_a(value, "Expression"):
        return [str(name) for name in value.arguments()] if value.is_callable() else []
    if _is_a(value, "Ideal_generic"):
        return list(value.ring().variable_names())
    return list(value.parent().variable_names()) if _is_polynomial(value) else []


def text_of(value: Any, rename: Rename) -> Text:
    if _is_a(value, "Expression"):
        return _expression(value, rename)
    if _is_a(value, "Ideal_generic"):
        parts = [text_of(generator, rename) for generator in value.gens()]
        return parts[0] if len(parts) == 1 else _text.call("ideal", parts)
    if not _is_a(value, "RingElement"):
        raise InputError(f"Sage's {type(value).__name__} is no formula")
    if value.parent().characteristic() != 0:
        raise InputError(f"zeroset draws real surfaces, and this is an element of {value.parent()}")
    if _is_polynomial(value):
        return _polynomial(value, rename)
    if _is_a(value, "FractionFieldElement"):
        inverse = _text.power(text_of(value.denominator(), rename), _text.number("-1"))
        return _text.product([text_of(value.numerator(), rename), inverse])
    return _number(value)


def _polynomial(value: Any, rename: Rename) -> Text:
    names = value.parent().variable_names()
    terms = []
    for exponents, coefficient in value.dict().items():
        degrees = [exponents] if _is_a(value, "Polynomial") else exponents
        powers = [
            _text.power(Text(rename(name)), Text(str(degree)))
            for name, degree in zip(names, degrees, strict=True)
            if degree
        ]
        terms.append(_text.product([text_of(coefficient, rename), *powers]))
    return _text.total(terms)


def _number(value: Any) -> Text:
    if _is_a(value, "Integer") or _is_a(value, "Rational"):
        return _text.rational(Fraction(int(value.numerator()), int(value.denominator())))
    if _is_a(value, "RealDoubleElement") or (_is_a(value, "RealNumber") and value.prec() <= 53):
        return _text.decimal(float(value))
    if _is_a(value, "RealNumber"):
        return _text.number(value.str())
    if not value.parent().is_exact():
        raise InputError(f"zeroset takes exact or real numbers, and {value} is an element of {value.parent()}")
    try:
        algebraic = importlib.import_module("sage.rings.qqbar").AA(value)
    except (TypeError, ValueError):
        raise InputError(f"{value} is not a real number; a number field needs an embedding into the reals") from None
    coefficients = [_number(coefficient) for coefficient in algebraic.minpoly().list()]
    if len(coefficients) == 2:
        return _number(-algebraic.minpoly()[0])
    near = _text.number(algebraic.n(digits=_ROOT_DIGITS).str())
    return _text.call("RootOf", [_text.root_polynomial(coefficients), near])


def _expression(value: Any, rename: Rename) -> Text:
    if value.is_symbol():
        return Text(rename(str(value.variables()[0])))
    if value.is_numeric():
        number = value.pyobject()
        if isinstance(number, int | float):
            return _text.decimal(number) if isinstance(number, float) else _text.number(str(number))
        return text_of(number, rename)
    function = value.operator()
    if function is None:
        if str(value) not in _CONSTANTS:
            raise InputError(f"zeroset does not know Sage's {value}")
        return _CONSTANTS[str(value)]
    parts = [_expression(operand, rename) for operand in value.operands()]
    if function in _RELATIONS:
        return _text.relation(parts[0], _RELATIONS[function], parts[1])
    name = getattr(function, "__name__", None) or str(function)
    if name == "add_vararg":
        return _text.total(parts)
    if name == "mul_vararg":
        return _text.product([parts[-1], *parts[:-1]] if value.operands()[-1].is_numeric() else parts)
    if function is operator.pow:
        base, exponent = value.operands()
        # To zeroset, an odd root of a negative number is real.
        if not base.variables() and not exponent.is_integer() and base < 0:
            raise InputError(f"{value} is not real")
        return _text.power(parts[0], parts[1])
    if _is_a(function, "SymbolicFunction"):
        raise InputError(f"zeroset cannot draw Sage's {value}")
    return _text.call(_FUNCTIONS.get(name, name), parts)
