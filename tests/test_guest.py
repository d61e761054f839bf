"""Whatever GL state a game leaves set, effects look the same and the game gets that state back."""

import ctypes
import gc
import itertools

import numpy as np
import pyglet
import pytest
from hosts import Framebuffer, assert_alike, every_effect, level, medley, new, own_window, playing
from pyglet import gl

import pyrofx_scene as fx
from pyrofx_scene.gpu.bindings import gl as unchecked

UNITS = range(48)
TEXTURES = ("2D", "3D", "BUFFER")
BLENDING = ("SRC_RGB", "DST_RGB", "SRC_ALPHA", "DST_ALPHA", "EQUATION_RGB", "EQUATION_ALPHA")


def named(pattern, *names):
    return [getattr(gl, pattern.format(name)) for name in names]


def state():
    """Every name that glGet accepts, found by trying them all, and the state of each unit and index."""
    found, values = {}, (ctypes.c_double * 1024)()
    for name, number in vars(gl).items():
        if name.startswith("GL_") and isinstance(number, int) and 0xB00 < number < 0xFFFF and name != "GL_TIMESTAMP":
            values[:4] = [0] * 4
            unchecked.glGetDoublev(number, values)
            if not unchecked.glGetError():
                found[name] = values[:4]
    assert len(found) > 200
    values = (ctypes.c_int * 4)()
    for unit in UNITS:
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        for name in [gl.GL_SAMPLER_BINDING, *named("GL_TEXTURE_BINDING_{}", *TEXTURES)]:
            gl.glGetIntegerv(name, values)
            found[name, unit] = values[0]
    gl.glActiveTexture(int(found["GL_ACTIVE_TEXTURE"][0]))
    for name, index in [
        *itertools.product([gl.GL_BLEND, gl.GL_COLOR_WRITEMASK, *named("GL_BLEND_{}", *BLENDING)], range(8)),
        *itertools.product(named("GL_UNIFORM_BUFFER_{}", "BINDING", "START", "SIZE"), range(36)),
    ]:
        values[:] = [0] * 4
        gl.glGetIntegeri_v(name, index, values)
        found[name, index] = values[:]
    return found


def assert_state_is(before):
    assert {name: (before[name], value) for name, value in state().items() if value != before[name]} == {}


