#!/usr/bin/env python3
"""Plot the file that `./run bench growth --csv FILE` writes. Needs matplotlib."""

import argparse
import csv
from collections import defaultdict
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FormatStrFormatter, LogLocator, NullFormatter

Row = dict[str, str]


def draw(axes: Axes, rows: list[Row], series: str, column: str) -> None:
    lines: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
    for row in rows:
        if row["series"] != series:
            continue
        if series == "pixels":
            lines[row["scene"]].append((int(row["width"]) * int(row["height"]) / 1e6, float(row[column])))
        else:
            lines[f"{row['width']}x{row['height']}"].append((int(row["degree"]), float(row[column])))
    for label, points in lines.items():
        axes.loglog([x for x, _ in points], [y for _, y in points], marker="o", markersize=4, label=label)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axis.set_major_formatter(FormatStrFormatter("%g"))
        axis.set_minor_formatter(NullFormatter())
    if series == "degree":
        axes.set_xticks([4, 8, 16, 32, 64])
    axes.grid(alpha=0.3)


def plot(rows: list[Row]) -> Figure:
    figure = Figure(figsize=(9, 6), layout="constrained")
    figure.suptitle(rows[0]["device"])
    times, memories = figure.subplots(2, 2, sharex="col")
    columns = [("pixels", "Million pixels"), ("degree", "Degree of the Chmutov surface")]
    for index, (series, label) in enumerate(columns):
        draw(times[index], rows, series, "ms")
        draw(memories[index], rows, series, "memory_mib")
        memories[index].set_yscale("linear")
        memories[index].set_ylim(bottom=0)
        times[index].legend(frameon=False)
        memories[index].set_xlabel(label)
    times[0].set_ylabel("Frame, ms")
    memories[0].set_ylabel("Peak memory, MiB")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("csv", type=Path)
    parser.add_argument("picture", type=Path, help="a .png or .svg file to write")
    arguments = parser.parse_args()
    with arguments.csv.open(newline="") as file:
        rows = list(csv.DictReader(file))
    if not rows:
        parser.error(f"{arguments.csv} holds no measurements")
    plot(rows).savefig(arguments.picture, dpi=110)


if __name__ == "__main__":
    main()
