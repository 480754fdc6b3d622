"""Exact pictures, singular points and meshes of algebraic surfaces.

>>> import pyzeroset as zs
>>> scene = zs.Scene("x^2 + y^2 - z^2 = a", radius=2, parameters={"a": 0})
>>> scene.singularities().points[0].type
'A1'

Long calls release the GIL, and stop on Ctrl-C. Bad input raises `InputError`.
"""

from . import _core
from ._animation import Animation
from ._errors import InputError, ZerosetWarning
from ._mesh import Mesh
from ._picture import Picture, device
from ._scene import Parameters, Scene, load, loads
from ._singularities import Region, SingularCurve, Singularities, SingularPoint, SpecialPoint

__version__ = _core.version
__all__ = [
    "Animation",
    "InputError",
    "Mesh",
    "Parameters",
    "Picture",
    "Region",
    "Scene",
    "SingularCurve",
    "SingularPoint",
    "Singularities",
    "SpecialPoint",
    "ZerosetWarning",
    "device",
    "load",
    "loads",
]
