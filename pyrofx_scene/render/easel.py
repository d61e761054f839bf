"""One scene's share of one GL context: its parts, and the frames that it has recorded."""

from collections.abc import Collection, Hashable
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from pyrofx_scene.gpu.guest import Guest
from pyrofx_scene.gpu.pen import Pen
from pyrofx_scene.gpu.recording import Inputs, Recording, variables
from pyrofx_scene.gpu.rect import Rect
from pyrofx_scene.graph.parts import PartTable
from pyrofx_scene.render import registry
from pyrofx_scene.render.camera import Lens
from pyrofx_scene.render.draw_list import DrawList, batch_of
from pyrofx_scene.render.environment import Environment
from pyrofx_scene.render.frame import Layout, Regions, frame_uniforms, grids_of, regions_of
from pyrofx_scene.render.part_store import PartStore
from pyrofx_scene.render.pipeline import Frame, Pipeline
from pyrofx_scene.render.registry import Stage
from pyrofx_scene.render.schedule import Schedule

# Each is some tens of kilobytes.
_MOST_RECORDINGS = 64
_pipelines: WeakValueDictionary[Any, Pipeline] = WeakValueDictionary()


class _Recorded(NamedTuple):
    work: Schedule
    """It keeps alive the shapes that the recording draws."""
    recording: Recording


class Easel:
    """Frames with the same layout and the same kinds of batch make the same GL calls, and share a recording."""

    def __init__(self, gpu: Guest, parts: PartTable, world: Environment) -> None:
        self.pipeline = _pipelines[gpu.context] = _pipelines.get(gpu.context) or Pipeline(gpu)
        self._parts, self._world, self._store = parts, world, PartStore(gpu)
        self._recorded: dict[Hashable, _Recorded] = {}

    def draw(self, gpu: Guest, layout: Layout, lens: Lens, listed: DrawList) -> None:
        """Draw a frame."""
        self._sync(gpu)
        key = layout, listed.batches, registry.edition
        if (recorded := self._recorded.pop(key, None)) is None:
            recorded = self._record(gpu, layout, listed, self._schedule(gpu, listed))
            if len(self._recorded) >= _MOST_RECORDINGS:
                del self._recorded[next(iter(self._recorded))]  # the one that has gone unused longest
        self._recorded[key] = recorded
        self._play(layout, lens, listed, recorded, _regions(layout, listed, recorded.work))

    def rehearse(self, gpu: Guest, layout: Layout, lens: Lens, listed: DrawList) -> None:
        """Draw a frame that also runs every other program."""
        self._sync(gpu)
        work = self.pipeline.scheduler.rehearsal(gpu, [batch_of(self._parts, key) for key in listed.batches])
        recorded = self._record(gpu, layout, listed, work, rehearsal=True)
        self._play(layout, lens, listed, recorded, _regions(layout, listed, work))

    def depths(self, gpu: Guest, layout: Layout, lens: Lens, listed: DrawList, region: Rect) -> Any:
        """The stored depths of the game's geometry and our solids, in a viewport-relative region."""
        self._sync(gpu)
        work = self._schedule(gpu, listed)
        regions = _regions(layout, listed, work)._replace(full=region)
        frame = self._frame(gpu, layout, listed, work)
        self.pipeline.draw_solids(frame)
        self._play(layout, lens, listed, _Recorded(work, frame.pen.finish()), regions)
        return self.pipeline.solids(gpu, layout).read(gpu, region, depth=True)

    def _sync(self, gpu: Guest) -> None:
        if self._store.sync(gpu, self._parts):
            self._recorded.clear()

    def _schedule(self, gpu: Guest, listed: DrawList) -> Schedule:
        return self.pipeline.scheduler.schedule(gpu, [batch_of(self._parts, key) for key in listed.batches])

    def _frame(self, gpu: Guest, layout: Layout, listed: DrawList, work: Schedule) -> Frame:
        self.pipeline.library.textures.update(self._store.textures)
        firsts, sizes, host, full, soft, *pyramid = variables(_inputs(listed, _regions(layout, listed, work)))
        grids = grids_of(layout.surface.viewport, layout.divisor)
        return Frame(Pen(gpu), layout, grids, work, Regions(host, full, soft, pyramid), firsts, sizes)

    def _record(
        self, gpu: Guest, layout: Layout, listed: DrawList, work: Schedule, *, rehearsal: bool = False
    ) -> _Recorded:
        frame = self._frame(gpu, layout, listed, work)
        self.pipeline.draw_solids(frame)
        self.pipeline.draw_effects(frame, rehearsal=rehearsal)
        return _Recorded(work, frame.pen.finish())

    def _play(self, layout: Layout, lens: Lens, listed: DrawList, recorded: _Recorded, regions: Regions) -> None:
        pipeline = self.pipeline
        pipeline.uniforms.write(frame_uniforms(layout, regions, lens, self._world, listed.depths, recorded.work))
        pipeline.instances.write(listed.nodes, listed.paths, listed.instances)
        recorded.recording.run(_inputs(listed, regions))


def _regions(layout: Layout, listed: DrawList, stages: Collection[Stage]) -> Regions:
    return regions_of(layout.surface, layout.divisor, listed.bounds, Stage.SOFT in stages)


def _inputs(listed: DrawList, regions: Regions) -> Inputs:
    return listed.firsts, listed.sizes, regions.host, regions.full, regions.soft, *regions.pyramid
