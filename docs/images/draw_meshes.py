#!/usr/bin/env python3
"""Draw OBJ files of `zeroset mesh` side by side, with their edges. Needs matplotlib."""

import argparse
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray

Array = NDArray[np.float64]
EYE = np.array([0.8, 0.46, 0.39])
LAMP = np.array([-0.36, 0.48, 0.8])  # Right, up and towards the eye.


def read_triangles(path: Path) -> Array:
    """For each triangle and corner: x, y, z, red, green, blue."""
    lines = [line.split() for line in path.read_text().splitlines()]
    vertices = np.array([words[1:] for words in lines if words[0] == "v"], dtype=np.float64)
    faces = [[int(corner.split("/")[0]) - 1 for corner in words[1:]] for words in lines if words[0] == "f"]
    return np.asarray(vertices[np.array(faces)])


def draw(axes: Axes, triangles: Array) -> None:
    right = np.cross([0, 0, 1], EYE)
    frame = np.array([axis / np.linalg.norm(axis) for axis in (right, np.cross(EYE, right), EYE)])
    corners = triangles[:, :, :3] @ frame.T
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    light = 0.55 + 0.6 * np.abs(normals @ LAMP) / np.linalg.norm(normals, axis=1)
    colors = np.clip(triangles[:, 0, 3:] * light[:, None], 0, 1)
    order = np.argsort(corners[:, :, 2].mean(axis=1))
    outlines = list(corners[order, :, :2])
    axes.add_collection(PolyCollection(outlines, facecolor=colors[order], edgecolor=0.6 * colors[order], linewidth=0.2))
    axes.autoscale()
    axes.set_aspect("equal")
    axes.set_axis_off()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path)
    parser.add_argument("meshes", type=Path, nargs="+")
    arguments = parser.parse_args()
    count = len(arguments.meshes)
    figure = Figure(figsize=(3 * count, 3), dpi=200)
    for index, path in enumerate(arguments.meshes):
        draw(figure.add_axes((index / count, 0, 1 / count, 1)), read_triangles(path))
    figure.savefig(arguments.picture)


if __name__ == "__main__":
    main()
