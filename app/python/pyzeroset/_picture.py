"""Pictures and their maps."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _core
from ._errors import warn
from ._work import run

Backend: TypeAlias = Literal["auto", "cuda", "cpu"]


@dataclass(frozen=True)
class Drawing:
    """How to draw, apart from the scene."""

    size: tuple[int, int]
    samples: int
    transparent: bool
    backend: _core.Backend

    @classmethod
    def of(cls, scene: _core.Scene, size: Any, samples: Any, transparent: Any, backend: Any) -> "Drawing":
        return cls(
            _arguments.sides((scene.key("size") or (1024, 1024)) if size is None else size),
            _arguments.whole("samples", samples),
            bool(transparent),
            _arguments.choice("backend", backend, _core.Backend),
        )

    @property
    def core(self) -> _core.Drawing:
        return _core.drawing(self.size, self.samples, self.transparent, self.backend)


class Picture:
    """What `Scene.render` gives. It keeps the scene as it was then, and shows itself in a notebook.

    Attributes:
        rgba: Bytes of shape (height, width, 4), in sRGB with straight alpha. Row 0 is the top.
        unsettled_pixels: How many pixels may be wrong. Nearly always 0; otherwise there is a warning.
        backend: "cuda" or "cpu", whichever drew it.
        warnings: What the command line would have warned of.
    """

    def __init__(self, scene: _core.Scene, drawing: Drawing) -> None:
        self._scene = scene
        self._drawing = drawing
        self.rgba, self.unsettled_pixels, self.backend, self.warnings = run(
            lambda stop: _core.draw_pixels(scene, drawing.core, stop)
        )

    @cached_property
    def _maps(self) -> tuple[NDArray[np.float64], NDArray[np.float32]]:
        return run(lambda stop: _core.draw_maps(self._scene, self._drawing.core, stop))

    @property
    def depth(self) -> NDArray[np.float64]:
        """The distance along each pixel's centre ray, and inf for a miss. It is cast when first asked for."""
        return self._maps[0]

    @property
    def normals(self) -> NDArray[np.float32]:
        """The unit gradient at each pixel's hit, of shape (height, width, 3), and 0 for a miss."""
        return self._maps[1]

    def save(self, path: _arguments.Path) -> None:
        """Write a .png, which carries the scene and opens again in zeroset, or a .jpg or .ppm."""
        name = _arguments.file_name(path)
        run(lambda stop: _core.write_picture(self._scene, self.rgba, self._drawing.transparent, name, stop))

    def _repr_png_(self) -> bytes:
        return _core.encode_png(self._scene, self.rgba, self._drawing.transparent)

    def __repr__(self) -> str:
        return f"<Picture {self.rgba.shape[1]}x{self.rgba.shape[0]}>"


def draw(scene: _core.Scene, drawing: Drawing) -> Picture:
    picture = Picture(scene, drawing)
    warn(picture.warnings)
    return picture


def device(backend: Backend = "auto") -> str:
    """Say what draws, and why if `"auto"` has to do without the GPU."""
    chosen = _arguments.choice("backend", backend, _core.Backend)
    is_cuda, name, reason = run(lambda stop: _core.describe_backend(chosen, stop))
    return f"{'CUDA' if is_cuda else 'the CPU'} ({name})" + (f" instead of the GPU: {reason}" if reason else "")
