"""Connects one scene to the pipeline of whichever GL context is current."""

import math
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from pyrofx_scene.checks import Vector
from pyrofx_scene.gpu.guest import Guest, Rect
from pyrofx_scene.gpu.host import Host
from pyrofx_scene.gpu.resources import PerContext
from pyrofx_scene.graph.graph import Graph
from pyrofx_scene.render.camera import Camera, Lens
from pyrofx_scene.render.draw_list import NODE_FLOATS, Batch, DrawList, collect
from pyrofx_scene.render.environment import QUALITIES, Environment
from pyrofx_scene.render.frame import Frame
from pyrofx_scene.render.part_store import PartStore
from pyrofx_scene.render.pipeline import Pipeline

_NOTHING = DrawList([], np.array([[0, 0, -1, 0]], np.float32), np.ones((1, NODE_FLOATS), np.float32), (1.0, 2.0), 1)
_pipelines: WeakValueDictionary[Any, Pipeline] = WeakValueDictionary()


def _resources(gpu: Guest) -> tuple[Pipeline, PartStore]:
    pipeline = _pipelines[gpu.context] = _pipelines.get(gpu.context) or Pipeline(gpu)
    return pipeline, PartStore(gpu)


class Painter:
    """Dropping it frees the scene's GL objects, and the shared ones too once no other scene needs them."""

    def __init__(self, graph: Graph, world: Environment) -> None:
        self._graph, self._world = graph, world
        self._resources: PerContext[tuple[Pipeline, PartStore]] = PerContext()

    def draw(self, camera: Camera) -> None:
        """Draw what the camera sees into the bound framebuffer."""
        gpu = Guest()
        if not (gpu.writable.width and gpu.writable.height):
            return
        lens = _lens(gpu, camera)
        if (listed := collect(self._graph, lens, self._world)) and (host := Host(gpu)).has_color:
            with gpu:
                pipeline = self._pipeline(gpu)
                work = pipeline.scheduler.schedule(gpu, listed.batches)
                frame = Frame(gpu, host, lens, self._world, listed, work)
                pipeline.draw_solids(gpu, frame, listed, work)
                pipeline.draw_effects(gpu, frame, work)

    def rehearse(self) -> None:
        """Run every program and build every known shape, on one dead instance, leaving the picture alone."""
        gpu, parts = Guest(), self._graph.parts
        gpu_size = max(gpu.viewport.width, 1), max(gpu.viewport.height, 1)
        lens = Lens(Camera(np.eye(4), np.eye(4)), gpu_size, gpu.window_depth, flipped=False)
        levels = dict(zip(parts.kind[: parts.count].tolist(), parts.detail_levels.tolist(), strict=False))
        batches = [Batch(parts.kinds[kind], level, 0, 1) for kind in levels for level in range(int(levels[kind]) + 1)]
        host, quality = Host(gpu), QUALITIES[self._world.quality]
        divisors = sorted({*quality.divisors, quality.coarsest})
        with gpu:
            pipeline = self._pipeline(gpu)
            pipeline.start_compiling(gpu, host, divisors)
            work = pipeline.scheduler.rehearsal(gpu, batches)
            for divisor in divisors:
                listed = _NOTHING._replace(divisor=divisor, bounds=(-1, -1, -1, -1))
                frame = Frame(gpu, host, lens, self._world, listed, work)
                pipeline.draw_solids(gpu, frame, listed, work)
                pipeline.draw_effects(gpu, frame, work, rehearsal=True)

    def pick(self, camera: Camera, x: float, y: float, window_pixel_ratio: float) -> tuple[Vector, Vector] | None:
        """The world position and normal under a pixel."""
        gpu = Guest()
        ratio = 1.0 if gpu.framebuffer else window_pixel_ratio
        column, row = math.floor(x * ratio) - gpu.viewport.x, math.floor(y * ratio) - gpu.viewport.y
        if not (0 <= column < gpu.viewport.width and 0 <= row < gpu.viewport.height):
            return None
        lens = _lens(gpu, camera)
        listed, host = collect(self._graph, lens, self._world) or _NOTHING, Host(gpu)
        with gpu:
            pipeline = self._pipeline(gpu)
            work = pipeline.scheduler.schedule(gpu, listed.batches)
            frame = Frame(gpu, host, lens, self._world, listed, work)
            frame.region = around = Rect(column - 1, row - 1, 3, 3) & frame.full
            depths = pipeline.draw_solids(gpu, frame, listed, work).read(gpu, around, depth=True)
        points = {
            (i + around.x - column, j + around.y - row): point
            for (j, i, _), depth in np.ndenumerate(depths)
            if (point := lens.position((i + around.x + 0.5, j + around.y + 0.5), float(depth))) is not None
        }
        if (0, 0) not in points:
            return None
        return tuple((points[0, 0] + lens.eye).tolist()), _normal(lens, points)

    def _pipeline(self, gpu: Guest) -> Pipeline:
        pipeline, store = self._resources.get(gpu, _resources)
        store.sync(gpu, self._graph.parts)
        pipeline.library.textures.update(store.textures)
        return pipeline


def _lens(gpu: Guest, camera: Camera) -> Lens:
    return Lens(camera, (gpu.viewport.width, gpu.viewport.height), gpu.window_depth, flipped=gpu.flipped)


def _normal(lens: Lens, points: dict[tuple[int, int], Any]) -> Vector:
    """From the closer neighbour on each axis, which is the one on the same surface."""
    center = points[0, 0]
    toward_eye = -(center if lens.perspective else np.array(lens.rays[2]))
    tangents = [
        min((points[step] - center for step in steps if step in points), key=np.linalg.norm, default=np.zeros(3))
        for steps in (((1, 0), (-1, 0)), ((0, 1), (0, -1)))
    ]
    normal = np.cross(tangents[0], tangents[1])
    normal = normal * np.sign(normal @ toward_eye) if normal @ toward_eye else toward_eye
    return tuple((normal / np.linalg.norm(normal)).tolist())
