"""Preset files: round trips, files as people save them, errors and limits."""

import contextlib
import math
import os
import re
from pathlib import Path
from typing import Annotated

import pytest
import tomli_w
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from meshes import crate
from PIL import Image

import pyrofx_scene as fx
from pyrofx_scene.effects import params
from pyrofx_scene.effects.mesh import MeshSource
from pyrofx_scene.effects.plan import Plan
from pyrofx_scene.effects.preset_file import MAX_FILE_BYTES, built_in_components

VERSION_1 = Path(__file__).parent / "data" / "version_1.toml"
MESH = VERSION_1.with_name("wedge.obj")
CLEAN = """version = 1
description = "Café fire"

[[layers]]
type = "VolumeBlast"
delay = 2.0
[layers.parameters]
shape = "shell"
smoke_color = "#ff0000"

[[layers]]
type = "Sparks"
[layers.parameters]
count = 20
"""
HEAD = 'version = 1\n[[layers]]\ntype = "Fireball"\n'

unit = st.floats(0, 1)
colors = st.lists(unit, min_size=3, max_size=4) | st.integers(0, 0xFFFFFF).map("#{:06x}".format)
gradients = st.lists(st.tuples(unit, colors), min_size=1, max_size=4).map(lambda s: sorted(s, key=lambda stop: stop[0]))


def values(param):
    match param:
        case params.Integer():
            return st.integers(param.low, param.high)
        case params.Triple():
            return st.tuples(*[st.floats(param.low, param.high)] * 3)
        case params.Number():
            return st.floats(param.low, param.high) | st.just(math.inf if param.endless else param.high)
        case params.Flag():
            return st.booleans()
        case params.Choice():
            return st.sampled_from(param.options)
        case params.Text():
            return st.text(st.sampled_from("a é火\"'\\[],#=\n"), max_size=20)
        case params.Paint():
            return colors
        case params.Ramp():
            return gradients
        case MeshSource():
            return st.just(MESH)
    raise NotImplementedError(param)


@st.composite
def instances(draw, kind, **fixed):
    free = {name: values(param) for name, param in kind.params().items() if name not in fixed}
    required = {name: free.pop(name) for name in list(free) if name not in kind.defaults()}
    try:
        return kind(**fixed, **draw(st.fixed_dictionaries(required, optional=free)))
    except ValueError:  # values that are each in range, but not together
        reject()


@st.composite
def effects(draw, kind):
    layer = draw(instances(fx.Layer, component=draw(instances(kind))))
    return draw(instances(fx.Effect, layers=[layer]))


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("presets") / "mine.toml"


def loaded(file, content):
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return fx.load_preset(file)


@pytest.mark.parametrize("kind", built_in_components())
@settings(max_examples=25)
@given(data=st.data())
def test_any_effect_round_trips_and_can_be_played(file, kind, data):
    effect = data.draw(effects(kind))
    fx.save_preset(effect, file)
    text = file.read_bytes()
    assert fx.load_preset(file) == effect
    fx.save_preset(fx.load_preset(file), file)
    assert file.read_bytes() == text
    assert all(math.isfinite(part.radius) for part in Plan(effect).parts)


def test_a_file_of_format_version_1_loads_whole():
    ball = fx.Fireball(radius=0.5, gradient=["white", (1, 0, 0, 0.5)])
    timing = {"delay": 0.25, "stop_after": 1, "delay_jitter": 0.1, "copies": 3}
    placed = fx.Layer(ball, offset=(0, 1, 2), scale=2, velocity=(0, 1, 0), scatter=0.5, scale_jitter=0.2, **timing)
    layers = [placed, fx.VolumeBlast(shape="shell"), fx.Shockwave(on_ground=False), fx.Shatter(MESH, count=8)]
    expected = fx.Effect(layers, speed=0.5, tint="blue", detonates_at=math.inf, shake=0.2)
    assert fx.load_preset(VERSION_1) == expected.replace(description="Every kind of value")


@pytest.mark.parametrize("name", fx.preset_names())
def test_a_built_in_preset_can_be_changed_and_saved(file, name):
    changed = fx.preset(name, tint="blue", speed=0.5)
    fx.save_preset(changed, file)
    assert fx.preset(file) == changed != fx.preset(name)


