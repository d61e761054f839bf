"""What the game's framebuffer holds, and copies of it that shaders can read."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from pyrofx_scene.gpu.bindings import gl, integer, queried
from pyrofx_scene.gpu.game_state import Surface
from pyrofx_scene.gpu.pen import Pen

# Only a blit into the very same format works everywhere. The keys are bits of red and alpha, and whether it is float.
_COLOR_FORMATS = {
    (8, 0, False): "RGB8",
    (10, 2, False): "RGB10_A2",
    (16, 16, False): "RGBA16",
    (11, 0, True): "R11F_G11F_B10F",
    (16, 0, True): "RGB16F",
    (16, 16, True): "RGBA16F",
    (32, 0, True): "RGB32F",
    (32, 32, True): "RGBA32F",
}
_WINDOW_COLORS = {
    **dict.fromkeys((gl.GL_BACK, gl.GL_FRONT_AND_BACK), gl.GL_BACK_LEFT),
    **dict.fromkeys((gl.GL_FRONT, gl.GL_LEFT), gl.GL_FRONT_LEFT),
}
_WINDOW_DEPTHS = (gl.GL_DEPTH, gl.GL_STENCIL)
_OBJECT_TYPE, _NUMBERS, _ENCODING, _RED, _ALPHA, _DEPTH, _STENCIL = (
    getattr(gl, f"GL_FRAMEBUFFER_ATTACHMENT_{name}")
    for name in "OBJECT_TYPE COMPONENT_TYPE COLOR_ENCODING RED_SIZE ALPHA_SIZE DEPTH_SIZE STENCIL_SIZE".split()  # noqa: SIM905
)


class Host(NamedTuple):
    """The formats of the game's framebuffer."""

    has_color: bool
    color_format: str
    srgb: bool
    linear: bool
    """True of float targets, which take light as it is and are tone-mapped by the game."""
    depth_format: str | None


def inspect_host(surface: Surface) -> Host:
    """Ask the game's framebuffer, while it is still bound. A game may change its attachments at any time."""
    buffer = surface.draw_buffer
    depth, stencil = (gl.GL_DEPTH_ATTACHMENT, gl.GL_STENCIL_ATTACHMENT) if surface.framebuffer else _WINDOW_DEPTHS
    return _host(
        _attachment(_WINDOW_COLORS.get(buffer, buffer), _NUMBERS, _ENCODING, _RED, _ALPHA) if buffer else (),
        _attachment(depth, _NUMBERS, _DEPTH, _STENCIL),
        _attachment(stencil, _STENCIL),
    )


def copy_depth(pen: Pen, region: Sequence[int]) -> None:
    """Copy a viewport-relative region of the game's depth to the same place in the target begun."""
    surface = pen.gpu.surface
    pen.call(gl.glBindFramebuffer, gl.GL_READ_FRAMEBUFFER, surface.framebuffer)
    pen.call(_blit, gl.GL_DEPTH_BUFFER_BIT, *surface.viewport[:2], *region)


def copy_color(pen: Pen, region: Sequence[int]) -> None:
    """Copy a viewport-relative region of the game's picture to the same place in the target begun."""
    surface = pen.gpu.surface
    source = gl.GL_BACK if surface.draw_buffer == gl.GL_FRONT_AND_BACK else surface.draw_buffer
    pen.call(gl.glBindFramebuffer, gl.GL_READ_FRAMEBUFFER, surface.framebuffer)
    pen.call(_blit_color, source, *surface.viewport[:2], *region)


def _attachment(point: int, *names: int) -> tuple[int, ...]:
    """Empty if nothing is attached, when any other question would be an error."""
    ask, target = gl.glGetFramebufferAttachmentParameteriv, gl.GL_DRAW_FRAMEBUFFER
    if not queried(ask, target, point, _OBJECT_TYPE):
        return ()
    return tuple([queried(ask, target, point, name) for name in names])


@cache
def _host(color: tuple[int, ...], depth: tuple[int, ...], stencil: tuple[int, ...]) -> Host:
    numbers, encoding, red_bits, alpha_bits = color or (0, 0, 0, 0)
    linear = numbers == gl.GL_FLOAT
    srgb = encoding == gl.GL_SRGB and not linear
    color_format = "SRGB8_ALPHA8" if srgb else _COLOR_FORMATS.get((red_bits, alpha_bits, linear), "RGBA8")
    has_color = bool(color) and numbers not in (gl.GL_INT, gl.GL_UNSIGNED_INT)  # such as a buffer of object ids
    numbers, bits, stencil_bits = depth or (0, 0, 0)
    size = f"{bits}F" if numbers == gl.GL_FLOAT else str(bits)
    packed = (stencil_bits or any(stencil)) and size in ("24", "32F")
    depth_format = f"DEPTH{size}_STENCIL8" if packed else f"DEPTH_COMPONENT{size}"
    return Host(has_color, color_format, srgb, linear, depth_format if bits else None)


def _blit_color(source: int, *place: int) -> None:
    theirs = integer(gl.GL_READ_BUFFER)
    if theirs != source:
        gl.glReadBuffer(source)
    _blit(gl.GL_COLOR_BUFFER_BIT, *place)
    if theirs != source:
        gl.glReadBuffer(theirs)


def _blit(what: int, origin_x: int, origin_y: int, x: int, y: int, width: int, height: int) -> None:
    left, bottom = origin_x + x, origin_y + y
    gl.glBlitFramebuffer(left, bottom, left + width, bottom + height, x, y, x + width, y + height, what, gl.GL_NEAREST)
