"""The manual's examples run, and its generated pages, links and pictures are in order."""

import re
import runpy
import shlex
import shutil

import pyglet
import pytest
from manual import PAGES, examples
from xvfb import ROOT

import pyrofx_scene as fx
from pyrofx_scene.cli import main
from pyrofx_scene.render import registry

DOCS = ROOT / "docs"
# test_real_hosts.py runs these in real windows.
WINDOWED = "docs/hosts.md"


def code(page, language):
    return [example.code for example in examples(page) if example.language == language]


@pytest.fixture
def reader(gl, window, tmp_path, monkeypatch):
    """A folder with the example's shaders, and an event loop that plays a moment and returns what was drawn."""
    shutil.copytree(DOCS / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    pictures, now, registered = [], [0.0], set(registry.registered())
    monkeypatch.setattr(pyglet.clock, "_default", pyglet.clock.Clock(lambda: now[0]))
    windows = set(pyglet.app.windows)

    def play():
        (opened,) = set(pyglet.app.windows) - windows
        with fx.Canvas(*opened.size) as canvas:
            for now[0] in (0.0, 0.3):
                pyglet.clock.tick()
            pyglet.event.EventDispatcher.dispatch_event(opened, "on_draw")
        pictures.append(canvas.read())

    monkeypatch.setattr(pyglet.app, "run", play)
    yield pictures
    for opened in set(pyglet.app.windows) - windows:
        opened.close()
    for kind in set(registry.registered()) - registered:
        del registry._draws[kind]


@pytest.mark.parametrize("page", [page for page in PAGES if code(page, "python") and page != WINDOWED])
def test_a_pages_examples_run_in_order(reader, tmp_path, page):
    names = {"__file__": str(tmp_path / "example.py"), "__name__": "__main__"}
    if page == "README.md":  # it shows the lines to add to a game
        window = pyglet.window.Window(64, 64)
        window.projection = pyglet.math.Mat4.perspective_projection(1, 0.1, 100)
        names |= {"pyglet": pyglet, "window": window, "world": pyglet.graphics.Batch(), "hud": pyglet.graphics.Batch()}
    for example in code(page, "python"):
        exec(compile(example, page, "exec"), names)
    if page == "README.md":
        pyglet.app.run()
    assert all(picture[..., :3].any() for picture in reader)


def test_the_export_commands_write_their_files(reader, tmp_path):
    for line in code("docs/tools.md", "sh")[0].splitlines():
        assert main([*shlex.split(line)[1:], "--size", "24x24"]) == 0
    assert {"still.png", "frames_0029.png", "loop.webp", "sheet.png"} <= {file.name for file in tmp_path.iterdir()}


def test_the_preset_file_loads(tmp_path):
    (tmp_path / "a.toml").write_text(*code("docs/presets.md", "toml"))
    assert [type(layer.component) for layer in fx.load_preset(tmp_path / "a.toml").layers] == [fx.Fireball, fx.Sparks]


def test_the_worked_example_is_quoted_whole():
    page = (DOCS / "custom-effects.md").read_text()
    assert all(f"\n{(DOCS / 'examples' / f'plasma.{kind}').read_text()}```" in page for kind in ("py", "vert", "frag"))


def test_the_generated_pages_are_current():
    for name, text in runpy.run_path(str(DOCS / "make_reference.py"))["pages"]().items():
        assert (DOCS / name).read_text("utf-8") == text, "run docs/make_reference.py"


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    file = ROOT / page
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", file.read_text("utf-8")):
        target = file.parent / path if path else file
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]


def test_the_pictures_stay_under_8_mb():
    assert 0 < sum(file.stat().st_size for file in (DOCS / "pictures").iterdir()) < 8e6
