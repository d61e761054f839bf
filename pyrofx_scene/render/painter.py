"""Connects one scene to whichever GL context is current."""

import math

import numpy as np

from pyrofx_scene.checks import Vector
from pyrofx_scene.gpu.game_state import Surface
from pyrofx_scene.gpu.guest import Guest
from pyrofx_scene.gpu.host import inspect_host
from pyrofx_scene.gpu.rect import Rect
from pyrofx_scene.gpu.resources import PerContext
from pyrofx_scene.graph.graph import Graph
from pyrofx_scene.render.camera import Camera, Lens
from pyrofx_scene.render.draw_list import NOTHING, collect, every_batch
from pyrofx_scene.render.easel import Easel
from pyrofx_scene.render.environment import QUALITIES, Environment
from pyrofx_scene.render.picking import surface_at

# Its depths are not reversed, since some drivers compile a shader again for each depth test.
_USUAL_CAMERA = Camera(np.eye(4), np.diag([1, 1, -1, 1]))


class Painter:
    """Dropping it frees the scene's GL objects, and the shared ones too once no other scene needs them."""

    def __init__(self, graph: Graph, world: Environment) -> None:
        self._graph, self._world = graph, world
        self._easels: PerContext[Easel] = PerContext()

    def draw(self, camera: Camera) -> None:
        """Draw what the camera sees into the bound framebuffer."""
        gpu = Guest()
        if gpu.surface.writable.empty:
            return
        lens = _lens(gpu.surface, camera)
        if (listed := collect(self._graph, lens, self._world)) and (host := inspect_host(gpu.surface)).has_color:
            with gpu:
                easel = self._easels.get(gpu, self._new_easel)
                easel.draw(gpu, easel.pipeline.lay_out(gpu, host, lens, listed.divisor), lens, listed)

    def rehearse(self) -> None:
        """Run every program and build every known shape, on one dead instance, leaving the picture alone."""
        gpu, quality = Guest(), QUALITIES[self._world.quality]
        gpu.surface = gpu.surface._replace(viewport=gpu.surface.viewport.holding(Rect(0, 0, 1, 1)))
        lens, host = _lens(gpu.surface, _USUAL_CAMERA), inspect_host(gpu.surface)
        divisors = sorted({*quality.divisors, quality.coarsest})
        with gpu:
            easel = self._easels.get(gpu, self._new_easel)
            easel.pipeline.start_compiling(gpu, host, divisors)
            for divisor in divisors:
                layout = easel.pipeline.lay_out(gpu, host, lens, divisor)
                easel.rehearse(gpu, layout, lens, every_batch(self._graph.parts))

    def pick(self, camera: Camera, x: float, y: float, window_pixel_ratio: float) -> tuple[Vector, Vector] | None:
        """The world position and normal under a pixel."""
        gpu = Guest()
        left, bottom, width, height = gpu.surface.viewport
        ratio = 1.0 if gpu.surface.framebuffer else window_pixel_ratio
        column, row = math.floor(x * ratio) - left, math.floor(y * ratio) - bottom
        if not (0 <= column < width and 0 <= row < height):
            return None
        lens = _lens(gpu.surface, camera)
        listed, host = collect(self._graph, lens, self._world) or NOTHING, inspect_host(gpu.surface)
        around = Rect(column - 1, row - 1, 3, 3) & Rect(0, 0, width, height)
        with gpu:
            easel = self._easels.get(gpu, self._new_easel)
            depths = easel.depths(gpu, easel.pipeline.lay_out(gpu, host, lens, listed.divisor), lens, listed, around)
        return surface_at(lens, column, row, around, depths)

    def _new_easel(self, gpu: Guest) -> Easel:
        return Easel(gpu, self._graph.parts, self._world)


def _lens(surface: Surface, camera: Camera) -> Lens:
    return Lens(camera, surface.viewport[2:], surface.window_depth, flipped=surface.flipped)
