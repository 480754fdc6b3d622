#!/usr/bin/env python3
"""Check that includes in app/ and kernels/ follow the order of the rooms, and that no folders include each other."""

import argparse
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path

# A room may include itself and those before it.
ROOMS = (
    "kernels",
    "app/base",
    "app/algebra",
    "app/scene",
    "app/formats",
    "app/geometry",
    "app/compile",
    "app/render",
    "app/api",
    "app/viewer",
    "app/cli",
    "app/python",
)
SOURCE_SUFFIXES = {".c", ".h", ".cpp", ".hpp", ".cu", ".cuh", ".in"}
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


@dataclass(frozen=True)
class Include:
    source: Path  # Both paths start at the repository's root.
    line: int
    target: Path

    def __str__(self) -> str:
        return f"{self.source}:{self.line}: includes {self.target}"


def find_sources(root: Path) -> list[Path]:
    files = (file for top in ("app", "kernels") for file in (root / top).rglob("*"))
    return sorted(file.relative_to(root) for file in files if file.suffix in SOURCE_SUFFIXES)


def read_includes(root: Path, source: Path) -> Iterator[Include]:
    """Those of the project's own files, looked up as the compiler does: beside the source, then from the root."""
    for number, line in enumerate((root / source).read_text(encoding="utf-8").splitlines(), start=1):
        if match := INCLUDE.match(line):
            for place in (source.parent, Path()):
                target = Path(os.path.normpath(place / match[1]))
                if (root / target).is_file():
                    yield Include(source, number, target)
                    break


def rank_of(file: Path) -> int:
    """A file in no room comes after them all."""
    return next((rank for rank, room in enumerate(ROOMS) if file.is_relative_to(room)), len(ROOMS))


def find_cycles(includes: list[Include]) -> Iterator[str]:
    """Within each folder, its own files and each of its subfolders, taken whole, must have an order."""
    graphs: defaultdict[Path, dict[tuple[Path, Path], Include]] = defaultdict(dict)
    for include in includes:
        ends = (include.source.parent, include.target.parent)
        common = Path(os.path.commonpath(ends))
        start, end = (Path(*folder.parts[: len(common.parts) + 1]) for folder in ends)
        if start != end:
            graphs[common].setdefault((start, end), include)
    for edges in graphs.values():
        sorter: TopologicalSorter[Path] = TopologicalSorter()
        for start, end in edges:
            sorter.add(end, start)
        try:
            sorter.prepare()
        except CycleError as error:
            cycle: list[Path] = error.args[1]
            witnesses = "".join(f"\n    {edges[edge]}" for edge in pairwise(cycle))
            yield f"folders include each other: {' -> '.join(map(str, cycle))}{witnesses}"


def find_faults(root: Path) -> Iterator[str]:
    sources = find_sources(root)
    if not sources:
        yield f"{root} has no sources in app/ or kernels/"
    for source in sources:
        if rank_of(source) == len(ROOMS):
            yield f"{source}: lies in no room; move it, or give its folder a place in ROOMS in .ci/check_includes.py"
    includes = [include for source in sources for include in read_includes(root, source)]
    for include in includes:
        if rank_of(include.target) > rank_of(include.source):
            yield f"{include}, against the order of the rooms"
    yield from find_cycles(includes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, nargs="?", default=Path(__file__).parent.parent, help="the checkout")
    faults = list(find_faults(parser.parse_args().root))
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
