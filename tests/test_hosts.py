"""Any framebuffer, viewport and window that a game may draw into."""

import ctypes

import numpy as np
import pytest
from hosts import (
    CENTER,
    COMPONENTS,
    Framebuffer,
    assert_alike,
    every_component,
    every_effect,
    level,
    medley,
    own_window,
    playing,
    read_pixels,
)
from pyglet.math import Mat4

import pyrofx_scene as fx

DEPTHS = [*(f"DEPTH_COMPONENT{bits}" for bits in (16, 24, 32, "32F")), "DEPTH24_STENCIL8", "DEPTH32F_STENCIL8"]


@pytest.fixture
def game(gl):
    return level()


@pytest.fixture
def scene():
    return medley()


def check_format(gl, game, scene, share, **formats):
    expected, plain = game.frame(scene), game.frame()
    game.canvas = Framebuffer(game.width, game.height, **formats)
    buffers = [gl.GL_DEPTH_COMPONENT, *[gl.GL_STENCIL_INDEX] * ("STENCIL" in formats.get("depth", ""))]
    own_plain, before = game.frame(), [game.canvas.read(what) for what in buffers]
    assert_alike(game.frame(scene) - own_plain + plain, expected, plain, share)
    assert np.array_equal([game.canvas.read(what) for what in buffers], before)


@pytest.mark.parametrize("samples", [0, 4])
@pytest.mark.parametrize("depth", DEPTHS)
def test_depth_formats(gl, game, scene, depth, samples):
    check_format(gl, game, scene, 0.25 if samples else 0.05, depth=depth, samples=samples)


@pytest.mark.parametrize("samples", [0, 4])
@pytest.mark.parametrize("color", ["RGB8", "SRGB8_ALPHA8", "RGB10_A2", "RGBA16"])
def test_colour_formats(gl, game, scene, color, samples):
    check_format(gl, game, scene, 0.25 if samples else 0.05, color=color, samples=samples)


def test_a_game_that_lets_gl_encode_srgb(gl, game, scene):
    game.canvas = Framebuffer(game.width, game.height, "SRGB8_ALPHA8")
    expected = game.frame(scene)
    game.frame()
    gl.glEnable(gl.GL_FRAMEBUFFER_SRGB)
    with game.canvas:
        scene.draw(game.view, game.projection)
    gl.glDisable(gl.GL_FRAMEBUFFER_SRGB)
    assert np.array_equal(game.canvas.read()[..., :3], expected)


@pytest.mark.parametrize(("color", "samples"), [("RGBA16F", 0), ("RGBA16F", 4), ("RGBA32F", 0), ("R11F_G11F_B10F", 0)])
def test_float_targets_get_linear_light_and_keep_their_own(game, color, samples):
    game.canvas, game.sky = Framebuffer(game.width, game.height, color, samples=samples), (6, 0.25, 0.5, 1)
    scene = playing(fx.Effect([fx.Fireball(radius=0.6), fx.Light(), fx.Shockwave(radius=1)]), age=0.1)
    picture, plain = game.frame(scene), game.frame()
    assert picture[game.pixel(CENTER)][0] > 1.5 * 255
    assert tuple(picture[0, -1]) == tuple(plain[0, -1])
    assert picture[0, -1, 0] == 6 * 255


@every_component
@pytest.mark.parametrize("samples", [0, 4])
def test_a_wall_hides_it_entirely(game, effect, samples):
    game.canvas = Framebuffer(game.width, game.height, depth="DEPTH24_STENCIL8", samples=samples)
    game.look((0, 1, 25), CENTER)
    scene = playing(effect)
    assert game.change(scene).any()
    game.box((0, 1, 24), (3, 3, 0.1))
    assert not game.change(scene).any()


def test_without_a_depth_buffer_nothing_is_hidden(game, scene):
    game.boxes = []
    expected, plain = game.frame(scene), game.frame()
    game.box((0, 0, 4), (20, 20, 0.1), game.sky[:3])
    game.frame(scene)  # leaves the wall's depth in our copy
    game.canvas = Framebuffer(game.width, game.height, depth=None)
    assert_alike(game.frame(scene), expected, plain, 0.01)


