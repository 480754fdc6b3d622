"""Turntables and sweeps."""

import base64
import pathlib
import shutil
import tempfile
from collections.abc import Iterator
from typing import SupportsIndex

from . import _arguments, _core
from ._errors import warn
from ._picture import Drawing, Picture, draw
from ._work import run


class Animation:
    """What `Scene.animate` gives: pictures that are drawn as they are indexed or iterated over, or saved as a film.

    In a notebook it plays, if ffmpeg is installed, and otherwise shows its first frame.
    """

    def __init__(self, scene: _core.Scene, plan: _core.Animation, frames: int, drawing: Drawing) -> None:
        self._scene = run(lambda stop: scene.beginning(plan, stop))
        self._plan = plan
        self._frames = frames
        self._drawing = drawing

    def __len__(self) -> int:
        return self._frames

    def __getitem__(self, frame: SupportsIndex) -> Picture:
        return draw(self._scene.at_frame(self._plan, range(self._frames)[frame]), self._drawing)

    def __iter__(self) -> Iterator[Picture]:
        return (self[frame] for frame in range(self._frames))

    def save(self, path: _arguments.Path) -> None:
        """Write a .mp4 or a .gif through ffmpeg, a .png to be numbered, or a folder of pictures."""
        name = _arguments.file_name(path)
        warn(run(lambda stop: _core.write_animation(self._scene, self._plan, self._drawing.core, name, stop)))

    def _repr_mimebundle_(self, **_: object) -> dict[str, str | bytes]:
        if shutil.which("ffmpeg") is None:
            return {"image/png": self[0]._repr_png_()}
        with tempfile.TemporaryDirectory() as folder:
            film = pathlib.Path(folder, "film.gif")
            self.save(film)
            return {"text/html": f'<img src="data:image/gif;base64,{base64.b64encode(film.read_bytes()).decode()}">'}

    def __repr__(self) -> str:
        return f"<Animation of {self._frames} frames>"
