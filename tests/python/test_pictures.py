import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import pyzeroset as zs
from PIL import Image

CUBIC = "x^2 + y^2 + z^2 + 2 x y z = a"


def pixels_of(path):
    return np.asarray(Image.open(path).convert("RGBA"))


@pytest.fixture
def scene():
    return zs.Scene(CUBIC, parameters={"a": 1}, keys={"lighting.preset": "studio"})


@pytest.mark.parametrize("transparent", [False, True])
def test_a_picture_is_the_command_lines(zeroset, backend, scene, transparent):
    picture = scene.render(size=(97, 61), samples=3, transparent=transparent, backend=backend)
    scene.save("a.toml")
    scene.parameters["a"] = 2  # The maps come later, and still show the scene as it was.
    flags = ["--size", "97x61", "--samples", "3", "--backend", backend, *(["--transparent"] if transparent else [])]
    zeroset("render", "a.toml", "-o", "a.png", "--depth", "d.npy", "--normals", "n.npy", *flags)
    for found, wanted in [
        (picture.rgba, pixels_of("a.png")),
        (picture.depth, np.load("d.npy")),
        (picture.normals, np.load("n.npy")),
    ]:
        np.testing.assert_array_equal(found, wanted, strict=True)
    assert (picture.backend, picture.unsettled_pixels) == (backend, 0)

    picture.save("b.png")
    assert Path("b.png").read_bytes() == Path("a.png").read_bytes()


def test_other_formats(backend, scene):
    picture = scene.render((300, 301), 2, backend=backend)
    picture.save("a.ppm")
    picture.save(Path("a.JPG"))
    assert (pixels_of("a.ppm") == picture.rgba).all()
    assert np.abs(pixels_of("a.JPG").astype(int) - picture.rgba).mean() < 1
    with pytest.raises(zs.InputError, match="png"):
        picture.save("a.toml")
    with pytest.raises(zs.InputError, match="transparency"):
        scene.render((8, 8), transparent=True, backend=backend).save("a.ppm")
    assert (pixels_of("a.ppm") == picture.rgba).all()


def test_a_sweep_is_the_command_lines(zeroset, backend):
    film = zs.Scene(CUBIC, parameters={"a": 0.5}).animate({"a": (0.5, 2)}, frames=3, size=(40, 30), backend=backend)
    flags = ["--sweep", "a=0.5:2", "--frames", "3", "--size", "40x30", "--backend", backend]
    zeroset("animate", "-e", CUBIC, "-o", "wanted", *flags)
    film.save("found")
    frames = list(film)
    assert len(film) == len(frames) == 3
    for number, frame in enumerate(frames):
        assert (frame.rgba == pixels_of(f"wanted/000{number}.png")).all()
        assert (frame.rgba == pixels_of(f"found/000{number}.png")).all()
    assert (film[-1].rgba == frames[2].rgba).all() and (frames[0].rgba != frames[2].rgba).any()


@pytest.mark.skipif(shutil.which("ffmpeg") is None, reason="ffmpeg is not installed")
def test_a_turntable_as_a_film(backend, scene):
    scene.animate(frames=5, size=(32, 32), samples=1, backend=backend).save("a.gif")
    assert Image.open("a.gif").n_frames == 5


def test_threads_may_share_a_scene(backend, scene):
    with ThreadPoolExecutor(3) as pool:
        pictures = list(pool.map(lambda _: scene.render((64, 64), 2, backend=backend).rgba, range(9)))
    assert all((picture == pictures[0]).all() for picture in pictures)


def test_an_empty_picture_warns(backend):
    with pytest.warns(zs.ZerosetWarning, match="Nothing is in view"):
        zs.Scene("x = 9", radius=1).render((8, 8), backend=backend)


def test_bad_requests(backend, scene):
    sizes = [(0, 1), (-1, 5), (40000, 1), (10**12, 1), (1.5, 2), 5, "12", (1, 2, 3)]
    for options in [*({"size": size} for size in sizes), {"samples": 0}, {"samples": None}, {"backend": "gpu"}]:
        with pytest.raises(zs.InputError):
            scene.render(**({"backend": backend} | options))
    for options in [{"frames": 0}, {"fps": 1000}, {"sweep": {"b": (0, 1)}}, {"sweep": {"a": 1}}, {"sweep": "a=0:1"}]:
        with pytest.raises(zs.InputError):
            scene.animate(**options)


def test_a_flat_figure_has_its_isolated_point_and_labels(backend):
    scene = zs.Scene("(x - 1)^2 + (y - 1)^2", radius=2, keys={"flat": True, "camera.height": 5, "surface.width": 30})
    scene["lighting.preset"] = "ink"
    plain = scene.render(size=(200, 200), samples=1, backend=backend).rgba
    assert tuple(plain[60, 140]) == (0, 0, 0, 255)
    scene["point[0]"] = {"position": (-1, 1, 0), "label": r"\alpha_1"}
    assert scene["point[0].label"] == r"\alpha_1"
    rows, columns = np.nonzero((scene.render(size=(200, 200), samples=1, backend=backend).rgba != plain).any(axis=2))
    assert abs(rows.mean() - 60) < 8
    assert abs(columns.mean() - 60) < 8
