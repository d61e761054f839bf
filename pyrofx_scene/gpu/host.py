"""What the game's framebuffer holds, and copies of it that shaders can read."""

from functools import partial

from pyrofx_scene.gpu.bindings import gl, integer, queried
from pyrofx_scene.gpu.guest import Guest, Rect
from pyrofx_scene.gpu.resources import Target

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
_QUERIES = {
    name: getattr(gl, f"GL_FRAMEBUFFER_ATTACHMENT_{name}")
    for name in "OBJECT_TYPE COMPONENT_TYPE COLOR_ENCODING RED_SIZE ALPHA_SIZE DEPTH_SIZE STENCIL_SIZE".split()  # noqa: SIM905
}


def _attachment(point: int, name: str) -> int:
    return queried(gl.glGetFramebufferAttachmentParameteriv, gl.GL_DRAW_FRAMEBUFFER, point, _QUERIES[name])


class Host:
    """The framebuffer that the game has bound. Make it before drawing into any other."""

    def __init__(self, gpu: Guest) -> None:
        self._gpu = gpu
        self._draw_buffer = integer(gl.GL_DRAW_BUFFER0)
        self.color_format, self.srgb, self.linear = "RGBA8", False, False
        """`linear` is true of float targets, which take light as it is and are tone-mapped by the game."""
        self.depth_format: str | None = None
        color = partial(_attachment, _WINDOW_COLORS.get(self._draw_buffer, self._draw_buffer))
        self.has_color = bool(self._draw_buffer and color("OBJECT_TYPE"))
        if self.has_color:
            alpha_bits, numbers = color("ALPHA_SIZE"), color("COMPONENT_TYPE")
            self.has_color = numbers not in (gl.GL_INT, gl.GL_UNSIGNED_INT)  # such as a buffer of object ids
            self.linear = numbers == gl.GL_FLOAT
            self.srgb = color("COLOR_ENCODING") == gl.GL_SRGB and not self.linear
            self.color_format = _COLOR_FORMATS.get((color("RED_SIZE"), alpha_bits, self.linear), "RGBA8")
            if self.srgb:
                self.color_format = "SRGB8_ALPHA8"
        own = gpu.framebuffer != 0
        depth = partial(_attachment, gl.GL_DEPTH_ATTACHMENT if own else gl.GL_DEPTH)
        stencil = partial(_attachment, gl.GL_STENCIL_ATTACHMENT if own else gl.GL_STENCIL)
        if depth("OBJECT_TYPE") and (bits := depth("DEPTH_SIZE")):
            size = f"{bits}F" if depth("COMPONENT_TYPE") == gl.GL_FLOAT else str(bits)
            packed = depth("STENCIL_SIZE") or (stencil("OBJECT_TYPE") and stencil("STENCIL_SIZE"))
            self.depth_format = (
                f"DEPTH{size}_STENCIL8" if packed and size in ("24", "32F") else f"DEPTH_COMPONENT{size}"
            )

    def copy_depth(self, region: Rect) -> None:
        """Copy a viewport-relative region of depth to the same place in the target begun."""
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._gpu.framebuffer)
        self._blit(region, gl.GL_DEPTH_BUFFER_BIT)

    def copy_color(self, target: Target, region: Rect) -> None:
        """Copy a viewport-relative region of colour to the same place in `target`."""
        target.begin(self._gpu, self._gpu.viewport._replace(x=0, y=0), region)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._gpu.framebuffer)
        read_buffer = integer(gl.GL_READ_BUFFER)
        gl.glReadBuffer(gl.GL_BACK if self._draw_buffer == gl.GL_FRONT_AND_BACK else self._draw_buffer)
        self._blit(region, gl.GL_COLOR_BUFFER_BIT)
        gl.glReadBuffer(read_buffer)

    def _blit(self, region: Rect, what: int) -> None:
        x, y, width, height = region
        left, bottom = x + self._gpu.viewport.x, y + self._gpu.viewport.y
        gl.glBlitFramebuffer(
            left, bottom, left + width, bottom + height, x, y, x + width, y + height, what, gl.GL_NEAREST
        )
