import dataclasses
import json
from pathlib import Path

import numpy as np
import pytest
import pyzeroset as zs


@pytest.mark.parametrize(
    ("formula", "everywhere"), [("x^2 + y^3 + z^5", False), ("x^2 = y^2 z", False), ("x y z = 1", True)]
)
def test_singularities_have_the_names_and_values_of_the_json(zeroset, formula, everywhere):
    def assert_same(found, wanted):
        if dataclasses.is_dataclass(found):
            for name, value in wanted.items():
                assert_same(getattr(found, name), value)
        elif isinstance(wanted, list):
            for pair in zip(found, wanted, strict=True):
                assert_same(*pair)
        else:
            assert found == wanted

    flags = ["--everywhere"] if everywhere else []
    wanted = json.loads(zeroset("singularities", "-e", formula, "--radius", "1", "--json", *flags).stdout)
    assert wanted["points"] or wanted["curves"] or wanted["at_infinity"]
    assert_same(zs.Scene(formula, radius=1).singularities(everywhere=everywhere), wanted)


def test_singularities_follow_a_parameter():
    scene = zs.Scene("x^2 + y^2 - z^3 - a z^2", parameters={"a": 1}, radius=2)
    assert [point.type for point in scene.singularities().points] == ["A1"]
    scene.parameters["a"] = 0
    assert repr(scene.singularities()) == "<Singularities: A2: 1>"


def test_an_incomplete_list_warns():
    scene = zs.Scene("chebyshev(16, x) + chebyshev(16, y) + chebyshev(16, z) + 1", radius=2)
    with pytest.warns(zs.ZerosetWarning, match="incomplete"):
        assert not scene.singularities(budget=0.001).complete


def test_a_sheet(zeroset):
    mesh = zs.Scene("x^2 + y^2 + z^2 = 1", radius=2).mesh(tolerance=2e-3)
    assert np.abs(np.linalg.norm(mesh.vertices, axis=1) - 1).max() < 1e-9
    assert np.abs(mesh.normals - mesh.vertices).max() < 1e-5
    assert np.linalg.det(mesh.vertices[mesh.faces]).sum() / 6 == pytest.approx(4 / 3 * np.pi, rel=0.02)
    assert (mesh.pieces, mesh.rims, mesh.euler_number, mesh.volume) == (1, 0, 2, None)
    assert (mesh.lines.shape, mesh.points.shape, mesh.colors.shape) == ((0, 2), (0,), mesh.vertices.shape)

    mesh.save("a.ply")
    told = zeroset("mesh", "-e", "x^2 + y^2 + z^2 = 1", "--radius", "2", "--tolerance", "2e-3", "-o", "b.ply").stdout
    assert told == mesh.summary + "\n"
    assert Path("a.ply").read_bytes() == Path("b.ply").read_bytes()
    with pytest.raises(zs.InputError, match="cannot be printed"):
        mesh.save("a.stl")


def test_a_body():
    scene = zs.Scene("x^2 + y^2 + z^2 = 1")
    with pytest.warns(zs.ZerosetWarning, match="fill=True"):
        shell = scene.mesh(wall=4, size_mm=40)
    solid = scene.mesh(solid="negative", size_mm=40)
    assert shell.volume == pytest.approx(4 / 3 * np.pi * (20**3 - 16**3), rel=0.03)
    assert solid.volume == pytest.approx(4 / 3 * np.pi * 20**3, rel=0.03)
    solid.save("a.stl")
    assert Path("a.stl").stat().st_size == 84 + 50 * len(solid.faces)


@pytest.mark.parametrize(
    "options", [{"tolerance": 0}, {"wall": "thick"}, {"wall": 1e-3}, {"solid": "in"}, {"strut": 1}, {"size_mm": 9}]
)
def test_bad_requests(options):
    with pytest.raises(zs.InputError):
        zs.Scene("x^2 + y^2 + z^2 = 1").mesh(**options)
