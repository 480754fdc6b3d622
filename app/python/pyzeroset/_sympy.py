"""SymPy's expressions as text. SymPy itself is never imported, since the caller has done so."""

from fractions import Fraction
from typing import Any

from . import _text
from ._errors import InputError
from ._text import Rename, Text

_CONSTANTS = {"Pi": _text.PI, "Exp1": _text.EULER, "GoldenRatio": _text.GOLDEN_RATIO}
_FUNCTIONS = {"Abs": "abs", "Max": "max", "Min": "min", "ceiling": "ceil", "chebyshevt": "chebyshev"}


def generators(value: Any) -> list[str]:
    """Those of a polynomial, in its own order."""
    return [str(gen) for gen in value.gens if gen.is_Symbol] if getattr(value, "is_Poly", False) else []


def text_of(value: Any, rename: Rename) -> Text:
    if not hasattr(value, "is_Atom") or value.is_Poly:
        return _polynomial(value, rename)
    if value.is_Symbol:
        return Text(rename(str(value)))
    if value.is_Rational:
        return _text.rational(Fraction(int(value.p), int(value.q)))
    if value.is_Float:
        return _text.decimal(float(value)) if value._prec <= 53 else _text.number(str(value))
    if value.is_Add:
        return _text.total(text_of(term, rename) for term in value.as_ordered_terms())
    if value.is_Mul:
        return _text.product(text_of(factor, rename) for factor in value.args)
    if value.is_Pow:
        return _power(value, rename)
    if value.is_Relational:
        sign = "=" if value.rel_op == "==" else value.rel_op
        return _text.relation(text_of(value.lhs, rename), sign, text_of(value.rhs, rename))
    return _named(value, rename)


def _polynomial(value: Any, rename: Rename) -> Text:
    """A Poly, or an element of one of SymPy's polynomial rings."""
    domain = getattr(getattr(value, "ring", value), "domain", None)
    if domain is None or not hasattr(value, "as_expr"):
        raise InputError(f"SymPy's {type(value).__name__} is no formula")
    if domain.characteristic() != 0:
        raise InputError(f"zeroset draws real surfaces, and this polynomial is over {domain}")
    return text_of(value.as_expr(), rename)


def _power(value: Any, rename: Rename) -> Text:
    # To zeroset, an odd root of a negative number is real.
    if value.base.is_number and value.base.is_negative and not value.exp.is_integer:
        raise InputError(f"{value} is not real")
    return _text.power(text_of(value.base, rename), text_of(value.exp, rename))


def _named(value: Any, rename: Rename) -> Text:
    kind = type(value).__name__
    if kind in _CONSTANTS:
        return _CONSTANTS[kind]
    if kind == "AlgebraicNumber":
        return text_of(value.as_expr(), rename)
    if kind == "ComplexRootOf":
        coefficients = (text_of(coefficient, rename) for coefficient in reversed(value.poly.all_coeffs()))
        return _text.call("CRootOf", [_text.root_polynomial(coefficients), Text(str(value.index))])
    if kind in ("And", "Or"):
        return _text.joined("&&" if kind == "And" else "or", (text_of(part, rename) for part in value.args))
    if kind == "Not":
        return Text(f"not ({text_of(value.args[0], rename).text})", _text.Binding.LOGIC)
    # A function without a definition would read as a product.
    if kind in _FUNCTIONS or (value.is_Function and type(type(value)).__name__ != "UndefinedFunction"):
        return _text.call(_FUNCTIONS.get(kind, kind), (text_of(argument, rename) for argument in value.args))
    raise InputError(f"{value} is not real" if kind == "ImaginaryUnit" else f"zeroset cannot draw SymPy's {value}")
