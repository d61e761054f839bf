"""The passes of a frame, in order. docs/architecture.md explains them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from pyrofx_scene.effects.component import Component
from pyrofx_scene.gpu.guest import Blend, Guest, Rect
from pyrofx_scene.gpu.resources import Buffer, BufferTexture, Target
from pyrofx_scene.render.draw_list import Batch, DrawList
from pyrofx_scene.render.frame import MAX_BLOOM_LEVELS, Frame
from pyrofx_scene.render.library import Library
from pyrofx_scene.render.registry import Draw, Stage, draws_for
from pyrofx_scene.render.sources import stages_of

_EMPTY = (0.0, 0.0, 0.0, 0.0)
# No moments, and no opaque depth yet.
_UNCOVERED = (0.0, 0.0, 0.0, 1e30)
_COMPOSITES = ("PLAIN", "LIGHT", "HAZE")


class Work(NamedTuple):
    """One draw of one batch. Without a batch it is a rehearsal, which only makes the driver finish compiling."""

    component: type[Component]
    draw: Draw
    batch: Batch | None


Schedule = dict[Stage, list[Work]]


def schedule(batches: Iterable[Batch], more: Iterable[Work] = ()) -> Schedule:
    """Sort the draws of some batches into their stages."""
    work = [
        Work(batch.kind[0], draw, batch)
        for batch in batches
        for draw in draws_for(batch.kind[0])
        if draw.variants is None or batch.kind[1] in draw.variants
    ]
    stages = defaultdict(list)
    for item in [*work, *more]:
        for stage in stages_of(item.draw):
            stages[stage].append(item)
    return dict(stages)


class Pipeline:
    """The targets of one GL context. All its scenes share them."""

    def __init__(self, gpu: Guest) -> None:
        self.library = Library(gpu)
        self._uniforms = Buffer(gpu)
        self._instances = self.library.textures["instances"] = BufferTexture(gpu)
        self._nodes = self.library.textures["nodes"] = BufferTexture(gpu)
        self._targets: dict[tuple[tuple[str, str], ...], Target] = {}
        self._bloom = [Target("RGBA16F") for _ in range(MAX_BLOOM_LEVELS)]
        # The soft grid's textures all grow together, so that one scale gives the texture coordinates of any.
        self._grid = Rect(0, 0, 0, 0)

    def draw_solids(self, gpu: Guest, frame: Frame, listed: DrawList, work: Schedule) -> Target:
        """Start a frame: copy the game's depth, and add our opaque geometry to the copy."""
        self._grid = Rect(*map(max, self._grid, frame.soft))
        self._uniforms.write(frame.uniforms(self._grid))
        self._instances.buffer.write(listed.instances)
        self._nodes.buffer.write(listed.nodes)
        gpu.bind_uniforms(self._uniforms)
        gpu.set_winding(mirrored=frame.lens.mirrored)
        host = frame.host
        target = self._target(gpu, frame.full, solid_color="RGBA8", full_depth=host.depth_format or "DEPTH_COMPONENT24")
        target.begin(gpu, frame.full, frame.region, clear=_EMPTY if Stage.SOLID in work else ())
        if host.depth_format:
            host.copy_depth(frame.region)
        else:
            target.clear_depth(frame.lens.sky)
        if Stage.SOLID in work:
            with gpu.depth_tested(reversed_depth=frame.lens.reversed):
                self._run(gpu, work, Stage.SOLID)
        return target

    def draw_effects(self, gpu: Guest, frame: Frame, work: Schedule, visible: Rect) -> None:
        """Finish the frame that `draw_solids` started. Only the `visible` part of the game's picture changes."""
        soft, light, haze, solid = (stage in work for stage in (Stage.SOFT, Stage.LIGHT, Stage.HAZE, Stage.SOLID))
        if soft or light or haze:
            self._begin_soft(gpu, frame, Blend.REPLACE, soft_depth="R32F")
            self.library.fill(gpu, "compositor/reduce_depth.frag", f"DIVISOR {frame.quality.divisor}")
        if light:
            self._begin_soft(gpu, frame, Blend.REPLACE, soft_normal="RGB10_A2")
            self.library.fill(gpu, "compositor/normals.frag")
            self._begin_soft(gpu, frame, Blend.ADD, light_sum="RGBA16F")
            self._run(gpu, work, Stage.LIGHT)
        if haze:
            self._begin_soft(gpu, frame, Blend.ADD, haze_sum="RGBA16F")
            self._run(gpu, work, Stage.HAZE)
        if soft:
            self._draw_soft(gpu, frame, work)
        if light or haze:
            frame.host.copy_color(self._target(gpu, frame.full, host_color=frame.host.color_format), frame.region)
        if soft or light or haze or solid:
            gpu.into_host(Blend.REPLACE if light or haze else Blend.OVER, visible)
            # A rehearsal needs every variant.
            for variant in ["HAZE" if haze else "LIGHT" if light else "PLAIN"] if visible.width else _COMPOSITES:
                defines = (variant, "SRGB_COPY") if frame.host.srgb else (variant,)
                self.library.fill(gpu, "compositor/composite.frag", *defines, has=(soft, light, solid))
        if Stage.GLASS in work:
            self._draw_glass(gpu, frame, work, visible)
        if Stage.GLOW in work:
            gpu.into_host(Blend.OVER, visible)
            self._run(gpu, work, Stage.GLOW)

    def _draw_soft(self, gpu: Guest, frame: Frame, work: Schedule) -> None:
        cover = self._target(gpu, self._grid.reduced(2), cover_low="RGBA32F", cover_high="RGBA32F")
        cover.begin(gpu, frame.cover, frame.cover_region, Blend.ADD_COLOR_MIN_ALPHA, _UNCOVERED)
        self._run(gpu, work, Stage.COVER)
        self._begin_soft(gpu, frame, Blend.ADD, sum_color="RGBA16F", sum_glow="RGBA16F", sum_traits="RGBA16F")
        self._run(gpu, work, Stage.SOFT)
        self._draw_bloom(gpu, frame)
        fire = self._target(gpu, self._grid, fire="RGBA16F" if frame.host.linear else "RGBA8", fire_depth="R16F")
        fire.begin(gpu, frame.soft, frame.soft_region, clear=_EMPTY)
        self.library.fill(gpu, "compositor/resolve.frag")

    def _draw_bloom(self, gpu: Guest, frame: Frame) -> None:
        """Halve the bright parts again and again, then add each level to the one above."""
        textures = self.library.textures
        source, valid = textures["sum_color"], frame.soft_region
        levels = [(target, 2 << index) for index, target in enumerate(self._bloom[: frame.bloom_levels])]
        for steps, shader in ((levels[:1], "first"), (levels[1:], "down"), (levels[-2::-1], "up")):
            for target, divisor in steps:
                region = frame.soft_region.reduced(divisor)
                target.begin(gpu, self._grid.reduced(divisor), region, Blend.ADD if shader == "up" else Blend.REPLACE)
                textures["bloom"] = source
                self.library.fill(gpu, f"compositor/bloom_{shader}.frag", valid=valid)
                source, valid = target.textures[0], region
        textures["bloom"] = source

    def _draw_glass(self, gpu: Guest, frame: Frame, work: Schedule, visible: Rect) -> None:
        """Find each pixel's nearest pane, then draw the others and that one last, so that no order has to be sorted."""
        textures = self.library.textures
        self._target(gpu, frame.full, nearest_glass="R32F").begin(gpu, frame.full, frame.region, Blend.MAX, _EMPTY)
        # A texture must not be readable while it is being drawn into.
        sheet, textures["nearest_glass"] = textures["nearest_glass"], textures["solid_color"]
        self._run(gpu, work, Stage.GLASS, glass_pass=0)
        textures["nearest_glass"] = sheet
        gpu.into_host(Blend.OVER, visible)
        self._run(gpu, work, Stage.GLASS, glass_pass=1)
        self._run(gpu, work, Stage.GLASS, glass_pass=2)

    def _target(self, gpu: Guest, size: Rect, **formats: str) -> Target:
        """The target whose textures have these sampler names and formats."""
        key = tuple(formats.items())
        target = self._targets.get(key) or self._targets.setdefault(key, Target(*formats.values()))
        self.library.textures.update(zip(formats, target.reserve(gpu, size.width, size.height).textures, strict=True))
        return target

    def _begin_soft(self, gpu: Guest, frame: Frame, blend: Blend, **formats: str) -> None:
        target = self._target(gpu, self._grid, **formats)
        target.begin(gpu, frame.soft, frame.soft_region, blend, _EMPTY if blend is Blend.ADD else ())

    def _run(self, gpu: Guest, work: Schedule, stage: Stage, **uniforms: int) -> None:
        library, in_use = self.library, None
        for component, draw, batch in work[stage]:
            program = library.effect_program(gpu, component, draw, stage)
            if program is not in_use:
                in_use = program
                program.use(gpu, library.textures, **uniforms)
                gpu.cull_back_faces(draw.cull_back_faces)
            if batch is None:
                program.set("batch", (0, 0, 0))
                library.triangle.draw()
                continue
            # The cover grid is half as fine, so it needs one level less.
            level = max(batch.level - (stage is Stage.COVER), 0)
            for geometry, image in library.shapes(gpu, draw, batch.kind[1], level):
                if image is not None and "image" in program.samplers:
                    gpu.bind(program.samplers["image"], image)
                program.set("batch", (batch.first, level, image is not None))
                geometry.draw(batch.size)