@pytest.mark.parametrize("color", [None, "R32UI"])
def test_a_shadow_map_or_a_buffer_of_ids_is_left_alone(gl, game, scene, color):
    target = Framebuffer(game.width, game.height, color)
    with target:
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
        scene.draw(game.view, game.projection)
    assert (target.read(gl.GL_DEPTH_COMPONENT) == 1).all()


def test_only_the_first_colour_attachment_is_written(gl, game, scene):
    expected, plain = game.frame(scene), game.frame()
    game.canvas = Framebuffer(game.width, game.height, second_color="RGBA8")
    game.frame()
    with game.canvas:
        gl.glClearBufferfv(gl.GL_COLOR, 1, (ctypes.c_float * 4)(1, 0, 1, 0))
        gl.glReadBuffer(gl.GL_COLOR_ATTACHMENT1)
        scene.draw(game.view, game.projection)
        assert (read_pixels(game.width, game.height) == (255, 0, 255, 0)).all()
        gl.glReadBuffer(gl.GL_COLOR_ATTACHMENT0)
    assert_alike(game.canvas.read()[..., :3], expected, plain, 0.01)


def split_screen(gl, game, scene, viewport, scissor=None):
    target = Framebuffer(200, 150)
    target.clear(game.sky)
    with target:
        gl.glViewport(*viewport)
        game.draw_world()
        plain = read_pixels(200, 150)
        if scissor:
            gl.glEnable(gl.GL_SCISSOR_TEST)
            gl.glScissor(*scissor)
        scene.draw(game.view, game.projection)
        gl.glDisable(gl.GL_SCISSOR_TEST)
    return target.read()[..., :3], plain[..., :3]


@pytest.mark.parametrize(("x", "y"), [(37, 21), (-30, -9), (131, 101)])
def test_a_viewport_anywhere_holds_the_same_picture(gl, game, scene, x, y):
    expected = game.frame(scene)
    picture, plain = (
        np.pad(side, ((50, 50), (50, 50), (0, 0))) for side in split_screen(gl, game, scene, (x, y, 96, 72))
    )
    inside = np.s_[200 - y - 72 : 200 - y, 50 + x : 50 + x + 96]
    on_target = plain[inside].any(axis=2)
    assert_alike(picture[inside][on_target], expected[on_target], plain[inside][on_target], 0.1)
    picture[inside] = plain[inside]
    assert np.array_equal(picture, plain)


def test_a_scissor_cuts_the_picture_and_changes_nothing_else(gl, game, scene):
    whole, expected = split_screen(gl, game, scene, (37, 21, 96, 72))
    inside = np.s_[150 - 61 : 150 - 10, 75:160]
    assert (expected[inside] != whole[inside]).any()
    expected[inside] = whole[inside]
    assert np.array_equal(split_screen(gl, game, scene, (37, 21, 96, 72), (75, 10, 85, 51))[0], expected)


@pytest.mark.parametrize("quality", ["low", "medium", "high", "ultra"])
def test_resizing_in_mid_effect(gl, game, scene, quality):
    scene.quality = quality
    expected, plain = game.frame(scene), game.frame()
    other_eye = (0.4, 2.1, 6)
    for size in [(1, 1), (2, 3), (301, 7), (5, 233), (97, 71)]:
        other = level(*size)
        other.canvas = Framebuffer(*size, "RGBA32F")
        assert other.change(playing(fx.Fireball(radius=50), other_eye)).any()
        other.frame(scene)
        assert np.isfinite(other.canvas.read()).all()
    for minimised in [(0, 0, 0, 0), (0, 0, 96, 0)]:
        assert np.array_equal(*split_screen(gl, game, scene, minimised))
    assert_alike(game.frame(scene), expected, plain, 0.005)