def test_meshes_and_gradient_images_are_found_beside_the_file_wherever_it_moves(tmp_path, monkeypatch):
    (tmp_path / "old" / "art").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    crate().export("old/art/crate.glb")
    Image.new("RGB", (2, 1), "teal").save("old/art/ramp.png")
    text = (
        HEAD.replace("Fireball", "Shatter") + "[layers.parameters]\nmesh = 'art\\crate.glb'\ngradient = 'art/ramp.png'"
    )
    fx.save_preset(loaded(Path("old/a.toml"), text), "old/art/b.toml")
    Path("old").rename("new")
    expected = fx.Effect([fx.Shatter("new/art/crate.glb", gradient=["teal", "teal"])])
    assert fx.load_preset("new/a.toml") == fx.load_preset("new/art/b.toml") == expected


def test_a_game_s_own_component_round_trips(file):
    class Halo(fx.Component):
        width: Annotated[float, params.Number(0, 9, "units", "Width.")] = 1.0

        def profile(self):
            return fx.Profile(1, self.width)

    fx.save_preset(Halo(width=3), file)
    assert fx.load_preset(file) == fx.Effect([Halo(width=3)])


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "  # note\n\n\t").replace(" = ", "="),
        CLEAN.upper().replace("CAFÉ FIRE", "Café fire"),
        CLEAN.replace("VolumeBlast", "volume_blast").replace("smoke_color", "smokeColor"),
        CLEAN.replace("2.0", "2").replace("20", "20.0").replace("= 1", "= 1.0"),
        CLEAN.replace('"#ff0000"', "[255, 0, 0]"),
        CLEAN.replace('"#ff0000"', "[1, 0.0, 0]"),
        CLEAN.replace('"#ff0000"', "'Red'"),
        CLEAN.replace("[layers.parameters]\ncount = 20\n", "parameters = { count = 20 }"),
        CLEAN.replace("[[layers]]", "[[Layers]]"),
        CLEAN.replace("[[layers]]", "[[Layers]]", 1),
    ],
    ids=range(13),
)
def test_files_as_people_save_them_load_the_same(file, content):
    blast = fx.Layer(fx.VolumeBlast(shape="shell", smoke_color="red"), delay=2)
    assert loaded(file, content) == fx.Effect([blast, fx.Sparks(count=20)], description="Café fire")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        (CLEAN.encode("cp1252"), "line 2 is not UTF-8"),
        (CLEAN.replace("version = 1", ""), "version is missing"),
        (CLEAN.replace("version = 1", "verison = 1"), "version is missing"),
        (CLEAN.replace("version = 1", "version = 2\nnovelty = 1"), "format version 2.*upgrade"),
        (CLEAN.replace("description", "descripton"), "'descripton'; did you mean 'description'"),
        (CLEAN.replace("delay", "dealy"), "layer 1: .*'dealy'; did you mean 'delay'"),
        (CLEAN.replace("count", "cuont"), "layer 2: .*Sparks parameter 'cuont'; did you mean 'count'"),
        (CLEAN.replace("Sparks", "Spark"), "layer 2: .*'Spark'; did you mean 'Sparks'"),
        (CLEAN.replace("shell", "shel"), "layer 1: .*shape 'shel'; did you mean 'shell'"),
        (CLEAN.replace("#ff0000", "rde"), "layer 1: .*smoke_color.*did you mean 'red'"),
        (CLEAN.replace("20", "0"), "layer 2: Sparks.count must be from 1 to"),
        (CLEAN.replace("20", "4_000_001"), "layer 2: Sparks.count must be from 1 to"),
        (CLEAN.replace("2.0", '"2"'), "layer 1: Layer.delay must be a number"),
        (CLEAN.replace("2.0", "2,5"), "line 6.*delay = 2,5"),
        (CLEAN.replace('"#ff0000"', "#ff0000"), "line 9.*smoke_color = #ff0000"),
        (CLEAN + "Count = 3", "'count' and 'Count' are the same key"),
        (CLEAN + "delay = 1", r"layer 2: 'delay' belongs under \[\[layers\]\]"),
        (HEAD + "[parameters]", r"'parameters' belongs to a layer; write \[layers.parameters\]"),
        (CLEAN + "shake = 1", "'shake' belongs at the top"),
        (HEAD + "radius = 1", r"'radius' belongs under \[layers.parameters\]"),
        (HEAD.replace("[[layers]]", "[layers]"), "double brackets"),
        (HEAD.replace('type = "Fireball"', ""), "layer 1: it needs a type"),
        (HEAD.replace("Fireball", "os.system"), "unknown type"),
        (HEAD.replace("Fireball", "Model"), "Model needs its mesh"),
        (HEAD.replace("Fireball", "Model") + "parameters.mesh = 'gone.obj'", "layer 1: .*gone.obj: No such file"),
        (HEAD + "parameters.gradient = 'gone.png'", "layer 1: Fireball.gradient.*gone.png: No such file"),
        ("version = 1", "1 to 256"),
        (HEAD + "[[layers]]\n" * 256, "1 to 256 .*not 257"),
        (HEAD + "copies = 256\n[[layers]]\ntype = 'Light'", "1 to 256 .*not 257"),
        (CLEAN + "#" * MAX_FILE_BYTES, "limit of 1 MB"),
        (HEAD + "offset = " + "[" * 100_000, "nested too deeply"),
        (HEAD + "a." * 400_000 + "a = 1", "nested too deeply"),
        (HEAD + "offset = {" + "a." * 400_000 + "a = 1}", "nested too deeply"),
    ],
    ids=lambda value: "" if len(value) > 60 else None,
)
def test_a_fault_is_reported_with_the_file_and_the_place(file, content, message):
    with pytest.raises(fx.PyrofxError, match=f"{re.escape(str(file))}.*{message}") as caught:
        loaded(file, content)
    assert isinstance(caught.value, ValueError)


