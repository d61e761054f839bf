"""The recipes of docs/hosts.md, run with the real libraries in real windows."""

import numpy as np
import pytest
from command import fire
from manual import examples
from xvfb import xvfb  # noqa: F401


def start(server, folder, heading):
    (code,) = (example.code for example in examples("docs/hosts.md") if example.heading == heading)
    (folder / "recipe.py").write_text(code)
    return server.start(folder / "recipe.py", cwd=folder)


@pytest.mark.parametrize("heading", ["pyglet's models and batches", "Arcade 3.3", "A 2D game"])
def test_a_recipe_explodes_and_survives_resizing(xvfb, tmp_path, heading):  # noqa: F811
    app = start(xvfb, tmp_path, heading)
    app.wait_for(lambda picture: fire(picture).mean() > 0.005)
    for size in (1, 1), (333, 211):
        app.resize(*size)
        app.wait_for(lambda picture, size=size: picture.shape[1::-1] == size)
    app.wait_for(lambda picture: fire(picture).mean() > 0.002)
    assert app.process.poll() is None, app.output
    assert "Traceback" not in app.output


def test_pyglets_cube_hides_the_fire(xvfb, tmp_path):  # noqa: F811
    """The blue post stands in the middle, in front of the blast."""
    app = start(xvfb, tmp_path, "pyglet's models and batches")
    middle = np.s_[150:190, 316:324]
    picture = app.wait_for(lambda shot: min(fire(shot[150:190, x : x + 8]).mean() for x in (290, 342)) > 0.5)
    assert (picture[middle][..., 2] > picture[middle][..., 0]).all()


PICK = """
import pyglet, trimesh, pyrofx_scene as fx
from pyglet.math import Mat4, Vec3
pyglet.options.dpi_scaling = "stretch"
type(pyglet.display.get_display().get_default_screen()).get_dpi = lambda screen: 192  # as Xft.dpi would say
window = pyglet.window.Window(200, 100)
assert window.get_framebuffer_size() == (400, 200), window.get_framebuffer_size()
window.dispatch_events()
window.view = Mat4.look_at(Vec3(0, 0, 5), Vec3(0, 0, 0), Vec3(0, 1, 0))
window.projection = Mat4.orthogonal_projection(-2, 2, -1, 1, 0.1, 9)
window.clear()
scene = fx.Scene(window)
scene.spawn(fx.Model(trimesh.creation.box()), (1, 0, 0))
scene.draw()
print(*scene.pick(150, 50).position, scene.pick(75, 25))
"""


def test_on_a_hidpi_screen_pick_takes_the_mouses_coordinates(xvfb):  # noqa: F811
    done = xvfb.run("-c", PICK)
    assert done.returncode == 0, done.stderr
    *position, miss = done.stdout.split()
    assert ([float(part) for part in position], miss) == (pytest.approx([1, 0, 0.5], abs=0.02), "None")