def test_twice_the_pixels_give_the_same_picture(gl, scene):
    small, large = level(160, 120), level(320, 240)
    change = (large.frame(scene) - large.frame()).reshape(30, 8, 40, 8, 3).mean(axis=(1, 3))
    expected = (small.frame(scene) - small.frame()).reshape(30, 4, 40, 4, 3).mean(axis=(1, 3))
    assert_alike(change, expected, 0, 0.3)


@every_effect
def test_a_transparent_target_composites_over_any_background(game, effect):
    scene, game.boxes, game.sky = playing(effect), [], (0, 0, 0, 0)
    game.frame(scene)
    layer = game.canvas.read().astype(int)
    assert (layer[..., :3].max(axis=2) <= layer[..., 3] + 1).all()
    for background in [(1, 1, 1), (0, 0.6, 0.2)]:
        game.sky = (*background, 1)
        assert np.abs(layer[..., :3] + (255 - layer[..., 3:]) * np.array(background) - game.frame(scene)).max() <= 5


def test_two_scenes_share_a_frame(gl, game):
    game.boxes = []
    left = playing(fx.Fireball(radius=0.5, gradient=["#00ff00", "#00ff00"]), (-2, 1, 0))
    right = playing(fx.Fireball(radius=0.5, gradient=["#0000ff", "#0000ff"]), (2, 1, 0))
    game.frame(left)
    with game.canvas:
        right.draw(game.view, game.projection)
    picture = game.canvas.read()[..., :3]
    assert [picture[game.pixel((x, 1, 0))].argmax() for x in (-2, 2)] == [1, 2]


def test_one_scene_in_two_windows_with_their_own_matrices(gl, window, game):
    effect = fx.Effect([fx.Fireball(), fx.Light()])
    expected, plain = game.frame(playing(effect)), game.frame()
    with own_window(96, 72) as second:
        scene, own_game = fx.Scene(second), level()
        scene.spawn(effect, CENTER, seed=3)
        scene.update(0.2)
        for _ in range(2):
            second.switch_to()
            second.view, second.projection = game.view, game.projection
            gl.glViewport(0, 0, 96, 72)
            gl.glClearColor(*game.sky)
            second.clear()
            own_game.draw_world()
            own_plain = read_pixels(96, 72)
            scene.draw()
            assert_alike((read_pixels(96, 72) - own_plain)[..., :3] + plain, expected, plain)
            with pytest.raises(fx.PyrofxError, match="switch_to"):
                game.canvas.read()
            window.switch_to()
            assert_alike(game.frame(scene), expected, plain, 0.02)
    assert_alike(game.frame(scene), expected, plain, 0.02)


@pytest.mark.parametrize("flat", [False, True], ids=["perspective", "orthographic"])
def test_pick_finds_the_games_surfaces_and_our_models(gl, game, flat):
    if flat:
        game.projection = Mat4.orthogonal_projection(-4, 4, -3, 3, 0.1, 20)
    scene = playing(COMPONENTS["Model"], (-1, 1, 0))
    game.frame(scene)
    for point, normal in [((2.5, 0, 0), (0, 1, 0)), ((0.9, 0.6, 2.35), (0, 0, 1)), ((-1, 1, 0.5), (0, 0, 1))]:
        row, column = game.pixel(point)
        with game.canvas:
            hit = scene.pick(column, game.height - 1 - row)
        assert game.pixel(hit.position) == (row, column)
        assert np.dot(np.subtract(hit.position, point), normal) == pytest.approx(0, abs=0.01)
        assert tuple(hit.normal) == pytest.approx(normal, abs=0.03)
    with game.canvas:
        assert [scene.pick(*pixel) for pixel in [(95, 71), (-1, 5), (96, 5), (1e12, 5)]] == [None] * 4


def test_pick_needs_no_effect_and_sees_through_fire(gl, game, scene):
    game.frame(scene)
    with game.canvas:
        behind_fire = playing(fx.Fireball()).pick(48, 36, game.view, game.projection)
        assert fx.Scene().pick(48, 36, game.view, game.projection) == behind_fire
    assert behind_fire.position.z == pytest.approx(-2.05, abs=0.01)
