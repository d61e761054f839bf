"""Parameters, colours and gradients, as a game passes them."""

import copy
import dataclasses
import math
import pickle
import re

import numpy as np
import pytest
from PIL import Image
from pyglet.math import Vec3

import pyrofx_scene as fx
from pyrofx_scene.effects.color import gradient_texels
from pyrofx_scene.effects.params import Integer, Number, Triple
from pyrofx_scene.effects.preset_file import built_in_components

RAMP = np.array([[(255, 255, 255), (255, 128, 0), (0, 0, 0)]], np.uint8)


def test_components_are_frozen_values():
    ball = fx.Fireball(radius=2, smoke_color="red")
    assert {ball} == {fx.Fireball(smoke_color=(1, 0, 0), radius=np.float32(2))}
    assert ball == pickle.loads(pickle.dumps(ball)) == copy.deepcopy(ball) == dataclasses.replace(ball)
    assert (ball.replace(radius=3).radius, ball.radius) == (3, 2)
    assert repr(fx.Fireball(radius=2)) == "Fireball(radius=2.0)"
    with pytest.raises(dataclasses.FrozenInstanceError):
        ball.radius = 1


def test_a_list_changed_afterwards_does_not_change_the_component():
    offset, colors = [1, 2, 3], [[1, 0, 0], [0, 0, 1]]
    layer = fx.Layer(fx.Fireball(gradient=colors), offset=offset)
    offset[0] = colors[0][0] = 0
    assert layer == fx.Layer(fx.Fireball(gradient=["red", "blue"]), offset=Vec3(1, 2, 3))


@pytest.mark.parametrize("kind", [*built_in_components(), fx.Layer, fx.Effect])
def test_every_parameter_is_described_and_keeps_to_its_range(kind):
    for name, param in kind.params().items():
        assert param.doc.endswith(".")
        if isinstance(param, Number):
            assert param.unit
            margin = 1 if isinstance(param, Integer) else 1e-3 * max(abs(param.low), abs(param.high))
            for wrong in (param.low - margin, param.high + margin, math.nan, -math.inf, "1", None, True):
                with pytest.raises(fx.PyrofxError, match=name):
                    param.check(name, [wrong] * 3 if isinstance(param, Triple) else wrong)


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: fx.Fireball(raduis=2), TypeError, "Fireball parameter 'raduis'; did you mean 'radius'"),
        (lambda: fx.Fireball().replace(raduis=2), TypeError, "did you mean 'radius'"),
        (lambda: fx.Fireball(2), TypeError, "by keyword"),
        (lambda: fx.Model(), TypeError, "Model needs its mesh"),
        (lambda: fx.Fireball(radius=-1), ValueError, "Fireball.radius must be from 0.001 to 1000"),
        (lambda: fx.Debris(count=2.5), TypeError, "Debris.count must be a whole number"),
        (lambda: fx.Effect([]), ValueError, "1 to 256 layers"),
        (lambda: fx.Effect([fx.Layer(fx.Light(), copies=200)] * 2), ValueError, "not 400"),
        (lambda: fx.Effect([fx.Fireball]), TypeError, r"such as Fireball\(\)"),
        (lambda: fx.Effect([fx.Light()], description="\x1b[2J"), ValueError, "plain text"),
        (lambda: fx.Layer(fx.Flame(), velocity=(0, 1, 0)), ValueError, "needs stop_after"),
        (lambda: fx.Light(color="ornage"), ValueError, "Light.color.*did you mean 'orange'"),
        (lambda: fx.Light(color=(1.5, 0.5, 0)), ValueError, "all in 0..1 or all whole"),
        (lambda: fx.Light(color=(255, 128, 0, 1)), ValueError, "write 255 for opaque"),
        (lambda: fx.Light(color="rgba(255, 0, 0, 1)"), ValueError, "Hex colours"),
        (lambda: fx.Light(color={0.1, 0.2, 0.3}), TypeError, "must be a colour"),
        (lambda: fx.Light(color=np.array(0.5)), TypeError, "must be a colour"),
        (lambda: fx.Sparks(gradient=[]), ValueError, "Sparks.gradient.*1 to 256 stops"),
        (lambda: fx.Sparks(gradient=[(0.5, "red"), (0.2, "blue")]), ValueError, "must not decrease"),
        (lambda: fx.Sparks(gradient=[(0, "red"), (50, "blue")]), ValueError, "position of gradient stop 2"),
        (lambda: fx.Sparks(gradient="red"), ValueError, "no image 'red'; colours go in a list"),
        (lambda: fx.Sparks(gradient=None), TypeError, "list of colours or stops"),
    ],
)
def test_a_wrong_value_is_refused_with_its_name(make, error, message):
    with pytest.raises(error, match=message) as caught:
        make()
    assert isinstance(caught.value, fx.PyrofxError)


