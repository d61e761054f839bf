"""Every effect and pass, at every quality, size, count and resolution."""

import statistics
import tracemalloc
from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np
import trimesh
from skimage.metrics import structural_similarity

import pyrofx_scene as fx
from benchmarks.level import FULL_HD, Level, Size, lifetime
from benchmarks.measure import gpu_megabytes, seconds
from benchmarks.report import Report
from pyrofx_scene.effects.presets import EffectLike
from pyrofx_scene.render.environment import QUALITIES

RESOLUTIONS = ((1280, 720), FULL_HD, (3840, 2160))
COUNTS = (1, 100, 10_000)
# The share of the screen's height that three units take.
VIEWS = {"small": 0.05, "filling": 1.2}
_USUAL = ("high", FULL_HD, 1)
_PATIENCE = 0.1


def effects() -> dict[str, EffectLike]:
    """Every component, and every preset."""
    ball = trimesh.creation.icosphere(2)
    plain = (fx.Fireball, fx.ExplodingSphere, fx.VolumeBlast, fx.Flame, fx.Sparks, fx.Smoke, fx.Debris, fx.Shockwave)
    return {
        **{kind.__name__: kind() for kind in (*plain, fx.Light)},
        "VolumeBlast shell": fx.VolumeBlast(shape="shell"),
        "Shatter": fx.Shatter(ball),
        "Model": fx.Model(ball),
        **{name: name for name in fx.preset_names()},
    }


def _cases(*, crossed: bool) -> Iterator[tuple[str, Size, int]]:
    for size, quality, count in product(RESOLUTIONS, QUALITIES, COUNTS):
        if crossed or sum(a != b for a, b in zip((quality, size, count), _USUAL, strict=True)) <= 1:
            yield quality, size, count


def every_effect(report: Report, *, crossed: bool) -> None:
    """One setting at a time differs from high, 1080p and one instance, unless they are `crossed`."""
    for quality, size, count in _cases(crossed=crossed):
        held = gpu_megabytes()  # this also frees the last case's targets
        _one_case(report, Level(size, quality), count, f"{count:,} at {size[1]}p {quality}", held)


def _one_case(report: Report, level: Level, count: int, case: str, held_before: float) -> None:
    for name, effect in effects().items():
        scatter = partial(level.scatter, [effect], count, (3, 0, 3))
        level.scene.clear()
        tracemalloc.start()
        scatter()
        python_megabytes = tracemalloc.get_traced_memory()[0] / 1e6
        tracemalloc.stop()
        level.scene.clear()
        spawn = 1e6 * seconds(scatter) / count
        for view, share in VIEWS.items():
            level.close_in(3, share)
            if count == 1:
                level.scene.clear()
            timing = level.time_life(effect, frames=8) if count == 1 else level.time(8, patience=_PATIENCE)
            report.timing(f"{name}, {view}, {case}", timing, spawn_and_seek_us=spawn, python_MB=python_megabytes)
    report.figure(f"GPU memory after all of those, {case}", gpu_megabytes() - held_before, "MB")


def every_pass(report: Report) -> None:
    """Over five seconds."""
    passes = {
        "RaymarchPass mushroom": fx.RaymarchPass(shape="mushroom"),
        "RaymarchPass shell": fx.RaymarchPass(shape="shell"),
        "FlamePass": fx.FlamePass(),
        "ShaderPass of one colour": fx.ShaderPass("void main() { gl_FragColor = vec4(1.0); }"),
    }
    for size, (name, screen_pass) in product(RESOLUTIONS, passes.items()):
        report.timing(
            f"{name} at {size[1]}p", Level(size).time_pass(screen_pass.draw, np.arange(0.25, 5, 0.5).tolist())
        )


def likeness_to_ultra(report: Report) -> None:
    """SSIM of the default quality against ultra, over the pixels that the effect changes, at three ages."""
    level = Level()
    level.close_in(3, 0.5)

    def picture(quality: str | None) -> np.ndarray:
        with level.canvas:
            level.draw_world()
            if quality:
                level.scene.quality = quality
                level.draw_effects()
        return level.canvas.read()[..., :3]

    bare = picture(None)
    for name, effect in effects().items():
        scores = []
        for share in (0.1, 0.3, 0.6):
            level.scene.clear()
            level.scene.spawn(effect, (0, 0.5, 0), seed=1).age = share * lifetime(effect)
            ultra, high = picture("ultra"), picture("high")
            rows, columns = np.nonzero(np.abs(ultra.astype(int) - bare).max(axis=2) > 8)
            if len(rows):
                around = np.s_[max(rows.min() - 8, 0) : rows.max() + 8, max(columns.min() - 8, 0) : columns.max() + 8]
                _, by_pixel = structural_similarity(ultra[around], high[around], channel_axis=2, full=True)
                scores.append(float(by_pixel[rows - around[0].start, columns - around[1].start].mean()))
        report.figure(f"{name}: high against ultra", statistics.fmean(scores), "SSIM", 0.97, least=min(scores))
