"""Meshes, and bodies for printers."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _core
from ._work import run


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Mesh:
    """What `Scene.mesh` gives: a sheet in the scene's coordinates, or a closed body in millimetres.

    Attributes:
        vertices, normals, colors: A row of three for each vertex. Colours are sRGB, from 0 to 1.
        faces: Three indices for each triangle, anticlockwise as seen from the side f > 0, or from outside a body.
        lines, points: Two indices for each segment of a bare curve, and one for each bare point.
        pieces, rims, euler_number: Of a sheet.
        volume, bodies, cavities: Of a body.
        summary: The line that `zeroset mesh` prints.
    """

    vertices: NDArray[np.float64]
    normals: NDArray[np.float32]
    colors: NDArray[np.float32]
    faces: NDArray[np.int32]
    lines: NDArray[np.int32]
    points: NDArray[np.int32]
    summary: str
    pieces: int | None = None
    rims: int | None = None
    euler_number: int | None = None
    volume: float | None = None
    bodies: int | None = None
    cavities: int | None = None
    _made: _core.Mesh

    def save(self, path: _arguments.Path) -> None:
        """Write a .obj, .ply or .glb, or a body's .stl or .3mf. Changes to the arrays are not written."""
        name = _arguments.file_name(path)
        run(lambda stop: self._made.save(name, stop))

    def __repr__(self) -> str:
        return f"<Mesh: {self.summary}>"