@pytest.mark.parametrize(
    "written",
    [
        "#ff0000",
        "#F00",
        "FF0000",
        " Red ",
        (1, 0, 0),
        [1.0, 0.0, 0.0, 1.0],
        (255, 0, 0, 255),
        np.uint8([255, 0, 0]),
        Vec3(1, 0, 0),
    ],
)
def test_a_colour_may_be_written_in_many_ways(written):
    assert fx.Light(color=written).color == (1, 0, 0, 1)


def test_gradients_blend_in_srgb_and_reach_shaders_as_linear_light():
    texels = gradient_texels(fx.Gradient([(0.25, "white"), (0.75, "#00000000")])).astype(float)
    assert (texels[:32] == 1).all()
    assert (texels[96:] == 0).all()
    assert texels[63:65].mean(axis=0) == pytest.approx([0.214, 0.214, 0.214, 0.5], abs=0.002)


@pytest.mark.parametrize(
    ("name", "image"),
    [
        ("wide.png", Image.fromarray(RAMP)),
        ("tall.png", Image.fromarray(RAMP.transpose(1, 0, 2))),
        ("palette.gif", Image.fromarray(RAMP).quantize()),
        ("RAMP.BMP", Image.fromarray(RAMP)),
        ("ramp.tga", Image.fromarray(RAMP)),
    ],
)
def test_an_image_gives_the_same_gradient_as_its_colours(tmp_path, name, image):
    image.save(tmp_path / name)
    expected = fx.Sparks(gradient=["white", "#ff8000", "black"])
    for source in (image, tmp_path / name, str(tmp_path / name), RAMP[0]):
        assert fx.Sparks(gradient=source) == expected


def test_a_16_bit_image_is_scaled_and_an_edited_one_read_again(tmp_path):
    Image.fromarray(np.array([[0xFFFF, 0x8000]], np.uint16)).save(tmp_path / "a.png")
    assert fx.Gradient(tmp_path / "a.png") == fx.Gradient(["white", "#808080"])
    Image.new("RGB", (1, 1), "red").save(tmp_path / "a.png")
    assert fx.Gradient(tmp_path / "a.png") == fx.Gradient(["red"])


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.touch(), "it is empty"),
        (lambda path: path.mkdir(), "it is a folder"),
        (lambda path: path.write_text("<html>"), "damaged"),
        (lambda path: Image.new("1", (9000, 1)).save(path), "9000x1; sides must be 1 to 8192"),
    ],
)
def test_an_unreadable_image_is_named_with_the_cause(tmp_path, write, cause):
    write(tmp_path / "ramp.png")
    with pytest.raises(ValueError, match=f"Fireball.gradient.*{re.escape(str(tmp_path))}.ramp.png.*{cause}"):
        fx.Fireball(gradient=tmp_path / "ramp.png")


def test_a_tint_changes_the_fire_and_leaves_the_smoke():
    ball = fx.Fireball(gradient=["white", "red", "#400000"], smoke_color="tan")
    assert ball.tinted((0, 0, 1, 1)) == ball.replace(gradient=["white", "blue", "#000040"])


@pytest.mark.parametrize("tint", [(0, 0, 1), (1, 0, 0), (0, 1, 0), (1, 1, 0), (0.5, 0, 0.5)])
def test_a_tinted_fire_keeps_the_steps_from_red_to_yellow(tint):
    fire = fx.Gradient(["red", "#ff8000", "yellow", "white"]).tinted((*tint, 1))
    colors = np.array([color[:3] for _, color in fire.stops])
    assert np.diff(colors @ (0.299, 0.587, 0.114)).min() > 0.05
    assert (colors[:3].argmax(axis=1) == np.argmax(tint)).all()
    assert colors[3] == pytest.approx(1)
