import base64
import io
from pathlib import Path

import nbformat
import pytest
import pyzeroset as zs
from nbclient import NotebookClient
from PIL import Image

EXAMPLE = Path(__file__).parents[2] / "docs/examples/discriminant.ipynb"


def run(notebook, monkeypatch):
    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(name, str(Path("jupyter").resolve()))
    NotebookClient(notebook, timeout=300, kernel_name="python3").execute()
    return [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]


def pictures_in(outputs):
    encoded = [output.data["image/png"] for output in outputs if "image/png" in output.get("data", {})]
    return [Image.open(io.BytesIO(base64.b64decode(png))) for png in encoded]


def test_the_example(monkeypatch):
    outputs = [output for cell in run(nbformat.read(EXAMPLE, 4), monkeypatch) for output in cell]
    warnings = [output.text for output in outputs if output.get("name") == "stderr"]
    assert [text for text in warnings if "could not be settled" not in text] == []
    pictures = pictures_in(outputs)
    assert len(pictures) >= 2
    assert all(len(picture.getcolors(2**24)) > 1000 for picture in pictures)
    texts = " ".join(output.get("data", {}).get("text/plain", "") for output in outputs)
    assert "cuspidal edge: 2" in texts and "double curve: 1" in texts and "1 body" in texts
    assert Path("swallowtail.stl").stat().st_size > 100_000


LIVE = """
import pyzeroset as zs
scene = zs.Scene("x^2 + y^2 - z^2 = a", parameters={"a": 1}, radius=2)
scene.show((90, 60))
(view,) = scene._watchers
sent = []
view.send = lambda reply, pictures=(): sent.append((reply, pictures))
def ask(**gestures):
    idle = {"view": 1, "turn": [0, 0], "pan": [0, 0], "zoom": 1, "anchor": [0, 0], "values": {}, "moving": False}
    view._handle_custom_msg(idle | gestures, [])
    return sent.pop()
"""

GESTURES = """
before = scene["camera.position"]
reply, pictures = ask(turn=[20, 5], zoom=1.5, values={"a": "-1/3"}, moving=True)
assert scene["camera.position"] != before and str(scene.parameters["a"]) == "-1/3"
assert len(pictures) == 1 and reply["sliders"][0]["text"] == "-1/3"
reply, pictures = ask(values={"a": "1/"})
assert "1/" in reply["message"] and not pictures and not sent
for value in range(5):
    scene.parameters["a"] = value
assert sent == [({"changed": True}, ())]
ask()
scene.render((90, 60))
"""


def test_the_live_view_moves_the_scene_and_leaves_its_last_picture(monkeypatch):
    cells = [nbformat.v4.new_code_cell(source) for source in (LIVE, GESTURES)]
    view, rendered = run(nbformat.v4.new_notebook(cells=cells), monkeypatch)
    assert "application/vnd.jupyter.widget-view+json" in view[0].data
    assert pictures_in(view)[0].tobytes() == pictures_in(rendered)[0].tobytes()


def test_the_live_view_needs_a_notebook():
    with pytest.raises(RuntimeError, match="needs a notebook"):
        zs.Scene("x y = z").show()
