"""Pieces of a formula in zeroset's plain syntax, with no more brackets than it needs."""

import math
import numbers
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from ._errors import InputError

# Gives the name by which zeroset is to know a symbol.
Rename: TypeAlias = Callable[[str], str]


class Binding(IntEnum):
    """How tightly a piece holds together."""

    LOGIC = 0
    RELATION = 1
    SUM = 2
    PRODUCT = 3
    POWER = 4
    ATOM = 5


class Text(NamedTuple):
    text: str
    binding: Binding = Binding.ATOM

    def within(self, least: Binding) -> str:
        return self.text if self.binding >= least else f"({self.text})"

    def after_sign(self, least: Binding) -> str:
        """For a place that follows an operator."""
        return f"({self.text})" if self.text.startswith("-") else self.within(least)


def number(digits: str) -> Text:
    """Of a whole number, a decimal or a fraction."""
    return Text(digits, Binding.PRODUCT if "/" in digits or "e" in digits or digits.startswith("-") else Binding.ATOM)


def rational(value: numbers.Rational) -> Text:
    return number(f"{value.numerator}" if value.denominator == 1 else f"{value.numerator}/{value.denominator}")


def decimal(value: float) -> Text:
    """Its shortest digits, which zeroset takes as exact."""
    if not math.isfinite(value):
        raise InputError(f"a number must be finite, not {value}")
    return number(repr(value))


def total(terms: Iterable[Text]) -> Text:
    parts = list(terms)
    if len(parts) < 2:
        return parts[0] if parts else Text("0")
    first, *rest = (part.within(Binding.SUM) for part in parts)
    return Text(first + "".join(f" - {term[1:]}" if term[0] == "-" else f" + {term}" for term in rest), Binding.SUM)


def product(factors: Iterable[Text]) -> Text:
    parts = list(factors)
    signs = sum(part.text == "-1" for part in parts)
    first, *rest = [part for part in parts if part.text not in ("1", "-1")] or [Text("1")]
    if not rest and signs % 2 == 0:
        return first
    lead = "-" + first.after_sign(Binding.PRODUCT) if signs % 2 else first.within(Binding.PRODUCT)
    return Text("*".join([lead, *(part.after_sign(Binding.PRODUCT) for part in rest)]), Binding.PRODUCT)


def power(base: Text, exponent: Text) -> Text:
    if exponent.text == "1":
        return base
    if exponent.text == "1/2":
        return call("sqrt", [base])
    return Text(f"{base.within(Binding.ATOM)}^{exponent.within(Binding.ATOM)}", Binding.POWER)


def call(function: str, arguments: Iterable[Text]) -> Text:
    return Text(f"{function}({', '.join(argument.text for argument in arguments)})")


def relation(left: Text, sign: str, right: Text) -> Text:
    return Text(f"{left.text} {sign} {right.text}", Binding.RELATION)


def joined(word: str, conditions: Iterable[Text]) -> Text:
    return Text(f" {word} ".join(condition.within(Binding.RELATION) for condition in conditions), Binding.LOGIC)


def root_polynomial(coefficients: Iterable[Text]) -> Text:
    """From the constant term up, in an unknown whose name no scene uses."""
    unknown = Text("_Z")
    terms = [
        product([coefficient, power(unknown, Text(str(degree)))]) if degree else coefficient
        for degree, coefficient in enumerate(coefficients)
        if coefficient.text != "0"
    ]
    return total(reversed(terms))


# Spelt so that they mean the same in a scene with a parameter named E, phi or pi.
EULER = Text("exp(1)")
GOLDEN_RATIO = Text("(1 + sqrt(5))/2", Binding.PRODUCT)
PI = Text("acos(-1)")
