"""The scene, and all that can be made from it."""

import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, Literal, Protocol, TypedDict, Unpack

from . import _arguments, _core, _singularities
from ._animation import Animation
from ._errors import InputError, warn
from ._formulas import Translator
from ._mesh import Mesh
from ._picture import Backend, Drawing, Picture, draw
from ._work import run

_PREVIEW_SIDE = 512
_MAX_BUDGET = 86400


class Options(TypedDict, total=False):
    """The keywords of `Scene`, for `load` and `loads`."""

    parameters: Mapping[Any, Any] | None
    radius: Any
    center: Iterable[Any] | None
    view: Iterable[Any] | None
    keys: Mapping[str, Any] | None


class Watcher(Protocol):
    def scene_changed(self) -> None: ...


class Scene:
    """Surfaces with their parameters, clip region, camera and look.

    Every key of a scene file is read and set by its path:

    >>> scene = Scene("x^2 + y^2 + z^2 = 1")
    >>> scene["lighting.preset"] = "paper"
    >>> scene["surface[0].opacity"]
    1

    What has not been given of the clip region and the camera is framed. It follows changes to the formulas and to
    those two, but not to the parameters, so that a sweep keeps its frame; `fit` frames anew. A change that raises an
    error changes nothing. In a notebook, a scene shows itself as a picture.

    Args:
        formula: Text, or an expression, equation or polynomial of SymPy or Sage, whose numbers stay exact. A list of
            them gives several surfaces.
        parameters: A value for each name or symbol that is no coordinate. In place of a value, a dict with "value" and
            any of "min", "max" and "integer" also shapes its slider.
        variables: The symbols that stand for x, y and z, and for w in a homogeneous formula. By default, those of
            these names; or, if there are none, a polynomial's generators or the symbols in alphabetical order.
        radius, center: Of the clip region.
        view: The direction from the target to the camera.
        keys: Values for any keys, as `scene[key] = value` takes them.
    """

    def __init__(
        self,
        formula: Any,
        *,
        parameters: Mapping[Any, Any] | None = None,
        variables: Iterable[Any] | None = None,
        radius: Any = None,
        center: Iterable[Any] | None = None,
        view: Iterable[Any] | None = None,
        keys: Mapping[str, Any] | None = None,
    ) -> None:
        formulas = list(formula) if isinstance(formula, list | tuple) else [formula]
        if not formulas:
            raise InputError("a scene needs a surface")
        options = Options(parameters=parameters, radius=radius, center=center, view=view, keys=keys)
        named = _names_in(options)
        translator = Translator.of(formulas, variables, named)
        first, *others = (translator.formula(each, named) for each in formulas)
        self._open(lambda *rest: _core.open_formula(first, *rest), options, translator, others)

    def _open(
        self,
        source: Callable[[_core.OpenOptions, _core.Stop], _core.Scene],
        options: Options,
        translator: Translator,
        more_surfaces: list[str],
    ) -> None:
        named = _names_in(options)
        values = {str(name): value for name, value in (options.get("parameters") or {}).items()}
        keys = dict(options.get("keys") or {})
        keys |= {f"parameters.{name}": value for name, value in values.items() if isinstance(value, Mapping)}
        if options.get("radius") is not None:
            keys["clip.radius"] = options["radius"]
        if options.get("center") is not None:
            keys["clip.center"] = _arguments.vector("center", options["center"])
        numbers = {name: value for name, value in values.items() if not isinstance(value, Mapping)}
        opening = _core.open_options(
            settings=[_assignment(name, translator.formula(value, named)) for name, value in numbers.items()],
            keys=[translator.setting(key, value, named) for key, value in keys.items()],
            more_surfaces=more_surfaces,
            view=None if options.get("view") is None else _arguments.vector("view", options["view"]),
        )
        self._translator = translator
        self._watchers: weakref.WeakSet[Watcher] = weakref.WeakSet()
        self._given: dict[str, tuple[str, Any]] = {}
        self._change(lambda stop: source(opening, stop))
        self.parameters._remember(numbers)

    def _change(self, change: Callable[[_core.Stop], _core.Scene]) -> None:
        changed = run(change)
        warn(changed.warnings())
        self._adopt(changed)

    def _adopt(self, changed: _core.Scene) -> None:
        self._core = changed
        for watcher in list(self._watchers):
            watcher.scene_changed()

    def _names(self) -> set[str]:
        return {*self["parameters"], *self["define"]}

    @property
    def parameters(self) -> "Parameters":
        """The parameters by name, to read and to set."""
        return Parameters(self)

    def __getitem__(self, key: str) -> Any:
        """A copy of a key's value, as plain numbers, text, lists and dicts; None for one that has no value."""
        if not isinstance(key, str):
            raise TypeError(f"a scene's key is text, such as 'camera.fov', not {type(key).__name__}")
        return self._core.key(key)

    __iter__ = None  # Or Python would try the keys 0, 1, 2 and so on.

    def __setitem__(self, key: str, value: Any) -> None:
        """Set a key. The index after a list's last adds an entry, and None takes the value from an optional key."""
        setting = self._translator.setting(key, value, self._names())

        def change(stop: _core.Stop) -> _core.Scene:
            changed = self._core.with_key(setting, stop)
            if value is None and changed.key(key) is not None:
                raise InputError(f"'{key}' needs a value")
            return changed

        self._change(change)

    def fit(self) -> None:
        """Choose the clip region and the camera's distance anew, for the parameters as they are now."""
        self._change(self._core.fitted)

    def render(
        self,
        size: tuple[int, int] | None = None,
        samples: int = 16,
        *,
        transparent: bool = False,
        backend: Backend = "auto",
    ) -> Picture:
        """Draw a picture.

        Args:
            size: Width and height; by default the scene's own, or 1024 by 1024.
            samples: Rays a pixel.
            transparent: Leave the background out.
            backend: "auto" falls back to the CPU, and "cuda" raises RuntimeError instead. See `device`.
        """
        return draw(self._core, Drawing.of(self._core, size, samples, transparent, backend))

    def animate(
        self,
        sweep: Mapping[Any, tuple[Any, Any]] | None = None,
        *,
        turntable: bool = False,
        frames: int = 120,
        fps: int = 30,
        size: tuple[int, int] | None = None,
        samples: int = 16,
        transparent: bool = False,
        backend: Backend = "auto",
    ) -> Animation:
        """Plan a film, which is drawn when it is saved or iterated over. The last four arguments are `render`'s.

        Args:
            sweep: The first and the last value for each parameter that moves. A frame that was not given is chosen to
                hold the whole sweep.
            turntable: Turn once round; the default without a sweep.
        """
        sweeps = []
        for name, ends in _mapping("sweep", sweep).items():
            first, last = (_arguments.real("sweep", end) for end in _arguments.several("sweep", ends, "(first, last)"))
            sweeps.append((str(name), first, last))
        count = _arguments.whole("frames", frames)
        plan = _core.animation(bool(turntable) or not sweeps, sweeps, count, _arguments.whole("fps", fps))
        return Animation(self._core, plan, count, Drawing.of(self._core, size, samples, transparent, backend))

    def singularities(self, *, everywhere: bool = False, budget: float = 20) -> _singularities.Singularities:
        """Find the real singular points with their types, and the singular curves. An incomplete list gives a warning.

        Args:
            everywhere: Search all of real projective space, in place of the clip region.
            budget: Seconds to search at most.
        """
        seconds = _arguments.real("budget", budget)
        if not 0 < seconds <= _MAX_BUDGET:
            raise InputError(f"budget takes seconds above 0 and up to {_MAX_BUDGET}, not {budget}")
        text, why_incomplete = run(lambda stop: self._core.singularities(bool(everywhere), seconds, stop))
        warn([f"the list is incomplete, as {why_incomplete}"] if why_incomplete else [])
        return _singularities.from_json(text)

    def mesh(
        self,
        *,
        tolerance: float | None = None,
        wall: float | None = None,
        solid: Literal["positive", "negative"] | None = None,
        strut: float | None = None,
        size_mm: float | None = None,
        fill: bool = False,
    ) -> Mesh:
        """Mesh the sheet with its true topology; or, with `wall` or `solid`, make a closed body for a printer.

        Args:
            tolerance: How far triangles may stray, in clip radii; 5e-4 by default.
            wall: Thicken the sheet to this many millimetres.
            solid: Fill the side where f has this sign.
            strut: A solid's thinnest neck in millimetres; 2 by default.
            size_mm: A body's longest side; 100 by default.
            fill: Fill a body's sealed cavities.
        """
        if strut is not None and solid is None:
            raise InputError("strut needs solid")
        if size_mm is not None and wall is None and solid is None:
            raise InputError("size_mm needs wall or solid, as a sheet is in the scene's coordinates")
        options = _core.MeshOptions()
        options.fill = bool(fill)
        if solid is not None:
            options.solid = _arguments.choice("solid", solid, _core.Side)
        for name, value in {"tolerance": tolerance, "wall": wall, "strut": strut, "size_mm": size_mm}.items():
            if value is not None:
                setattr(options, name, _arguments.real(name, value))
        made = run(lambda stop: _core.make_mesh(self._core, options, stop))
        warn(made.warnings())
        return Mesh(**made.fields(), _made=made)

    def show(self, size: tuple[int, int] = (640, 480), *, backend: Backend = "auto") -> None:
        """Show a live view in a notebook, with a slider for each parameter.

        Drag to turn, drag with Shift to pan, and scroll to zoom. The view and the scene follow each other, so `render`
        draws what was last seen. A saved notebook keeps that picture.
        """
        from ._live import show  # Its libraries take longer to import than all the rest.

        show(self, Drawing.of(self._core, size, 16, False, backend))

    def to_toml(self) -> str:
        """The scene as a file's text, which `loads` and every command of zeroset read."""
        return self._core.toml()

    def save(self, path: _arguments.Path) -> None:
        """Write that text to a .toml file."""
        name = _arguments.file_name(path)
        if not name.lower().endswith(b".toml"):
            raise InputError("a scene's name ends in .toml; for a picture, use scene.render().save(path)")
        self._core.save(name)

    def __copy__(self) -> "Scene":
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__ | {"_watchers": weakref.WeakSet(), "_given": dict(self._given)}
        return twin

    def __deepcopy__(self, memo: object) -> "Scene":
        return self.__copy__()

    def __reduce__(self) -> tuple[Callable[[str], "Scene"], tuple[str]]:
        return loads, (self.to_toml(),)

    def _repr_png_(self) -> bytes:
        width, height = self["size"] or (1, 1)
        scale = _PREVIEW_SIDE / max(width, height)
        return self.render((max(1, round(scale * width)), max(1, round(scale * height))))._repr_png_()

    def __repr__(self) -> str:
        words = self["title"] or "; ".join(surface["equation"] for surface in self["surface"])
        return f"<Scene: {words if len(words) <= 100 else words[:97] + '...'}>"


