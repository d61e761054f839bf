"""The passes of a frame, in order. docs/architecture.md explains them."""

from collections.abc import Iterable
from functools import lru_cache

from pyrofx_scene.gpu.guest import Blend, Guest, Rect
from pyrofx_scene.gpu.host import Host
from pyrofx_scene.gpu.resources import Buffer, BufferTexture, Target
from pyrofx_scene.render.draw_list import DrawList
from pyrofx_scene.render.frame import MAX_BLOOM_LEVELS, Frame
from pyrofx_scene.render.library import Library
from pyrofx_scene.render.registry import Stage
from pyrofx_scene.render.schedule import Schedule, Scheduler
from pyrofx_scene.render.sources import effect_keys

_EMPTY = (0.0, 0.0, 0.0, 0.0)
# No moments, and no opaque depth yet.
_UNCOVERED = (0.0, 0.0, 0.0, 1e30)
_COMPOSITES = ("PLAIN", "LIGHT", "HAZE")


class Pipeline:
    """The targets of one GL context. All its scenes share them."""

    def __init__(self, gpu: Guest) -> None:
        self.library = Library(gpu)
        self.scheduler = Scheduler(self.library)
        self._uniforms = Buffer(gpu)
        self._instances = self.library.textures["instances"] = BufferTexture(gpu)
        self._nodes = self.library.textures["nodes"] = BufferTexture(gpu)
        self._targets: dict[tuple[tuple[str, str], ...], Target] = {}
        self._bloom = [Target("RGBA16F") for _ in range(MAX_BLOOM_LEVELS)]
        # The soft grid's textures all grow together, so that one scale gives the texture coordinates of any.
        self._grid = Rect(0, 0, 0, 0)

    def start_compiling(self, gpu: Guest, host: Host, divisors: Iterable[int]) -> None:
        """Start on every program that a frame may need."""
        screens = [
            (f"compositor/{name}.frag",) for name in ("normals", "resolve", "bloom_first", "bloom_down", "bloom_up")
        ]
        composites = [_composite(variant, host) for variant in _COMPOSITES]
        self.library.start_compiling(gpu, effect_keys(), [*screens, *map(_reduce_depth, divisors), *composites])

    def draw_solids(self, gpu: Guest, frame: Frame, listed: DrawList, work: Schedule) -> Target:
        """Start a frame: copy the game's depth, and add our opaque geometry to the copy."""
        self._grid = Rect(*map(max, self._grid, frame.soft))
        self._uniforms.write(frame.uniforms(self._grid))
        self._instances.write(listed.instances)
        self._nodes.write(listed.nodes)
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

    def draw_effects(self, gpu: Guest, frame: Frame, work: Schedule, *, rehearsal: bool = False) -> None:
        """Finish the frame that `draw_solids` started."""
        soft, light, haze, solid = (stage in work for stage in (Stage.SOFT, Stage.LIGHT, Stage.HAZE, Stage.SOLID))
        if soft or light or haze:
            self._begin_soft(gpu, frame, Blend.REPLACE, soft_depth="R32F")
            self.library.fill(gpu, *_reduce_depth(frame.divisor))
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
            for variant in _COMPOSITES if rehearsal else ["HAZE" if haze else "LIGHT" if light else "PLAIN"]:
                gpu.into_host(Blend.OVER if variant == "PLAIN" else Blend.REPLACE, frame.region)
                self.library.fill(gpu, *_composite(variant, frame.host), has=(soft, light, solid))
        if Stage.GLASS in work:
            self._draw_glass(gpu, frame, work)
        if Stage.GLOW in work:
            gpu.into_host(Blend.OVER, frame.region)
            with gpu.depth_tested(reversed_depth=frame.lens.reversed, write=False):
                obstructed = solid or Stage.GLASS in work
                self._run(gpu, work, Stage.GLOW if obstructed else Stage.BARE_GLOW)
                if rehearsal:
                    self._run(gpu, work, Stage.BARE_GLOW)

    def _draw_soft(self, gpu: Guest, frame: Frame, work: Schedule) -> None:
        cover = self._target(gpu, self._grid.reduced(2), cover_low="RGBA32F", cover_high="RGBA32F")
        cover.begin(gpu, frame.cover, frame.cover_region, Blend.ADD_COLOR_MIN_ALPHA, _UNCOVERED)
        self._run(gpu, work, Stage.COVER)
        self._begin_soft(gpu, frame, Blend.ADD, sum_color="RGBA16F", sum_glow="RGBA16F", sum_traits="RGBA16F")
        self._run(gpu, work, Stage.SOFT)
        self._draw_bloom(gpu, frame)
        fire = self._target(gpu, self._grid, fire="RGBA16F" if frame.host.linear else "RGBA8", fire_depth="R16F")
        fire.begin(gpu, frame.soft, frame.soft_region)
        self.library.fill(gpu, "compositor/resolve.frag")

    def _draw_bloom(self, gpu: Guest, frame: Frame) -> None:
        textures, valid = self.library.textures, frame.soft_region
        for level, size, region, blend, shader in _bloom_steps(self._grid, frame.soft_region, frame.bloom_levels):
            target = self._bloom[level]
            target.begin(gpu, size, region, blend)
            self.library.fill(gpu, shader, valid=valid)
            textures["bloom"], valid = target.textures[0], region

    def _draw_glass(self, gpu: Guest, frame: Frame, work: Schedule) -> None:
        """Find each pixel's nearest pane, then draw the others and that one last, so that no order has to be sorted."""
        textures = self.library.textures
        self._target(gpu, frame.full, nearest_glass="R32F").begin(gpu, frame.full, frame.region, Blend.MAX, _EMPTY)
        # A texture must not be readable while it is being drawn into.
        sheet, textures["nearest_glass"] = textures["nearest_glass"], textures["solid_color"]
        self._run(gpu, work, Stage.GLASS, glass_pass=0)
        textures["nearest_glass"] = sheet
        gpu.into_host(Blend.OVER, frame.region)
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
        textures, in_use = self.library.textures, None
        for (_, program, cull_back_faces, level, geometry, image), first, size in work.get(stage, ()):
            if program is not in_use:
                in_use = program
                program.use(gpu, textures, **uniforms)
                gpu.cull_back_faces(cull_back_faces)
            if image is not None and "image" in program.samplers:
                gpu.bind(program.samplers["image"], image)
            program.set("batch", (first, level, image is not None))
            geometry.draw(size)


def _reduce_depth(divisor: int) -> tuple[str, ...]:
    return "compositor/reduce_depth.frag", f"DIVISOR {divisor}"


def _composite(variant: str, host: Host) -> tuple[str, ...]:
    return "compositor/composite.frag", variant, *["SRGB_COPY"] * host.srgb


@lru_cache(maxsize=16)
def _bloom_steps(grid: Rect, region: Rect, levels: int) -> list[tuple[int, Rect, Rect, Blend, str]]:
    """Halve the bright parts again and again, then add each level to the one above."""
    steps = [(0, Blend.REPLACE, "first"), *((level, Blend.REPLACE, "down") for level in range(1, levels))]
    steps += [(level, Blend.ADD, "up") for level in reversed(range(levels - 1))]
    return [
        (level, grid.reduced(2 << level), region.reduced(2 << level), blend, f"compositor/bloom_{shader}.frag")
        for level, blend, shader in steps
    ]
