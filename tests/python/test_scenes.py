import contextlib
import copy
import os
import pickle
import random
import warnings
from pathlib import Path

import numpy as np
import pytest
import pyzeroset as zs

SOURCE = Path(__file__).parents[2]
EVERY_TABLE = SOURCE / "tests/fuzz/inputs/toml/every-table"
TOP_KEYS = ["title", "description", "size", "axes", "parts_without_area", "line_scale", "parameters", "define"]
TOP_KEYS += ["surface", "curve", "transform", "clip", "camera", "lighting"]
BALL = "x^2 + y^2 + z^2 = 1"


def leaves(path, value):
    if isinstance(value, dict):
        for name, item in value.items():
            yield from leaves(f"{path}.{name}", item)
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for index, item in enumerate(value):
            yield from leaves(f"{path}[{index}]", item)
    else:
        yield path, value


@pytest.mark.filterwarnings("ignore::pyzeroset.ZerosetWarning")
@pytest.mark.parametrize("file", [EVERY_TABLE, SOURCE / "tests/released/be50811/from-surf.png"])
def test_every_key_can_be_read_and_set(file):
    wanted = zs.load(file)
    keys = [leaf for key in TOP_KEYS for leaf in leaves(key, wanted[key])]
    assert len(keys) > 50
    assert all(wanted[key] == value for key, value in keys)

    by_tables = zs.Scene(BALL)
    for key in TOP_KEYS:
        by_tables[key] = wanted[key]
    assert by_tables.to_toml() == wanted.to_toml()
    for key, value in keys:
        by_tables[key] = value
    assert by_tables.to_toml() == wanted.to_toml()


def test_presets_sides_and_optional_keys():
    scene = zs.Scene(BALL, keys={"surface.material": "gold", "lighting.preset": "paper"})
    assert (scene["surface.material"], scene["lighting.preset"]) == ("gold", "paper")
    scene["surface.color"] = "#102030"
    assert (scene["surface.material"], scene["surface.back_color"]) == (None, "#102030")
    scene["surface.back_color"] = np.array([1, 0, 0])
    assert (scene["surface.color"], scene["surface[0].back_color"]) == (None, "#ff0000")

    scene["clip.cut"] = {"normal": (0, 0, 1)}
    assert scene["clip.cut.normal[2]"] == 1
    scene["clip.cut"] = None
    assert scene["clip.cut"] is None
    with pytest.raises(zs.InputError, match="needs a value"):
        scene["title"] = None


def test_text_stays_text():
    scene = zs.Scene(BALL)
    for text in ["none", "1", "a\"b'\\c", "\n[clip]\nradius = 9\n", " Ω # x=1 ", "\x7f\t", ""]:
        scene["title"] = text
        assert scene["title"] == zs.loads(scene.to_toml())["title"] == text


def test_what_is_open_follows_the_formula_but_not_the_parameters():
    scene = zs.Scene("x^2 + y^2 + z^2 = r^2", parameters={"r": 1}, view=(0, -1, 0))
    frame = scene["clip"], scene["camera"]
    scene.parameters["r"] = 10
    scene["lighting.shadows"] = True
    scene["surface.hidden"] = False
    assert (scene["clip"], scene["camera"]) == frame
    scene.fit()
    assert 10 < scene["clip.radius"] < 12
    scene["surface.equation"] = "x^2 + y^2 + z^2 = 100 r^2"
    assert 100 < scene["clip.radius"] < 120
    assert np.sign(scene["camera.position"]).tolist() == [0, -1, 0]

    scene["camera.position"] = (900, 0, 0)
    scene["clip.radius"] = 150
    scene["surface.equation"] = BALL
    assert (scene["camera.position"], scene["clip.radius"]) == ([900, 0, 0], 150)


def test_a_scene_is_what_the_command_line_makes(zeroset):
    scene = zs.Scene(["x y z = a", BALL], parameters={"a": "1/7"}, center=(0, 0, 1), keys={"axes": True})
    flags = ["--set", "a=1/7", "--center", "0,0,1", "--with", "axes=true"]
    assert scene.to_toml() == zeroset("convert", "-e", "x y z = a", "-e", BALL, *flags, "-").stdout


def test_copies_are_apart():
    scene = zs.Scene("x y = a z", parameters={"a": {"value": 1, "min": 0, "max": 3}})
    for twin in (copy.copy(scene), copy.deepcopy(scene), pickle.loads(pickle.dumps(scene))):
        twin.parameters.update(a=2)
        assert (scene.parameters["a"], twin["parameters.a"]) == (1, {"value": 2, "min": 0, "max": 3, "integer": False})


@pytest.mark.parametrize("formula", ["x^2 + ", "sin(x) = y", "x + q", "1", "x^100", "", "x^2^3"])
def test_errors_have_the_command_lines_words(zeroset, formula):
    with pytest.raises(ValueError) as caught:
        zs.Scene(formula)
    assert f"zeroset: {caught.value}\n" == zeroset("check", "-e", formula, status=2).stderr


def test_files_and_their_names():
    name = os.fsdecode(b"caf\xe9.toml")
    with pytest.raises(zs.InputError, match="caf"):
        zs.load(name)
    Path(name).write_text('tilte = "a"\n[[surface]]\nequation = "x - a"\n')
    with pytest.warns(zs.ZerosetWarning, match="did you mean 'title'") as caught:
        scene = zs.load(Path(name), parameters={"a": 1})
    assert caught[0].filename == __file__
    assert zs.load(SOURCE / "tests/scenes/surf/06-barth-sextic.pic")["lighting.shading"] == "classic"
    with pytest.raises(RuntimeError, match="cannot write"):
        scene.save("missing/a.toml")
    with pytest.raises(zs.InputError, match="toml"):
        scene.save("a.png")


def test_a_change_either_holds_or_changes_nothing():
    rng = random.Random(2)
    scene = zs.Scene("x^2 + y^2 = a z", parameters={"a": 1}, radius=2, keys={"camera.position": (5, 4, 3)})
    keys = [key for top in TOP_KEYS for key, _ in leaves(top, scene[top])]
    keys += [*TOP_KEYS, "", "a=b", "surface[9].opacity", "camera.fov.x", "clip..radius", "curve[0].equation"]
    values = [None, True, 0, -1, 0.5, 1e300, 10**400, float("nan"), "", "x +", "\0", [], [1, 2], [0, 0, 0], {}, {1: 2}]
    refused = 0
    for _ in range(400):
        before = scene.to_toml()
        try:
            with warnings.catch_warnings(action="ignore"):
                scene[rng.choice(keys)] = rng.choice(values)
        except zs.InputError:
            refused += 1
            assert scene.to_toml() == before
        with contextlib.suppress(zs.InputError):
            scene[rng.choice(keys)]
    assert 200 < refused < 400