class Parameters(Mapping[str, Any]):
    """A scene's parameters, by name or by symbol.

    A value may be any real number of Python, NumPy, SymPy or Sage, or a constant formula as text. It stays exact, and
    a float means its shortest decimal. A number reads back as it was given, and any other value as an int, a Fraction
    or a float.
    """

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def _values(self) -> dict[str, tuple[str, float]]:
        return {name: (text, value) for name, text, value, *_ in self._scene._core.sliders()}

    def _remember(self, given: Mapping[str, Any]) -> None:
        for name, (text, _) in self._values().items():
            if name in given:
                self._scene._given[name] = text, given[name]

    def __getitem__(self, name: Any) -> Any:
        text, value = self._values()[str(name)]
        given_text, given = self._scene._given.get(str(name), ("", ""))
        if given_text == text and not isinstance(given, str):
            return given
        try:
            exact = Fraction(text)
        except ValueError:
            return value
        return int(exact) if exact.denominator == 1 else value if text == repr(value) else exact

    def __setitem__(self, name: Any, value: Any) -> None:
        scene = self._scene
        if isinstance(value, Mapping):
            scene[f"parameters.{name}"] = value
            return
        setting = _assignment(str(name), scene._translator.formula(value, scene._names()))
        scene._change(lambda stop: scene._core.with_parameter(setting, stop))
        self._remember({str(name): value})

    def update(self, values: Mapping[Any, Any] | None = None, **more: Any) -> None:
        """Set several, one after the other."""
        for name, value in {**(values or {}), **more}.items():
            self[name] = value

    def __iter__(self) -> Iterator[str]:
        return iter(self._values())

    def __len__(self) -> int:
        return len(self._values())

    def __repr__(self) -> str:
        return repr(dict(self))


