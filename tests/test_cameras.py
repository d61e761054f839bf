"""Every effect looks the same through any camera that sees the same thing."""

import numpy as np
import pyrr
import pytest
from hosts import AGE, CENTER, Framebuffer, assert_alike, every_component, every_effect, frame, level, medley, playing
from pyglet.math import Mat4, Vec3

import pyrofx_scene as fx


@pytest.fixture
def game(gl):
    return level()


def array(matrix):
    return np.reshape(matrix, (4, 4)).astype(float)


def broad(picture):
    return picture.reshape(3, 24, 4, 24, 3).sum(axis=(1, 3))


def with_depth(projection, slope, constant):
    """The projection with another mapping of depth: clip z is `slope * z + constant`."""
    return projection._replace(k=slope, o=constant)


@every_effect
def test_far_origins_extreme_scales_and_z_up(game, effect):
    expected, plain, view = game.frame(playing(effect)), game.frame(), array(game.view)

    far = np.array([3e9, -2e8, 7e9])
    scene = playing(effect, far + CENTER)
    scene.ground = far[1]
    assert_alike(frame(game, scene, array(Mat4.from_translation(Vec3(*-far))) @ view), expected, plain, 0.02)

    for scale in (1e-5, 1e7):
        scaled = view.copy()
        scaled[3, :3] *= scale
        projection = game.projection._replace(o=game.projection.o * scale)
        scene = playing(effect, np.multiply(CENTER, scale), scale=scale)
        assert_alike(frame(game, scene, scaled, projection), expected, plain, 0.02)

    z_to_y = np.array([[1, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])
    stood_up = (1, 0, 0, 1) if isinstance(effect, fx.Shatter) else None  # a mesh keeps its own axes
    scene = playing(effect, (0, 0, 1), up=(0, 0, 1), rotation=stood_up)
    # Some noise follows the world's axes, so only the broad shapes must agree.
    assert_alike(*map(broad, (frame(game, scene, z_to_y @ view), expected, plain)), 0.35)


@every_component
def test_infinite_and_reversed_depth(gl, game, effect):
    scene, usual = playing(effect), game.projection
    expected, plain = game.frame(scene), game.frame()
    game.canvas = Framebuffer(game.width, game.height, depth="DEPTH_COMPONENT32F")
    infinite, reversed_ = with_depth(usual, -1, -0.2), with_depth(usual, -usual.k, -usual.o)
    try:
        for projection, far, depth_range, clipping in [
            (infinite, 1, (0, 1), gl.GL_NEGATIVE_ONE_TO_ONE),
            (usual, 1, (0.25, 0.75), gl.GL_NEGATIVE_ONE_TO_ONE),
            (usual, 0, (1, 0), gl.GL_NEGATIVE_ONE_TO_ONE),
            (reversed_, 0, (0, 1), gl.GL_NEGATIVE_ONE_TO_ONE),
            (with_depth(usual, 0, 0.1), 0, (0, 1), gl.GL_ZERO_TO_ONE),
        ]:
            game.projection, game.canvas.far = projection, far
            gl.glDepthFunc(gl.GL_LESS if far else gl.GL_GREATER)
            gl.glDepthRange(*depth_range)
            gl.glClipControl(gl.GL_LOWER_LEFT, clipping)
            assert_alike(game.frame(scene), expected, plain)
    finally:
        gl.glDepthFunc(gl.GL_LESS)
        gl.glDepthRange(0, 1)
        gl.glClipControl(gl.GL_LOWER_LEFT, gl.GL_NEGATIVE_ONE_TO_ONE)


@every_component
def test_mirrored_and_upside_down_pictures(gl, game, effect):
    scene, usual = playing(effect), game.projection
    expected, plain = game.frame(scene), game.frame()
    game.projection = usual._replace(a=-usual.a)
    assert_alike(game.frame(scene)[:, ::-1], expected, plain, 0.25)
    game.projection = usual
    gl.glClipControl(gl.GL_UPPER_LEFT, gl.GL_NEGATIVE_ONE_TO_ONE)
    try:
        assert_alike(game.frame(scene)[::-1], expected, plain, 0.25)
    finally:
        gl.glClipControl(gl.GL_LOWER_LEFT, gl.GL_NEGATIVE_ONE_TO_ONE)


@every_effect
def test_an_off_centre_projection_shifts_the_picture(game, effect):
    scene = playing(effect)
    expected, plain = game.frame(scene), game.frame()
    right, up = 24, 12
    game.projection = game.projection._replace(i=-2 * right / game.width, j=-2 * up / game.height)
    shifted, shared = game.frame(scene)[4 : -up - 4, right + 4 : -4], np.s_[up + 4 : -4, 4 : -right - 4]
    assert_alike(shifted, expected[shared], plain[shared], 0.2)


@every_effect
def test_orthographic_looks_like_a_long_lens(game, effect):
    scene, distance, half = playing(effect), 300, 3
    game.canvas = Framebuffer(game.width, game.height, depth="DEPTH_COMPONENT32F")
    game.look(Vec3(*CENTER) + Vec3(0.1, 0.4, 1).normalize() * distance, CENTER)
    fov = np.degrees(2 * np.arctan(half / distance))
    game.projection = Mat4.perspective_projection(4 / 3, distance - 20, distance + 20, fov)
    expected, plain = game.frame(scene), game.frame()
    game.projection = Mat4.orthogonal_projection(-4, 4, -half, half, distance - 20, distance + 20)
    assert_alike(game.frame(scene) - game.frame() + plain, expected, plain, 0.3)


@every_effect
def test_a_2d_game_in_pixel_units(gl, effect):
    """pyglet's default projection, whose camera sits in the middle of its depth range."""
    game = level()
    game.boxes, game.view = [((0, 0, -1), (9, 9, 0.1), (0.4, 0.4, 0.4), True)], Mat4()
    game.projection = Mat4.orthogonal_projection(-4, 4, -1, 5, -30, 30)
    expected, plain = game.frame(playing(effect)), game.frame()
    scene = playing(effect, (48, 24, 0), scale=12)
    scene.ground = 12
    game.projection = Mat4.orthogonal_projection(-4, 4, -1, 5, -8192 / 12, 8192 / 12)
    picture = frame(game, scene, Mat4(), Mat4.orthogonal_projection(0, 96, 0, 72, -8192, 8192))
    assert_alike(picture, expected, plain, 0.1)


def test_a_tilted_near_plane_as_in_a_mirror(game):
    scene = medley()
    expected, plain = game.frame(scene), game.frame()
    game.projection = game.projection._replace(c=0.004, g=-0.003, k=-1.0)
    assert_alike(game.frame(scene) - game.frame() + plain, expected, plain)


def test_matrices_of_any_library_give_the_same_picture(game):
    scene = medley()
    expected, plain = game.frame(scene), game.frame()
    for convert in (list, array, lambda matrix: array(matrix).tolist(), lambda matrix: np.array(matrix, np.float32)):
        assert_alike(frame(game, scene, convert(game.view), convert(game.projection)), expected, plain, 0.002)
    view = pyrr.Matrix44.look_at((0.4, 2.1, 6.0), np.array(CENTER, float), (0.0, 1.0, 0.0))
    projection = pyrr.Matrix44.perspective_projection(50, 4 / 3, 0.1, 200)
    assert_alike(frame(game, scene, view, projection), expected, plain, 0.002)
    assert_alike(frame(game, scene, Mat4(), game.projection @ game.view), expected, plain, 0.002)
    inverted = np.linalg.inv(np.linalg.inv(array(game.view)))
    assert_alike(frame(game, scene, inverted), expected, plain, 0.002)


def test_drawing_for_one_camera_changes_nothing_for_another(game):
    scene, other = medley(), level(50, 130)
    other.look((3, 9, -2))
    expected = game.frame(scene)
    other.frame(scene), other.frame(playing(fx.Fireball(radius=2)))
    assert np.abs(game.frame(scene) - expected).max() <= 2
    assert {node.age for node in scene.children} == {AGE}


def test_the_orbit_camera_circles_and_zooms():
    camera = fx.OrbitCamera((1, 2, 3), distance=10, pitch=0)
    assert camera.position == (1, 2, 13)
    camera.on_mouse_drag(0, 0, -300, 0, 1, 0)
    camera.on_mouse_scroll(0, 0, 0, 1)
    assert camera.position == pytest.approx((10, 2, 3))
    camera.on_mouse_drag(0, 0, 0, -9999, 1, 0)
    assert np.array([1, 2, 3, 1]) @ array(camera.view) == pytest.approx((0, 0, -9, 1), abs=1e-5)