def make_hostile():
    """Set everything that could spoil a draw, an upload or a read."""
    for switch in named(
        "GL_{}",
        *("BLEND", "CULL_FACE", "DEPTH_TEST", "STENCIL_TEST", "DITHER", "COLOR_LOGIC_OP", "RASTERIZER_DISCARD"),
        *("POLYGON_OFFSET_FILL", "POLYGON_SMOOTH", "PRIMITIVE_RESTART", "FRAMEBUFFER_SRGB", "CLIP_DISTANCE0"),
        *("CLIP_DISTANCE7", "SAMPLE_ALPHA_TO_COVERAGE", "SAMPLE_ALPHA_TO_ONE", "SAMPLE_COVERAGE", "SAMPLE_MASK"),
    ):
        gl.glEnable(switch)
    gl.glDisable(gl.GL_MULTISAMPLE)
    gl.glDisablei(gl.GL_BLEND, 1)
    gl.glBlendFuncSeparate(gl.GL_ZERO, gl.GL_SRC_COLOR, gl.GL_DST_ALPHA, gl.GL_CONSTANT_ALPHA)
    gl.glBlendEquationSeparate(gl.GL_FUNC_REVERSE_SUBTRACT, gl.GL_MIN)
    gl.glBlendFunci(2, gl.GL_ONE, gl.GL_DST_COLOR)
    gl.glBlendEquationi(6, gl.GL_MAX)
    gl.glColorMask(0, 1, 0, 0)
    gl.glColorMaski(2, 1, 0, 0, 1)
    gl.glLogicOp(gl.GL_XOR)
    gl.glCullFace(gl.GL_FRONT_AND_BACK)
    gl.glFrontFace(gl.GL_CW)
    gl.glPolygonMode(gl.GL_FRONT_AND_BACK, gl.GL_LINE)
    gl.glPolygonOffset(50, 1e6)
    gl.glProvokingVertex(gl.GL_FIRST_VERTEX_CONVENTION)
    gl.glPrimitiveRestartIndex(1)
    gl.glDepthFunc(gl.GL_NEVER)
    gl.glDepthMask(False)
    gl.glStencilFunc(gl.GL_NEVER, 1, 0xFF)
    gl.glStencilOp(gl.GL_INVERT, gl.GL_INVERT, gl.GL_INVERT)
    gl.glSampleCoverage(0, False)
    gl.glSampleMaski(0, 0)
    gl.glScissor(1, 2, 3, 4)
    gl.glClearColor(1, 0, 1, 0.5)
    gl.glClearDepth(0.25)
    gl.glVertexAttrib4f(1, 9, 9, 9, 9)
    for way in ("PACK", "UNPACK"):
        for name, value in {"ALIGNMENT": 8, "ROW_LENGTH": 7, "IMAGE_HEIGHT": 3, "SWAP_BYTES": 1}.items():
            gl.glPixelStorei(getattr(gl, f"GL_{way}_{name}"), value)
        for name in named(f"GL_{way}_SKIP_{{}}", "ROWS", "PIXELS", "IMAGES"):
            gl.glPixelStorei(name, 2)
    gl.glBindVertexArray(new(gl.glGenVertexArrays))
    buffer, sampler = new(gl.glGenBuffers), new(gl.glGenSamplers)
    for target in named("GL_{}_BUFFER", "ARRAY", "ELEMENT_ARRAY", "PIXEL_PACK", "PIXEL_UNPACK", "TEXTURE"):
        gl.glBindBuffer(target, buffer)
    gl.glBufferData(gl.GL_ARRAY_BUFFER, 1024, None, gl.GL_STATIC_DRAW)
    for index in range(36):
        gl.glBindBufferRange(gl.GL_UNIFORM_BUFFER, index, buffer, 256, 64)
    gl.glBindBuffer(gl.GL_UNIFORM_BUFFER, new(gl.glGenBuffers))
    gl.glSamplerParameteri(sampler, gl.GL_TEXTURE_COMPARE_MODE, gl.GL_COMPARE_REF_TO_TEXTURE)
    textures = {kind: new(gl.glGenTextures) for kind in named("GL_TEXTURE_{}", *TEXTURES)}
    for unit in UNITS:
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glBindSampler(unit, sampler)
        for kind, texture in textures.items():
            gl.glBindTexture(kind, texture)
    gl.glActiveTexture(gl.GL_TEXTURE5)
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, 0)


@pytest.fixture(autouse=True)
def no_collection():
    """These tests leave GL errors pending, and pyglet's own objects take them when they are collected."""
    gc.disable()
    yield
    gc.enable()


@pytest.fixture
def game(gl):
    return level()


def test_hostile_state_changes_nothing_and_is_given_back(game):
    """In a new context, so that the first uploads and allocations meet that state too."""
    scene = medley()
    expected, plain = game.frame(scene), game.frame()
    with game.canvas:
        hit = scene.pick(20, 10)
    with own_window():
        game = level()
        game.frame()
        with game.canvas:
            make_hostile()
            before = state()
            scene.draw(game.view, game.projection)
            assert scene.pick(20, 10) == hit
            assert_state_is(before)
        assert_alike(game.canvas.read()[..., :3], expected, plain, 0.005)


@pytest.mark.parametrize(
    "screen_pass",
    [fx.FlamePass, fx.RaymarchPass, lambda: fx.ShaderPass("void main() { gl_FragColor = gl_FragCoord / 32.; }")],
    ids=["flame", "raymarch", "shader"],
)
def test_passes_are_guests_too(gl, screen_pass):
    pictures = []
    with own_window():
        for hostile in (False, True):
            canvas, drawn = fx.Canvas(32, 24), screen_pass()
            with canvas:
                if hostile:
                    make_hostile()
                before = state()
                drawn.draw(1.5)
                assert_state_is(before)
            pictures.append(canvas.read())
    assert pictures[0][..., :3].any()
    assert np.array_equal(*pictures)


