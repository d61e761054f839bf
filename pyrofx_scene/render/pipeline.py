"""The passes of a frame, in order. docs/architecture.md explains them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pyrofx_scene.gpu.guest import Guest
from pyrofx_scene.gpu.host import Host, copy_color, copy_depth
from pyrofx_scene.gpu.pen import Blend, Pen
from pyrofx_scene.gpu.rect import Rect
from pyrofx_scene.gpu.resources import Buffer, BufferTexture, Target
from pyrofx_scene.render.camera import Lens
from pyrofx_scene.render.frame import Grids, Layout, Regions, grids_of
from pyrofx_scene.render.library import Library
from pyrofx_scene.render.registry import Stage
from pyrofx_scene.render.schedule import Schedule, Scheduler
from pyrofx_scene.render.sources import effect_keys

_EMPTY = (0.0, 0.0, 0.0, 0.0)
# No moments, and no opaque depth yet.
_UNCOVERED = (0.0, 0.0, 0.0, 1e30)
_COMPOSITES = ("PLAIN", "LIGHT", "HAZE")


class Frame(NamedTuple):
    """A frame that is being recorded. The numbers in the last three are variables."""

    pen: Pen
    layout: Layout
    grids: Grids
    work: Schedule
    regions: Regions
    firsts: Sequence[int]
    sizes: Sequence[int]


class Pipeline:
    """The targets of one GL context. All its scenes share them."""

    def __init__(self, gpu: Guest) -> None:
        self.library = Library(gpu)
        self.scheduler = Scheduler(self.library)
        self.uniforms = Buffer(gpu)
        self.instances = self.library.textures["instances"] = BufferTexture(gpu)
        self._targets: dict[tuple[tuple[str, str], ...], Target] = {}
        self._target_samplers = {"bloom"}
        self._full_room = self._soft_room = Rect(0, 0, 0, 0)

    def lay_out(self, gpu: Guest, host: Host, lens: Lens, divisor: int) -> Layout:
        """Make room for a frame. Targets last as long as the room, so a recording is good for as long as its layout."""
        full, soft, *_ = grids_of(gpu.surface.viewport, divisor)
        rooms = self._full_room.holding(full), self._soft_room.holding(soft)
        if rooms != (self._full_room, self._soft_room):
            self._full_room, self._soft_room = rooms
            self._targets.clear()
            for name in self._target_samplers:
                self.library.textures.pop(name, None)
        return Layout(gpu.surface, host, divisor, lens.reversed, lens.mirrored, self._full_room, self._soft_room)

    def start_compiling(self, gpu: Guest, host: Host, divisors: Iterable[int]) -> None:
        """Start on every program that a frame may need."""
        screens = [
            (f"compositor/{name}.frag",) for name in ("normals", "resolve", "bloom_first", "bloom_down", "bloom_up")
        ]
        composites = [_composite(variant, host) for variant in _COMPOSITES]
        self.library.start_compiling(gpu, effect_keys(), [*screens, *map(_reduce_depth, divisors), *composites])

    def solids(self, gpu: Guest, layout: Layout) -> Target:
        """The game's depth, and our opaque geometry."""
        depth_format = layout.host.depth_format or "DEPTH_COMPONENT24"
        return self._target(gpu, layout.full_room, solid_color="RGBA8", full_depth=depth_format)

    def draw_solids(self, frame: Frame) -> None:
        """Start a frame: copy the game's depth, and add our opaque geometry to the copy."""
        pen, layout, grids, work, regions, *_ = frame
        pen.bind_uniforms(self.uniforms.id)
        pen.set_winding(mirrored=layout.mirrored)
        target = self.solids(pen.gpu, layout)
        target.begin(pen, grids.full, regions.full, clear=_EMPTY if Stage.SOLID in work else ())
        if layout.host.depth_format:
            copy_depth(pen, regions.full)
        else:
            target.clear_depth(pen, float(not layout.reversed_depth))
        if Stage.SOLID in work:
            with pen.depth_tested(reversed_depth=layout.reversed_depth):
                self._run(frame, Stage.SOLID)

    def draw_effects(self, frame: Frame, *, rehearsal: bool = False) -> None:
        """Finish the frame that `draw_solids` started."""
        pen, layout, grids, work, regions, *_ = frame
        soft, light, haze, solid = (stage in work for stage in (Stage.SOFT, Stage.LIGHT, Stage.HAZE, Stage.SOLID))
        if soft or light or haze:
            self._begin_soft(frame, Blend.REPLACE, soft_depth="R32F")
            self.library.fill(pen, *_reduce_depth(layout.divisor))
        if light:
            self._begin_soft(frame, Blend.REPLACE, soft_normal="RGB10_A2")
            self.library.fill(pen, "compositor/normals.frag")
            self._begin_soft(frame, Blend.ADD, light_sum="RGBA16F")
            self._run(frame, Stage.LIGHT)
        if haze:
            self._begin_soft(frame, Blend.ADD, haze_sum="RGBA16F")
            self._run(frame, Stage.HAZE)
        if soft:
            self._draw_soft(frame)
        if light or haze:
            self._target(pen.gpu, layout.full_room, host_color=layout.host.color_format).begin(
                pen, grids.full, regions.full
            )
            copy_color(pen, regions.full)
        if soft or light or haze or solid:
            for variant in _COMPOSITES if rehearsal else ["HAZE" if haze else "LIGHT" if light else "PLAIN"]:
                pen.into_host(Blend.OVER if variant == "PLAIN" else Blend.REPLACE, regions.host)
                self.library.fill(pen, *_composite(variant, layout.host), has=(soft, light, solid))
        if Stage.GLASS in work:
            self._draw_glass(frame)
        if Stage.GLOW in work:
            pen.into_host(Blend.OVER, regions.host)
            with pen.depth_tested(reversed_depth=layout.reversed_depth, write=False):
                self._run(frame, Stage.GLOW if solid or Stage.GLASS in work else Stage.BARE_GLOW)
                if rehearsal:
                    self._run(frame, Stage.BARE_GLOW)

    def _draw_soft(self, frame: Frame) -> None:
        pen, layout = frame.pen, frame.layout
        cover = self._target(pen.gpu, layout.soft_room.reduced(2), cover_low="RGBA32F", cover_high="RGBA32F")
        cover.begin(pen, frame.grids.cover, frame.regions.pyramid[0], Blend.ADD_COLOR_MIN_ALPHA, _UNCOVERED)
        self._run(frame, Stage.COVER)
        self._begin_soft(frame, Blend.ADD, sum_color="RGBA16F", sum_glow="RGBA16F", sum_traits="RGBA16F")
        self._run(frame, Stage.SOFT)
        self._draw_bloom(frame)
        self._begin_soft(frame, Blend.REPLACE, fire="RGBA16F" if layout.host.linear else "RGBA8", fire_depth="R16F")
        self.library.fill(pen, "compositor/resolve.frag")

    def _draw_bloom(self, frame: Frame) -> None:
        """Halve the bright parts again and again, then add each level to the one above."""
        pen, levels, textures = frame.pen, frame.grids.bloom_levels, self.library.textures
        steps = [(0, Blend.REPLACE, "first"), *((level, Blend.REPLACE, "down") for level in range(1, levels))]
        steps += [(level, Blend.ADD, "up") for level in reversed(range(levels - 1))]
        valid = frame.regions.soft
        for level, blend, shader in steps:
            room, region = frame.layout.soft_room.reduced(2 << level), frame.regions.pyramid[level]
            target = self._target(pen.gpu, room, **{f"bloom_{level}": "RGBA16F"})
            target.begin(pen, frame.grids.soft, region, blend)  # one viewport serves all, which saves calls
            self.library.fill(pen, f"compositor/bloom_{shader}.frag", valid=valid)
            textures["bloom"], valid = target.textures[0], region

    def _draw_glass(self, frame: Frame) -> None:
        """Find each pixel's nearest pane, then draw the others and that one last, so that no order has to be sorted."""
        pen, textures = frame.pen, self.library.textures
        nearest = self._target(pen.gpu, frame.layout.full_room, nearest_glass="R32F")
        nearest.begin(pen, frame.grids.full, frame.regions.full, Blend.MAX, _EMPTY)
        # A texture must not be readable while it is being drawn into.
        sheet, textures["nearest_glass"] = textures["nearest_glass"], textures["solid_color"]
        self._run(frame, Stage.GLASS, glass_pass=0)
        textures["nearest_glass"] = sheet
        pen.into_host(Blend.OVER, frame.regions.host)
        self._run(frame, Stage.GLASS, glass_pass=1)
        self._run(frame, Stage.GLASS, glass_pass=2)

    def _target(self, gpu: Guest, size: Rect, **formats: str) -> Target:
        """The target whose textures have these sampler names and formats."""
        key = tuple(formats.items())
        self._target_samplers.update(formats)
        target = self._targets.get(key) or self._targets.setdefault(key, Target(*formats.values()))
        self.library.textures.update(zip(formats, target.reserve(gpu, size.width, size.height).textures, strict=True))
        return target

    def _begin_soft(self, frame: Frame, blend: Blend, **formats: str) -> None:
        target = self._target(frame.pen.gpu, frame.layout.soft_room, **formats)
        target.begin(frame.pen, frame.grids.soft, frame.regions.soft, blend, _EMPTY if blend is Blend.ADD else ())

    def _run(self, frame: Frame, stage: Stage, **uniforms: int) -> None:
        pen = frame.pen
        in_use = None
        for (_, _, program, cull_back_faces, level, geometry, image), batch in frame.work.get(stage, ()):
            if program is not in_use:
                in_use = program
                program.use(pen, self.library.textures, **uniforms)
                pen.cull_back_faces(cull_back_faces)
            if image is not None and "image" in program.samplers:
                pen.bind(program.samplers["image"], image.kind, image.id)
            program.set(pen, "batch", (frame.firsts[batch], level, image is not None))
            geometry.draw(pen, frame.sizes[batch])


def _reduce_depth(divisor: int) -> tuple[str, ...]:
    return "compositor/reduce_depth.frag", f"DIVISOR {divisor}"


def _composite(variant: str, host: Host) -> tuple[str, ...]:
    return "compositor/composite.frag", variant, *["SRGB_COPY"] * host.srgb