toml_values = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.dates() | st.text("a#1 ./\\\0", max_size=5) | st.just("none"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["a", "type"]), inner),
    max_leaves=6,
)


@settings(max_examples=200)
@given(data=st.data(), value=toml_values)
def test_any_value_for_any_key_loads_or_is_refused_by_name(file, data, value):
    kind = data.draw(st.sampled_from(built_in_components()))
    parameters = {"mesh": str(MESH)} if "mesh" in kind.params() else {}
    layer = {"type": kind.__name__, "parameters": parameters}
    document = {"version": 1, "layers": [layer]}
    table, owner = data.draw(st.sampled_from([(parameters, kind), (layer, fx.Layer), (document, fx.Effect)]))
    key = data.draw(st.sampled_from([*owner.params(), *table]))
    table[key] = value
    try:
        effect = loaded(file, tomli_w.dumps(document))
    except fx.PyrofxError as error:
        assert str(file) in str(error)
        assert key.removesuffix("s") in str(error).replace(str(file), "")
    else:
        fx.save_preset(effect, file)
        assert fx.load_preset(file) == effect


@settings(max_examples=200)
@given(at=st.integers(0, len(CLEAN)), removed=st.integers(0, 12), added=st.binary(max_size=3))
def test_damage_anywhere_never_escapes_as_another_kind_of_error(file, at, removed, added):
    with contextlib.suppress(fx.PyrofxError):
        assert isinstance(loaded(file, CLEAN.encode()[:at] + added + CLEAN.encode()[at + removed :]), fx.Effect)


def test_names_and_paths_are_spawned_and_an_edited_file_is_read_again(scene, file):
    assert fx.preset("Fuel Barrel") == fx.preset("fuel_barrel")
    with pytest.raises(ValueError, match="unknown preset 'explsion'; did you mean 'explosion'"):
        scene.spawn("explsion")
    for kind in (fx.Fireball, fx.Light):
        fx.save_preset(kind(), file)
        assert fx.preset(str(file)) == fx.preset(file) == fx.Effect([kind()])
    assert scene.spawn(file).alive


def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def interrupted(file):
        raise KeyboardInterrupt

    def full(file):
        raise OSError(28, "No space left on device")

    path = tmp_path / "a.toml"
    path.write_text("old")
    with pytest.raises(ValueError, match=r"a\.toml: layer 1: its mesh is not from a file"):
        fx.save_preset(fx.Model(crate()), path)
    for fault, error, message in [(interrupted, KeyboardInterrupt, None), (full, ValueError, r"a\.toml: No space")]:
        monkeypatch.setattr(os, "fsync", fault)
        with pytest.raises(error, match=message):
            fx.save_preset(fx.Fireball(), path)
    assert [(found, found.read_text()) for found in tmp_path.iterdir()] == [(path, "old")]


def test_saving_keeps_a_link_and_its_permissions(tmp_path):
    real, link = tmp_path / "real.toml", tmp_path / "link.toml"
    real.touch(0o600)
    link.symlink_to(real)
    fx.save_preset(fx.Light(), link)
    assert link.is_symlink()
    assert real.stat().st_mode & 0o777 == 0o600
    assert fx.load_preset(real) == fx.Effect([fx.Light()])


@pytest.mark.parametrize(("name", "cause"), [("gone/a.toml", "No such file"), (".", "it is a folder")])
def test_a_path_that_is_no_file_is_refused(tmp_path, name, cause):
    with pytest.raises(ValueError, match=f"cannot write.*{cause}"):
        fx.save_preset(fx.Light(), tmp_path / name)
    with pytest.raises(ValueError, match=f"cannot read.*{cause}"):
        fx.load_preset(tmp_path / name)
