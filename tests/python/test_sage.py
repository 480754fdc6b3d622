import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import sympy as sp
from sympy.abc import x, y, z

pytestmark = pytest.mark.skipif(shutil.which("sage") is None, reason="Sage is not installed")

SCRIPT = """
import json
import pyzeroset as zs
R.<x, y, z> = QQ[]
S.<u, v, s> = QQ[]
K.<r> = NumberField(polygen(QQ)^3 - 2, embedding=1.26)
L.<q> = NumberField(polygen(QQ)^3 - 2)
A.<a> = QQ[]
X, Y, Z = SR.var("x y z")
cases = {}
def case(name, formula, **options):
    try:
        zs.Scene(formula, radius=2, **options).save(name + ".toml")
    except zs.InputError as error:
        cases[name] = str(error)
case("rational", x^2/3 - y*z + 1)
case("ring_order", u + 2*v + 3*s)
case("ideal", R.ideal(x*y - z))
case("number_field", K["x,y,z"]("r*x - (r^2 + 1/2)*y + z"))
case("algebraic_real", AA["x,y,z"](x)*AA(5).sqrt() + y)
case("floating", RR["x,y,z"](x)*0.1 - y)
case("coefficients", A["x,y,z"]("(a^2 + 1)*x - a*y"), parameters={a: 1/3})
case("quotient", (x*y - z)/(x^2 + 1))
case("symbolic", X^2/3 - sqrt(2)*Y*Z == pi - e*golden_ratio*cos(pi/7)*(X - 1)^3)
case("finite_field", GF(5)["x,y,z"]("x*y + z"))
case("no_embedding", L["x,y,z"]("q*x + y"))
case("complex", I*X + Y)
case("curve", R.ideal(x, y))
scene = zs.Scene(x^2 + y^2 - z^2, center=vector([0, 0, 1/2]), radius=3/2)
scene["camera.fov"] = 25.5
scene["transform.matrix"] = matrix([[1, 0, 0], [0, 2, 0], [0, 0, 1]])
cases["shape"] = scene.render(size=(40, 30), samples=2).rgba.shape
cases["type"] = scene.singularities().points[0].type
print(json.dumps(cases))
"""


def test_what_sage_has(zeroset):
    Path("script.sage").write_text(SCRIPT)
    environment = os.environ | {"DOT_SAGE": str(Path("dot-sage").resolve())}
    outcome = subprocess.run(["sage", "script.sage"], capture_output=True, text=True, env=environment, check=False)
    assert outcome.returncode == 0, outcome.stderr
    told = json.loads(outcome.stdout)
    assert told.pop("shape") == [30, 40, 4]
    assert told.pop("type") == "A1"
    for name, cause in {"finite_field": "real", "no_embedding": "embedding", "complex": "real"}.items():
        assert cause in told.pop(name)
    assert not told
    curve = json.loads(zeroset("check", "curve.toml", "--json").stdout)["surfaces"][0]["curves"][0]
    assert [each["expanded"] for each in curve["equations"]] == ["x", "y"]

    root = sp.cbrt(2)
    wanted = {
        "rational": x**2 / 3 - y * z + 1,
        "ring_order": x + 2 * y + 3 * z,
        "ideal": x * y - z,
        "number_field": root * x - (root**2 + sp.S.Half) * y + z,
        "algebraic_real": sp.sqrt(5) * x + y,
        "floating": x / 10 - y,
        "coefficients": 10 * x / 9 - y / 3,
        "quotient": x * y - z,
        "symbolic": x**2 / 3 - sp.sqrt(2) * y * z - sp.pi + sp.E * sp.GoldenRatio * sp.cos(sp.pi / 7) * (x - 1) ** 3,
    }
    for name, polynomial in wanted.items():
        text = json.loads(zeroset("check", f"{name}.toml", "--json").stdout)["surfaces"][0]["expanded"]
        error = sp.Poly(sp.expand(sp.sympify(text.replace("^", "**"), rational=True) - polynomial).evalf(30), x, y, z)
        assert max(map(abs, error.coeffs())) < 1e-14, name
