import os
import subprocess

import pytest
import pyzeroset as zs


def pytest_addoption(parser):
    parser.addoption("--backend", default="cpu")


@pytest.fixture
def backend(request):
    name = request.config.getoption("--backend")
    try:
        zs.device(name)
    except RuntimeError as error:
        pytest.skip(str(error))
    return name


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def zeroset():
    """Runs the command line."""

    def run(*words, status=0):
        outcome = subprocess.run([os.environ["ZEROSET_PROGRAM"], *words], capture_output=True, text=True, check=False)
        assert outcome.returncode == status, outcome.stderr
        return outcome

    return run
