"""The viewer without its window: the document, the clock and the previews."""

import dataclasses
import math
import os
import sys

import numpy as np
import pytest
import trimesh

import pyrofx_scene as fx
from pyrofx_scene.cli import main
from pyrofx_scene.gpu.source import LIBRARY
from pyrofx_scene.render.registry import _draws, draws_for
from pyrofx_scene.viewer.document import Document, preset_path
from pyrofx_scene.viewer.playback import STEP, Playback


def ball(radius=1.0):
    return fx.Effect([fx.Fireball(radius=radius)])


def noticed(watcher):
    """A save is taken up at the second look, and only once."""
    return [watcher.poll() for _ in range(3)] == [False, True, False]


def picture(preview, age=0.3):
    from pyrofx_scene.viewer.meter import Meter

    with fx.Canvas(64, 64) as canvas:
        preview.draw(age, 1, Meter())
    return canvas.read()[..., :3].astype(int)


@pytest.fixture
def file(tmp_path):
    fx.save_preset(ball(), tmp_path / "ball.toml")
    return tmp_path / "ball.toml"


@pytest.fixture
def preview(gl):
    from pyrofx_scene.viewer.previews import EffectPreview

    preview = EffectPreview(0, "ultra")
    preview.backdrop = "black"
    return preview


def test_a_broken_or_missing_file_keeps_the_last_good_version(file):
    document = Document(str(file))
    file.write_text("version = 1\n[[layers\n")
    assert noticed(document)
    assert "line 2" in document.error
    file.unlink()
    assert noticed(document)
    assert "cannot read" in document.error
    assert document.effect == ball()
    fx.save_preset(ball(2), file)
    assert noticed(document)
    assert (document.effect, document.error, document.modified) == (ball(2), "", False)


def test_a_file_that_is_broken_from_the_start_waits_for_its_repair(file):
    file.write_text("version = ")
    document = Document(str(file))
    assert (document.effect, document.modified, bool(document.error)) == (None, False, True)
    fx.save_preset(ball(), file)
    assert noticed(document)
    assert document.effect == ball()


def test_a_mesh_that_the_preset_names_is_watched(tmp_path, file):
    mesh = tmp_path / "mesh.obj"
    mesh.write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    fx.save_preset(fx.Model(mesh), file)
    document = Document(str(file))
    mesh.write_text("v 0 0 0\nv 30 0 0\nv 0 1 0\nf 1 2 3\n")
    assert noticed(document)
    assert document.effect.layers[0].component.mesh.radius == 30


def test_a_drag_is_one_step_to_undo_and_so_is_a_reload(file):
    document = Document(str(file))
    for radius in (2, 3, 4):
        document.edit(ball(radius))
    fx.save_preset(ball(5), file)
    assert noticed(document)
    document.undo()
    assert (document.effect, document.modified) == (ball(4), True)
    document.undo()
    assert (document.effect, document.can_undo) == (ball(), False)
    document.redo()
    assert document.effect == ball(4)


def test_saving_says_what_it_would_destroy(tmp_path, file):
    fx.save_preset(fx.preset(ball(), tint="#123456", description="it's # 1"), file)
    document = Document(str(file))
    assert document.loss_on_saving(file) == document.loss_on_saving(tmp_path / "new.toml") == ""
    assert "exists" in Document("torch").loss_on_saving(file)
    file.write_text("# Tuned by hand.\n" + file.read_text())
    assert "comments" in document.loss_on_saving(file)
    fx.save_preset(ball(9), file)
    assert "changes" in document.loss_on_saving(file)


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_file_and_the_edits(tmp_path, file, monkeypatch, failure):
    def fail(_):
        raise failure

    document, before = Document(str(file)), file.read_bytes()
    document.edit(ball(2))
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((fx.PyrofxError, KeyboardInterrupt)):
        document.save(file)
    assert (file.read_bytes(), list(tmp_path.iterdir()), document.modified) == (before, [file], True)


def test_a_built_in_preset_is_saved_elsewhere_and_watched_there(tmp_path):
    document = Document("Blue-Flame")
    assert document.path is None
    document.save(file := preset_path(f' "{tmp_path}/mine" '))
    assert fx.load_preset(tmp_path / "mine.toml") == fx.preset("blue_flame")
    assert not any(document.poll() for _ in range(3))
    fx.save_preset(ball(), file)
    assert noticed(document)


def test_playback_repeats_a_blast_and_runs_on_with_a_flame():
    playback = Playback()
    playback.set_lifetime(2)
    playback.advance(2.5)
    playback.step(1)
    playback.advance(1)
    assert playback.age == pytest.approx(0.5 + STEP)
    playback.step(-1000)
    assert playback.age == 0
    playback.set_lifetime(math.inf)
    playback.restart()
    playback.advance(25)
    assert playback.age == 25 <= playback.span


def test_a_solo_layer_looks_as_it_does_among_the_others(preview):
    preview.show(fx.Effect([fx.Layer(fx.Fireball(), offset=(x, 0, 0)) for x in (-2, 2)]))
    both = picture(preview)
    preview.solo = 1
    preview.show(fx.Effect([fx.Layer(fx.Fireball(), offset=(x, 0, 0)) for x in (-2, 2)]))
    alone = picture(preview)
    assert both[:, :24].max() > 200 > 10 > alone[:, :24].max()
    assert np.abs(both - alone)[:, 40:].mean() < 1


def test_an_edit_does_not_soften_the_flash(preview):
    flash = fx.Effect([fx.Fireball(), fx.Light(flash=2)])
    preview.show(flash)
    first = picture(preview, 0.03)
    preview.show(flash.replace(description="edited"))
    assert np.array_equal(picture(preview, 0.03), first)


def test_an_effects_own_shader_reloads_and_a_broken_one_keeps_the_last(preview, tmp_path):
    class Painted(fx.Model):
        pass

    def write(color):
        body = (LIBRARY / "model/model.frag").read_text().replace("void main()", "void shade()")
        (tmp_path / "paint.frag").write_text(body + '#include "tint.glsl"\n')
        (tmp_path / "tint.glsl").write_text(f"void main() {{ shade(); out_color.rgb = {color}; }}\n")

    write("vec3(1, 0, 0)")
    fx.register(Painted, dataclasses.replace(draws_for(fx.Model)[0], fragment=tmp_path / "paint.frag"))
    try:
        preview.show(fx.Effect([Painted(trimesh.creation.box())]))
        assert picture(preview)[32, 32].tolist() == [255, 0, 0], preview.error
        write("purple")
        assert noticed(preview)
        assert "tint.glsl, line 1" in preview.error
        assert picture(preview)[32, 32].tolist() == [255, 0, 0]
        write("vec3(0, 1, 0)")
        assert noticed(preview)
        assert (picture(preview)[32, 32].tolist(), preview.error) == ([0, 255, 0], "")
    finally:
        del _draws[Painted]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("torhc", "did you mean 'torch'"),
        ("none.toml", "none.toml"),
        ("none.frag", "none.frag"),
        ("x" * 5000, "preset"),
        ("torch --size big", "size"),
        ("torch", "needs a display"),
    ],
    ids=lambda text: text[:20],
)
def test_the_command_refuses_with_a_message(capsys, arguments, cause):
    assert main(["view", *arguments.split()]) == 1
    assert cause in capsys.readouterr().err


def test_without_its_extra_the_command_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "imgui_bundle", None)
    assert main(["view", "torch"]) == 1
    assert "pyrofx_scene[viewer]" in capsys.readouterr().err
