import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import pyzeroset as zs

CHMUTOV = "chebyshev(24, x) + chebyshev(24, y) + chebyshev(24, z) + 1"

# Each would take minutes.
LONG_CALLS = {
    "render": lambda scene: scene.render((4000, 4000), 4096, backend="cpu"),
    "animate": lambda scene: scene.animate(frames=9999, backend="cpu").save("frames"),
    "mesh": lambda scene: scene.mesh(tolerance=1e-3),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_stops_a_long_call(name):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A job in the background ignores it.
    scene = zs.Scene(CHMUTOV, radius=1.5, keys={"camera.position": (5, 4, 3), "parts_without_area": False})
    threads = threading.active_count()
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))  # It needs the GIL to fire.
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        LONG_CALLS[name](scene)
    timer.join()
    assert threading.active_count() == threads
    assert not list(Path().iterdir())
    assert scene.render((8, 8), 1, backend="cpu").rgba.shape == (8, 8, 4)


def middle_depth(radius):
    scene = zs.Scene(f"x^2 + y^2 + z^2 = {radius}^2", keys={"camera.position": (9, 0, 0)})
    return scene.render((65, 65), 1, backend="cpu").depth[32, 32]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_draws_too():
    assert middle_depth(1) == pytest.approx(8)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(middle_depth, [2, 3]) == pytest.approx([7, 6])


def test_the_interpreter_ends_well_with_work_under_way():
    script = """
import threading, time, pyzeroset as zs
scene = zs.Scene("x y = z")
threading.Thread(target=lambda: scene.render((700, 700), 64), daemon=True).start()
time.sleep(0.05)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
