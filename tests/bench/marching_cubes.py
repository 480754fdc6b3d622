#!/usr/bin/python3
"""Mesh a polynomial with scikit-image's marching cubes, for `./run bench mesh`.

Each line of standard input is a term: the powers of x, y and z, and the coefficient. The output is text: the seconds
taken and the numbers of vertices and faces, then the vertices, then the faces.

It runs on the system's Python, for which `./run bench` installs scikit-image.
"""

import argparse
import importlib
import sys
import time
from pathlib import Path

import numpy as np


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("radius", type=float, help="of the clip sphere, about the origin")
    parser.add_argument("samples", type=int, help="along each axis")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    # By name, as scikit-image has no type annotations to check against.
    marching_cubes = importlib.import_module("skimage.measure").marching_cubes

    terms = np.loadtxt(sys.stdin, ndmin=2)
    powers = terms[:, :3].astype(int)
    coefficients = np.zeros(powers.max(axis=0) + 1)
    coefficients[tuple(powers.T)] = terms[:, 3]

    start = time.perf_counter()
    axis = np.linspace(-arguments.radius, arguments.radius, arguments.samples)
    tables = [np.vander(axis, size, increasing=True) for size in coefficients.shape]
    values = np.einsum("ijk,xi,yj,zk->xyz", coefficients, *tables, optimize=True)
    inside = np.add.outer(np.add.outer(axis**2, axis**2), axis**2) <= arguments.radius**2
    vertices, faces, _, _ = marching_cubes(values, 0, spacing=(axis[1] - axis[0],) * 3, mask=inside)
    seconds = time.perf_counter() - start

    with arguments.output.open("w") as file:
        print(seconds, len(vertices), len(faces), file=file)
        np.savetxt(file, vertices - arguments.radius)
        np.savetxt(file, faces, fmt="%d")


if __name__ == "__main__":
    main()
