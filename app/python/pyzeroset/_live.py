"""The live view of a notebook. The browser sends gestures, and asks for one frame at a time; see _live.js."""

import base64
import dataclasses
import math
import pathlib
import time
from typing import TYPE_CHECKING, Any

import anywidget
from IPython.core.getipython import get_ipython
from IPython.display import display

from ._errors import InputError
from ._picture import Drawing, Picture
from ._work import run

if TYPE_CHECKING:
    from ._scene import Scene

_FRAME_SECONDS = 0.06  # Frames in motion shrink until they take no longer.
_LEAST_SCALE = 0.25


class LiveView(anywidget.AnyWidget):
    """A widget leaves nothing in a saved notebook, so a still picture follows it, which the widget hides."""

    _esm = pathlib.Path(__file__).with_suffix(".js")
    _css = pathlib.Path(__file__).with_suffix(".css")

    def __init__(self, scene: "Scene", drawing: Drawing) -> None:
        super().__init__()
        self._scene = scene
        self._drawing = drawing
        self._scale = 1.0
        self._shown = scene._core
        self._still = Picture(self._shown, drawing)
        self._still_name = f"zeroset-still-{self.model_id}"
        self._ranges: dict[str, tuple[float, float]] = {}
        self._announced = False
        scene._watchers.add(self)
        self.on_msg(self._answer)

    def scene_changed(self) -> None:
        """The browser's request waits until the kernel is idle, so a loop of changes draws nothing."""
        if not self._announced:
            self._announced = True
            self.send({"changed": True})

    def display_still(self, *, update: bool) -> None:
        png = base64.b64encode(self._still._repr_png_()).decode()
        html = f'<img class="{self._still_name}" alt="An algebraic surface" src="data:image/png;base64,{png}">'
        bundle = {"text/html": html, "image/png": png, "text/plain": repr(self._scene)}
        display(bundle, raw=True, display_id=self._still_name, update=update)  # type: ignore[no-untyped-call]

    def _answer(self, _: object, request: dict[str, Any], buffers: object) -> None:
        """Every request gets a reply, or the browser would never ask again."""
        reply: dict[str, Any] = {"view": request["view"], "size": self._drawing.size, "still": self._still_name}
        pictures = []
        self._announced = True  # The reply tells of these changes.
        try:
            self._apply(request)
            picture = self._draw_moving() if request["moving"] else self._draw_still()
            pictures.append(picture._repr_png_())
            reply["message"] = " ".join(picture.warnings)
        except (InputError, RuntimeError) as error:
            reply["message"] = str(error)
        finally:
            self._announced = False
            self.send(reply | {"sliders": self._sliders()}, pictures)

    def _apply(self, request: dict[str, Any]) -> None:
        scene = self._scene
        turn, pan, zoom = request["turn"], request["pan"], request["zoom"]
        if any(turn) or any(pan) or zoom != 1:
            scene._adopt(scene._core.moved(self._drawing.size, turn, pan, zoom, request["anchor"]))
        for name, text in request["values"].items():
            self._set(f"{name}={text}")

    def _set(self, setting: str) -> None:
        self._scene._adopt(run(lambda stop: self._scene._core.with_parameter(setting, stop)))

    def _draw_moving(self) -> Picture:
        width, height = (max(1, round(side * self._scale)) for side in self._drawing.size)
        start = time.perf_counter()
        picture = Picture(self._scene._core, dataclasses.replace(self._drawing, size=(width, height), samples=1))
        slack = _FRAME_SECONDS / (time.perf_counter() - start)
        self._scale = min(1.0, max(_LEAST_SCALE, self._scale * math.sqrt(slack)))
        return picture

    def _draw_still(self) -> Picture:
        if self._shown is not self._scene._core:
            self._still = Picture(self._scene._core, self._drawing)
            self._shown = self._scene._core
            self.display_still(update=True)
        return self._still

    def _sliders(self) -> list[dict[str, Any]]:
        """A range that is made up stays until the value leaves it, or the knob would jump about."""
        sliders = []
        for name, text, value, least, most, integer in self._scene._core.sliders():
            old_least, old_most = self._ranges.get(name, (least, most))
            if old_least <= value <= old_most:
                own = self._scene["parameters"][name]
                least, most = own.get("min", old_least), own.get("max", old_most)
            self._ranges[name] = least, most
            sliders.append({"name": name, "text": text, "value": value, "min": least, "max": most, "integer": integer})
        return sliders


def show(scene: "Scene", drawing: Drawing) -> None:
    if not hasattr(get_ipython(), "kernel"):
        raise RuntimeError("show() needs a notebook. Elsewhere, scene.save('a.toml') and open that with zeroset")
    view = LiveView(scene, drawing)
    display(view)  # type: ignore[no-untyped-call]
    view.display_still(update=False)