def load(path: _arguments.Path, **options: Unpack[Options]) -> Scene:
    """Open a .toml, .jsurf or .pic file, a PNG that zeroset made, or a formula's file, with the keywords of `Scene`."""
    name = _arguments.file_name(path)
    return _opened(lambda *rest: _core.open_file(name, *rest), options)


def loads(text: str, **options: Unpack[Options]) -> Scene:
    """Open the text of such a file."""
    return _opened(lambda *rest: _core.open_text(text, *rest), options)


def _opened(source: Callable[[_core.OpenOptions, _core.Stop], _core.Scene], options: Options) -> Scene:
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument '{min(unknown)}'")
    scene = object.__new__(Scene)
    scene._open(source, options, Translator(), [])
    return scene


def _mapping(name: str, value: Any) -> Mapping[Any, Any]:
    if value is not None and not isinstance(value, Mapping):
        raise InputError(f"{name} takes a dict, not {type(value).__name__}")
    return value or {}


def _names_in(options: Options) -> set[str]:
    """Those that the options give to parameters and definitions."""
    names = {str(name) for name in _mapping("parameters", options.get("parameters"))}
    for key, value in _mapping("keys", options.get("keys")).items():
        table, *rest = str(key).split(".")
        if table in ("parameters", "define"):
            names.update(rest[:1] or map(str, _mapping(table, value)))
    return names


def _assignment(name: str, formula: str) -> str:
    """As --set takes it."""
    if "=" in name:
        raise InputError(f"'{name}' cannot be a parameter's name")
    return f"{name}={formula}"