def test_state_comes_back_after_an_exception_in_any_draw_call(game, monkeypatch):
    expected, calls, failing = game.frame(medley()), itertools.count(), None
    for name in ("glDrawArraysInstanced", "glDrawElementsInstanced"):

        def draw_or_fail(*arguments, draw=getattr(unchecked, name)):  # noqa: B008
            if next(calls) == failing:
                raise KeyboardInterrupt
            draw(*arguments)

        monkeypatch.setattr(unchecked, name, draw_or_fail)
    scene = medley()
    for failing in itertools.count():  # noqa: B007
        calls = itertools.count()
        with game.canvas:
            before = state()
            try:
                scene.draw(game.view, game.projection)
                break
            except KeyboardInterrupt:
                assert_state_is(before)
    assert failing > 15
    failing = None
    assert np.array_equal(game.frame(scene), expected)


def test_warming_up_changes_neither_state_nor_picture(game):
    plain = game.frame()
    with game.canvas:
        before = state()
        fx.Scene().warm_up()
        assert_state_is(before)
    assert np.array_equal(game.canvas.read()[..., :3], plain)


def test_the_games_own_gl_error_is_neither_raised_nor_swallowed(game):
    scene = medley()
    game.frame(scene)
    with game.canvas:
        unchecked.glEnable(0)
        scene.draw(game.view, game.projection)
        assert unchecked.glGetError() == gl.GL_INVALID_ENUM


def test_freeing_a_scene_leaves_the_games_own_gl_error(gl):
    with own_window():
        game, scene = level(), medley()
        game.frame(scene)
        unchecked.glEnable(0)
        scene.delete()
        assert unchecked.glGetError() == gl.GL_INVALID_ENUM


def test_a_hud_drawn_afterwards_is_unchanged(window, game):
    scene = medley()
    panel = pyglet.shapes.Rectangle(0, 20, 64, 24, (20, 90, 40))
    label = pyglet.text.Label("HP 100", 2, 25, font_size=11)
    window.view, window.projection = pyglet.math.Mat4(), pyglet.math.Mat4.orthogonal_projection(0, 96, 0, 72, -9, 9)
    pictures = []
    for drawn in (None, scene):
        game.frame(drawn)
        with game.canvas:
            gl.glDisable(gl.GL_DEPTH_TEST)
            panel.draw(), label.draw()
        pictures.append(game.canvas.read()[..., :3])
    assert len(np.unique(pictures[0][28:52, :64])) > 10
    assert np.array_equal(pictures[0][28:52, :64], pictures[1][28:52, :64])


def test_an_idle_scene_makes_no_gl_call(game, monkeypatch):
    scene = playing(fx.Fireball())
    assert game.change(scene).any()
    scene.add_node()
    scene.update(60)
    plain = game.frame()
    with game.canvas, monkeypatch.context() as patch:
        for name in [name for name in vars(unchecked) if name.startswith("gl")]:
            patch.setattr(unchecked, name, None)
        scene.draw(game.view, game.projection)
    assert np.array_equal(game.canvas.read()[..., :3], plain)


@every_effect
def test_pixels_out_of_its_reach_stay_bit_identical(game, effect):
    """Every level of every channel is in the background, so a round trip through linear light would show."""
    game.canvas = Framebuffer(game.width, game.height)
    game.look((0, 1, 6), (0, 1, 0))
    noise = pyglet.image.ImageData(96, 72, "RGBA", np.random.default_rng(1).bytes(96 * 72 * 4)).get_texture()
    source = pyglet.image.buffer.Framebuffer()
    source.attach_texture(noise)
    game.canvas.clear(game.sky)
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source.id)
    gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, game.canvas.id)
    gl.glBlitFramebuffer(0, 0, 96, 72, 0, 0, 96, 72, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
    before, scene = game.canvas.read(), playing(effect, (-2.5, 1, 0), scale=0.25)
    scene.spawn(effect, (0, 0, 500))
    with game.canvas:
        scene.draw(game.view, game.projection)
    assert np.array_equal(game.canvas.read()[:, 56:], before[:, 56:])
