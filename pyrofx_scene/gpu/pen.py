"""Writes drawing down as a `Recording`, leaving out the changes of state that would change nothing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum

from pyrofx_scene.gpu.bindings import gl
from pyrofx_scene.gpu.commands import Command
from pyrofx_scene.gpu.game_state import UNIFORM_BINDING, switch, switch_blending
from pyrofx_scene.gpu.guest import Guest
from pyrofx_scene.gpu.recording import Recording
from pyrofx_scene.gpu.rect import Rect
from pyrofx_scene.gpu.texture_units import TextureUnits


class Blend(Enum):
    """How a fragment meets its target: the destination factor, and the equations for colour and alpha."""

    REPLACE = None
    OVER = (gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_FUNC_ADD, gl.GL_FUNC_ADD)
    ADD = (gl.GL_ONE, gl.GL_FUNC_ADD, gl.GL_FUNC_ADD)
    MAX = (gl.GL_ONE, gl.GL_MAX, gl.GL_MAX)
    ADD_COLOR_MIN_ALPHA = (gl.GL_ONE, gl.GL_FUNC_ADD, gl.GL_MIN)


class Pen:
    """Nothing is drawn until what `finish` returns is run, in a visit with the same `surface`."""

    def __init__(self, gpu: Guest) -> None:
        self.gpu = gpu
        self._commands: list[Command] = []
        self._last: dict[int, tuple[int, ...]] = {}
        self._switches = {gl.GL_CULL_FACE: False}
        self._blending: dict[int, bool] = {}
        self._first_textures: dict[tuple[int, int], int] = {}
        self._textures: dict[tuple[int, int], int] = {}
        self._region: Sequence[int] | None = None
        self._masked = False

    def finish(self) -> Recording:
        """All that was drawn. It ends in the state that a `Guest` starts from."""
        self.cull_back_faces(False)
        self._mask_extras(False)
        return Recording(self._commands, TextureUnits(self._first_textures))

    def call(self, function: Callable[..., object], *arguments: object) -> None:
        """Call a function. Any argument may be a `Variable`."""
        self._commands.append((function, arguments))

    def set(self, function: Callable[..., object], *values: int) -> None:
        """Call a function that sets some state, unless it was last given the same. The values are not variables."""
        if self._last.get(id(function)) != values:
            self._last[id(function)] = values
            self.call(function, *values)

    def bind(self, unit: int, kind: int, texture: int) -> None:
        """Put a texture on a unit."""
        place = unit, kind
        if place not in self._textures:
            self._first_textures[place] = texture
        elif self._textures[place] != texture:
            self.set(gl.glActiveTexture, gl.GL_TEXTURE0 + unit)
            self.call(gl.glBindTexture, kind, texture)
        self._textures[place] = texture

    def bind_uniforms(self, buffer: int) -> None:
        """Feed the one uniform block of our shaders."""
        self.set(gl.glBindBufferBase, gl.GL_UNIFORM_BUFFER, UNIFORM_BINDING, buffer)

    def into(self, framebuffer: int, viewport: Rect, region: Sequence[int], blend: Blend, buffers: int = 1) -> None:
        """Draw into a framebuffer with this many colour buffers, within `region`."""
        self.set(gl.glBindFramebuffer, gl.GL_DRAW_FRAMEBUFFER, framebuffer)
        self.set(gl.glViewport, *viewport)
        if region is not self._region:  # equal variables may differ in the next frame
            self._region = region
            self.call(gl.glScissor, *region)
        self._mask_extras(framebuffer == self.gpu.surface.framebuffer)
        recipe = blend.value
        for index in range(buffers):
            if self._blending.get(index) != bool(recipe):
                self._blending[index] = bool(recipe)
                self._commands.append(switch_blending(index, bool(recipe)))
        if recipe:
            self.set(gl.glBlendFunc, gl.GL_ONE, recipe[0])
            self.set(gl.glBlendEquationSeparate, *recipe[1:])

    def into_host(self, blend: Blend = Blend.REPLACE, region: Sequence[int] | None = None) -> None:
        """Draw into the game's framebuffer and viewport. `region` is a part of what is writable there."""
        surface = self.gpu.surface
        self.into(surface.framebuffer, surface.viewport, region or surface.writable, blend)

    def cull_back_faces(self, on: bool) -> None:
        """Skip triangles that face away."""
        self._switch(gl.GL_CULL_FACE, on)

    def set_winding(self, *, mirrored: bool) -> None:
        """Say which triangles face the camera."""
        self.set(gl.glFrontFace, gl.GL_CW if mirrored else gl.GL_CCW)

    @contextmanager
    def depth_tested(self, *, reversed_depth: bool, write: bool = True) -> Iterator[None]:
        """Test depth, and clip at the near and far planes, as the game's geometry does."""
        self._switch(gl.GL_DEPTH_TEST, True)
        self._switch(gl.GL_DEPTH_CLAMP, False)
        self.set(gl.glDepthFunc, gl.GL_GEQUAL if reversed_depth else gl.GL_LEQUAL)
        if not write:
            self.call(gl.glDepthMask, False)
        yield
        if not write:
            self.call(gl.glDepthMask, True)
        self._switch(gl.GL_DEPTH_TEST, False)
        self._switch(gl.GL_DEPTH_CLAMP, True)

    def _switch(self, name: int, on: bool) -> None:
        if self._switches.get(name) != on:
            self._switches[name] = on
            self._commands.append(switch(name, on))

    def _mask_extras(self, masked: bool) -> None:
        if masked != self._masked:
            self._masked = masked
            for index in self.gpu.surface.extra_buffers:
                self.call(gl.glColorMaski, index, *[not masked] * 4)
