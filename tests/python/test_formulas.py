import json
import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import pyzeroset as zs
import sympy as sp
from sympy.abc import a, b, c, t, u, v, w, x, y, z

# With these, no time goes into framing.
FIXED = {"radius": 2, "keys": {"camera.position": (5, 4, 3)}}


@pytest.fixture
def expanded(zeroset):
    """The polynomial that zeroset took from a scene."""

    def read(scene):
        scene.save("scene.toml")
        text = json.loads(zeroset("check", "scene.toml", "--json").stdout)["surfaces"][0]["expanded"]
        return sp.sympify(text.replace("^", "**"), rational=True)

    return read


def assert_close(found, wanted):
    error = sp.Poly(sp.expand(found - wanted).evalf(40), x, y, z)
    scale = max(map(abs, sp.Poly(sp.expand(wanted).evalf(40), x, y, z).coeffs()))
    assert max(map(abs, error.coeffs())) <= 1e-15 * scale, (found, wanted)


def random_expression(rng, depth):
    if depth == 0:
        constants = [sp.Rational(rng.randint(-9, 9), rng.randint(1, 7)), -1, sp.sqrt(2), sp.pi, sp.E, sp.GoldenRatio]
        return rng.choice([x, y, z, x, y, z, sp.S(rng.choice(constants)), sp.Float(rng.choice([-2.5e-7, 0.1, 3e20]))])
    left, right = (random_expression(rng, rng.randrange(depth)) for _ in range(2))
    return rng.choice([left + right, left - right, left * right, -left * right, left**2, left / sp.sqrt(7) - right])


def test_random_expressions_keep_their_value(expanded):
    rng = random.Random(1)
    for _ in range(40):
        formula = random_expression(rng, 4) + x**2 * y**2 * z**5
        assert_close(expanded(zs.Scene(formula, **FIXED)), formula)


@pytest.mark.parametrize(
    ("formula", "wanted"),
    [
        (sp.Eq(x**2, y - z), x**2 - y + z),
        (sp.Poly(x**2 / 3 - y * z, z, y, x), x**2 / 3 - y * z),
        (sp.Poly(sp.sqrt(5) * x - y * z, x, y, z, extension=True), sp.sqrt(5) * x - y * z),
        (sp.ring("x,y,z", sp.QQ)[0](x * y - z / 7), x * y - z / 7),
        (sp.CRootOf(7 * x**3 + 7 * x + 1, 0) * x + y, sp.CRootOf(7 * t**3 + 7 * t + 1, 0) * x + y),
        (sp.CRootOf(t**5 - 4 * t + 1, 2) * x + y, sp.CRootOf(t**5 - 4 * t + 1, 2) * x + y),
        (sp.cos(sp.pi / 7) * x + sp.cbrt(2) * y + sp.log(3), sp.cos(sp.pi / 7) * x + sp.cbrt(2) * y + sp.log(3)),
        (x**3 + y**2 * w + z * w**2, x**3 + y**2 + z),
        (a + 2 * b + 3 * c, x + 2 * y + 3 * z),
        (sp.Poly(a + 2 * b + 3 * c, c, a, b), y + 2 * z + 3 * x),
        (sum((i + 1) * s for i, s in enumerate(sp.symbols("x0:4"))), 1 + 2 * x + 3 * y + 4 * z),
    ],
)
def test_what_sympy_has(expanded, formula, wanted):
    assert_close(expanded(zs.Scene(formula, **FIXED)), wanted)


def test_variables_name_the_coordinates(expanded):
    scene = zs.Scene(u + 2 * v + 3 * x, variables=(x, u, v), **FIXED)
    assert expanded(scene) == y + 2 * z + 3 * x
    scene["surface.equation"] = u * v - x
    assert expanded(scene) == y * z - x


def test_a_parameter_may_be_named_like_a_constant(expanded):
    pi, e = sp.symbols("pi E")
    scene = zs.Scene(pi * x + sp.pi * y + e * z + sp.E, parameters={pi: 2, "E": 5}, **FIXED)
    assert_close(expanded(scene), 2 * x + sp.pi * y + 5 * z + sp.E)


def test_roots_and_conditions_draw_what_was_written():
    half = zs.Scene(sp.Eq(z, sp.sqrt(1 - x**2 - y**2)), radius=2)
    assert half.mesh(tolerance=0.01).vertices[:, 2].min() == pytest.approx(0, abs=1e-3)
    half["clip.inequalities"] = [(x > 0) & ~(y >= 0)]
    points = half.mesh(tolerance=0.01).vertices
    assert points[:, 0].min() > -1e-6 and points[:, 1].max() < 1e-6


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        (x**2 + y**2 - a, "unknown name 'a'"),
        (x + sp.Symbol("xy"), "unknown name 'xy'"),
        (sp.I * x + y, "not real"),
        (sp.cbrt(-2) * x + y, "not real"),
        (sp.CRootOf(t**3 + t + 1, 1) * x + y, "root"),
        (sp.Poly(x * y + z, modulus=5), "over GF"),
        (sp.Function("f")(x) + y, "cannot draw"),
        (sp.sin(x) + y, "algebraic"),
        (sp.oo * x + y, "cannot draw"),
        (sp.Matrix([x, y]), "draw|formula"),
        (sp.Eq(x, x), "cannot draw"),
        (x**65, "64"),
        (object(), "not object"),
        ([], "needs a surface"),
    ],
)
def test_what_is_refused(formula, cause):
    with pytest.raises(zs.InputError, match=cause):
        zs.Scene(formula)


@pytest.mark.parametrize("third", [Fraction(1, 3), sp.Rational(1, 3), "1/3"])
def test_a_parameter_stays_exact(third):
    scene = zs.Scene((x**2 + y**2 + z**2 - 1) ** 2 - 3 * a + 1, parameters={a: 1}, **FIXED)
    scene.parameters["a"] = third
    assert scene.parameters[a] == Fraction(1, 3)
    for same in (scene, zs.loads(scene.to_toml())):
        assert same.parameters == {"a": Fraction(1, 3)}
        assert np.isfinite(same.render((9, 9), 1).depth[4, 4])


@pytest.mark.parametrize("value", [2, 0.1, Fraction(1, 10), Decimal("2.5"), np.float32(0.5), np.int64(3), sp.sqrt(2)])
def test_a_parameter_reads_back_as_it_was_given(value):
    scene = zs.Scene("x + a y", parameters={"a": value}, **FIXED)
    assert scene.parameters["a"] == value
    assert float(zs.loads(scene.to_toml()).parameters["a"]) == float(value)


@pytest.mark.filterwarnings("error")
def test_curves_and_colours_take_expressions(zeroset):
    scene = zs.Scene(sp.Eq(x**2 + y**2, 1) & sp.Eq(z, 0) & (x > 0))
    scene.save("curve.toml")
    curve = json.loads(zeroset("check", "curve.toml", "--json").stdout)["surfaces"][0]["curves"][0]
    assert sorted(each["expanded"] for each in curve["equations"]) == ["x^2 + y^2 - 1", "z"]
    assert curve["conditions"] == ["x"]
    scene["flat"] = True
    scene.fit()

    scene = zs.Scene(x * y - z)
    scene["surface.color_by"] = sp.sin(x) * sp.Symbol("K")
    assert scene["surface[0].color_by"] == "K*sin(x)"
