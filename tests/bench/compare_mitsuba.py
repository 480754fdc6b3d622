#!/usr/bin/env python3
"""Compare physical shading with Mitsuba 3's path tracer, on a ball that stands on a floor.

It needs `pip install mitsuba numpy`, and prints a Markdown table. A difference is the sum of |ours - theirs| over the
sum of theirs, in linear light. All light stays below the tone curve's knee.
"""

import argparse
import importlib
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

Image = npt.NDArray[np.float64]
Triple = tuple[float, float, float]

SIDE = 128
EYE = (6.0, 0.0, 2.5)
FIELD_OF_VIEW = 35
FLOOR = (0.6, 0.6, 0.6)
LAMP = (-0.5, 0.7, 0.5)  # In the camera's space.


@dataclass(frozen=True)
class Ball:
    name: str
    color: Triple
    metallic: bool
    roughness: float


BALLS = (
    Ball("Matte", (0.8, 0.4, 0.2), metallic=False, roughness=1),
    Ball("Polished metal", (0.95, 0.7, 0.3), metallic=True, roughness=0),
    Ball("Metal of roughness 0.3", (0.95, 0.7, 0.3), metallic=True, roughness=0.3),
)


def to_srgb(color: Triple) -> list[float]:
    return [1.055 * part ** (1 / 2.4) - 0.055 for part in color]


def ours(mitsuba: Any, command: list[str], ball: Ball, sky: float, lamp: float) -> tuple[Image, npt.NDArray[np.bool_]]:
    """Return the picture, and which pixels show the ball."""
    scene = f"""
        surface = [{{ equation = "x^2 + y^2 + z^2 - 1", color = {to_srgb(ball.color)}, specular = 0, \
                      metallic = {int(ball.metallic)}, roughness = {ball.roughness} }}]
        clip = {{ radius = 1.05 }}
        camera = {{ position = {list(EYE)}, fov = {FIELD_OF_VIEW} }}
        [lighting]
        shading = "physical"
        environment = {to_srgb((sky, sky, sky))}
        lights = [{{ position = {list(LAMP)}, intensity = {lamp} }}]
        softness = 0
        floor = true
        floor_height = -1
        floor_color = {to_srgb(FLOOR)}
    """
    with tempfile.TemporaryDirectory() as folder:
        picture, depth = Path(folder, "ball.png"), Path(folder, "depth.npy")
        arguments = ["-", "-o", str(picture), "--depth", str(depth), "--size", f"{SIDE}x{SIDE}"]
        subprocess.run([*command, *arguments], input=scene.encode(), check=True)
        shown = np.array(mitsuba.Bitmap(str(picture)), dtype=np.float64)[..., :3] / 255
        on_ball = np.isfinite(np.load(depth))
    return np.where(shown < 0.04045, shown / 12.92, ((shown + 0.055) / 1.055) ** 2.4), on_ball


def theirs(mitsuba: Any, ball: Ball, sky: float, lamp: float) -> Image:
    def rgb(value: Triple | float) -> dict[str, object]:
        return {"type": "rgb", "value": value}

    back = np.array(EYE) / np.linalg.norm(EYE)
    right = np.array([0.0, 1.0, 0.0])
    to_lamp = LAMP[0] * right + LAMP[1] * np.cross(back, right) + LAMP[2] * back
    metal = {"type": "principled", "base_color": rgb(ball.color), "metallic": 1.0, "roughness": ball.roughness}
    matte = {"type": "diffuse", "reflectance": rgb(ball.color)}
    transform = mitsuba.ScalarTransform4f
    scene = {
        "type": "scene",
        "integrator": {"type": "path", "max_depth": 16},
        "sensor": {
            "type": "perspective",
            "fov": FIELD_OF_VIEW,
            "to_world": transform().look_at(EYE, (0, 0, 0), (0, 0, 1)),
            "film": {"type": "hdrfilm", "width": SIDE, "height": SIDE, "rfilter": {"type": "box"}},
            "sampler": {"type": "ldsampler", "sample_count": 256},
        },
        "sky": {"type": "constant", "radiance": rgb(sky)},
        "ball": {"type": "sphere", "bsdf": metal if ball.metallic else matte},
        "floor": {
            "type": "rectangle",
            "to_world": transform().translate((0, 0, -1)).scale(1000),
            "bsdf": {"type": "diffuse", "reflectance": rgb(FLOOR)},
        },
    }
    if lamp > 0:
        scene["lamp"] = {"type": "directional", "direction": list(-to_lamp), "irradiance": rgb(np.pi * lamp)}
    return np.array(mitsuba.render(mitsuba.load_dict(scene)), dtype=np.float64)


def difference(mine: Image, reference: Image) -> str:
    return f"{100 * np.abs(mine - reference).sum() / reference.sum():.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of zeroset")
    parser.add_argument("--samples", default="16")
    arguments = parser.parse_args()
    command = [arguments.program, "render", "--samples", arguments.samples]
    mitsuba = importlib.import_module("mitsuba")  # By name, as the linter does not install it.
    mitsuba.set_variant("scalar_rgb")

    print("| Ball | Light | On the ball, % | On the floor, % |\n|---|---|--:|--:|")
    for ball in BALLS:
        for light, sky, lamp in (("Even sky", 0.65, 0.0), ("Even sky and a lamp", 0.3, 0.4)):
            mine, on_ball = ours(mitsuba, command, ball, sky, lamp)
            reference = np.minimum(theirs(mitsuba, ball, sky, lamp), 1)
            on_each = [difference(mine[part], reference[part]) for part in (on_ball, ~on_ball)]
            print(f"| {ball.name} | {light} | {on_each[0]} | {on_each[1]} |", flush=True)


if __name__ == "__main__":
    main()
