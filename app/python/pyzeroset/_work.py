"""Long calls into the core."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from . import _core

Result = TypeVar("Result")


def run(work: Callable[[_core.Stop], Result]) -> Result:
    """Wait for the work from another thread, so that Ctrl-C reaches Python, which then stops it."""
    stop = _core.Stop()
    with ThreadPoolExecutor(1, "zeroset") as pool:
        try:
            return pool.submit(work, stop).result()
        finally:
            stop.request()
