"""The singular locus, under the names of `zeroset singularities --json`. What could not be settled is None."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Point: TypeAlias = tuple[float, float, float]


@dataclass(frozen=True, kw_only=True)
class SingularPoint:
    """An isolated singular point. One at infinity has a `direction` in place of a `position`.

    `type` is "A1", "D4", "E8" or the like, and None also for a point that is not simple. No sheet passes through a
    point that is `bare`.
    """

    type: str | None
    position: Point | None = None
    direction: Point | None = None
    surface: int
    multiplicity: int
    node: bool
    bare: bool
    real_form: str | None
    milnor: int | None
    corank: int | None


@dataclass(frozen=True, eq=False, kw_only=True)
class SingularCurve:
    """A singular curve, as a `polyline` of shape (n, 3), or as `directions` at infinity.

    `type` is that of its cross section. `bare` says of each segment whether it lies on no sheet.
    """

    kind: str
    type: str | None
    surface: int
    multiplicity: int | None
    polyline: NDArray[np.float64] | None = field(default=None, repr=False)
    directions: NDArray[np.float64] | None = field(default=None, repr=False)
    bare: list[bool] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class SpecialPoint:
    """A point of a singular curve that is worse than the rest. Its `kind` is "pinch", "triple" or "other"."""

    kind: str
    position: Point | None = None
    direction: Point | None = None
    surface: int
    multiplicity: int


@dataclass(frozen=True, kw_only=True)
class Region:
    """Where the search looked: a "sphere", a "box" or "everywhere". A cut or inequalities make it `trimmed`."""

    shape: str
    center: Point | None
    radius: float | None
    half_edges: Point | None = None
    trimmed: bool = False


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Singularities:
    """What `Scene.singularities` gives. Unless it is `complete`, parts may be missing near `unsettled` places."""

    complete: bool
    allows_for_rounding: bool
    region: Region
    points: list[SingularPoint]
    curves: list[SingularCurve]
    special_points: list[SpecialPoint]
    unsettled: list[Point]
    at_infinity: list[SingularPoint] = field(default_factory=list)
    curves_at_infinity: list[SingularCurve] = field(default_factory=list)
    special_points_at_infinity: list[SpecialPoint] = field(default_factory=list)
    unsettled_at_infinity: list[Point] = field(default_factory=list)

    def __repr__(self) -> str:
        counts = Counter(point.type or "isolated point" for point in self.points)
        counts.update(f"{point.type or 'isolated point'} at infinity" for point in self.at_infinity)
        counts.update(curve.kind for curve in self.curves)
        counts.update(f"{curve.kind} at infinity" for curve in self.curves_at_infinity)
        counts.update(f"{'special' if point.kind == 'other' else point.kind} point" for point in self.special_points)
        found = ", ".join(f"{name}: {count}" for name, count in counts.items()) or "none"
        return f"<Singularities: {found}{'' if self.complete else '; incomplete'}>"


def _record(fields: dict[str, Any]) -> object:
    for name in ("position", "direction", "center", "half_edges"):
        if fields.get(name) is not None:
            fields[name] = tuple(fields[name])
    for name in ("polyline", "directions"):
        if name in fields:
            fields[name] = np.array(fields[name], dtype=np.float64)
            return SingularCurve(**fields)
    if "complete" in fields:
        for name in fields.keys() & {"unsettled", "unsettled_at_infinity"}:
            fields[name] = [tuple(place) for place in fields[name]]
        return Singularities(**fields)
    return (Region if "shape" in fields else SingularPoint if "node" in fields else SpecialPoint)(**fields)


def from_json(text: str) -> Singularities:
    locus: Singularities = json.loads(text, object_hook=_record)
    return locus
