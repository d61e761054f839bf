"""Whole frames of typical and heavy scenes, at the default quality and 1920x1080."""

import gc
import math
import random
from collections.abc import Sequence
from statistics import median

import pyrofx_scene as fx
from benchmarks.level import FULL_HD, STEP, Level
from benchmarks.measure import Timing, gpu_megabytes, python_only, wake_gpu
from benchmarks.report import Report
from pyrofx_scene.effects.presets import EffectLike

# At its largest an `explosion` is about this high, and a mushroom this.
EXPLOSION_HEIGHT, MUSHROOM_HEIGHT = 2.6, 4.2
MIXED = (fx.Fireball(), "explosion", "torch", "impact", fx.ExplodingSphere(), "grenade", fx.Sparks(), fx.VolumeBlast())
ROUNDS = 5


def gpu(report: Report) -> None:
    """GPU time."""

    def show(work: str, timing: Timing, target: float | None, *, worst: bool = False) -> None:
        value = timing.gpu.worst if worst else timing.gpu.median
        report.figure(work, value, "ms", target, gpu=str(timing.gpu), cpu=str(timing.cpu))

    level = Level()
    level.warm_up()
    wake_gpu()  # it was idle while the shaders compiled
    level.close_in(EXPLOSION_HEIGHT, 0.5)
    show("One explosion, half the screen's height, worst frame", level.time_life("explosion"), 2.5, worst=True)
    level = Level()
    level.close_in(EXPLOSION_HEIGHT, 0.04)
    show("One distant explosion, worst frame", level.time_life("explosion"), 0.5, worst=True)
    level = Level()
    level.close_in(MUSHROOM_HEIGHT, 0.5)
    show("One mushroom, half the screen's height, worst frame", level.time_life(fx.VolumeBlast()), 3, worst=True)
    level = Level()
    level.look((0, 2.2, 0.4), (0, 2, -5))
    show("The camera inside a mushroom, worst frame", level.time_life(fx.VolumeBlast()), 6, worst=True)
    level = Level()
    level.scatter(["explosion"], 100)
    show("100 explosions of mixed ages across a level", level.time(), 5)
    level = Level()
    level.close_in(MUSHROOM_HEIGHT, 0.7)
    level.scatter([fx.VolumeBlast()], 32, (4.5, 0, 2))
    show("32 overlapping mushrooms filling the screen", level.time(), 8)
    level = Level()
    level.look((0, 14, 46), (0, 10, 0))
    level.scatter([fx.Fireball()], 1000, (32, 24, 5))
    show("1,000 fireballs, 50 pixels across", level.time(), 2.5)
    level, million = Level(), fx.Sparks(count=1_000_000)
    level.scene.spawn(million, (0, 8, 0)).age = 0.5
    show("1,000,000 sparks with the default parameters, at 0.5 s", level.time(), 4.5)
    burst = Level().time_every_frame(million, (0, 8, 0)).gpu
    report.figure("... and the worst of every frame of their life", burst.worst, "ms", 4.5, mean_ms=burst.mean)
    wide = Level().time_every_frame(million.replace(size=0.06), (0, 8, 0)).gpu
    report.figure("... and so wide that none is thinned out", wide.worst, "ms", None, mean_ms=wide.mean)
    level = Level()
    level.scatter([fx.Sparks()], 4000)
    show("... and as 4,000 default bursts of mixed ages", level.time(), 4.5)
    level = Level()
    level.scene.spawn(fx.Sparks(count=1_000_000, duration=60), (0, 8, 0)).age = 5
    show("... and as a steady stream", level.time(), None)
    level = Level()
    level.scene.spawn(fx.Sparks(count=1_000_000, lifetime=3, speed=30, cone=180), (0, 8, 0)).age = 0.5
    show("... and three times as fast, so longer, and all alive", level.time(), None)
    level = Level()
    level.scatter(["torch"], 500, scale=0.5)
    show("500 torches with their lights", level.time(), 4)
    flame_pass = fx.FlamePass()
    show("FlamePass", level.time_pass(flame_pass.draw, [0.37 * index for index in range(12)]), 1.5)
    level = Level()
    level.close_in(MUSHROOM_HEIGHT, 1)
    level.scatter([fx.VolumeBlast(), "explosion"], 5000, (1, 0, 1))
    show("Overload: 5,000 screen-filling blasts", level.time(5), None)


@python_only()
def cpu(report: Report) -> None:
    """The time in `update` and `draw`, during play. A shared processor has slow spells, so the scenes take turns."""
    scenes = (
        ("One explosion", None, (["explosion"], 1)),
        ("100 explosions", 1, (["explosion"], 100)),
        ("1,000 fireballs", 1, ([fx.Fireball()], 1000)),
        ("1,000 fireballs and exploding spheres", 1, ([fx.Fireball(), fx.ExplodingSphere(expansion=0.5)], 1000)),
        ("10,000 fireballs", 4, ([fx.Fireball()], 10_000)),
        ("1,000 torches, all moved each frame", None, (["torch"], 1000, 0.2, 1000)),
        ("1,000 mixed effects, 100 moved each frame", 1, (MIXED, 1000, 0.2, 100)),
        ("10,000 mixed effects, 100 moved each frame", 3, (MIXED, 10_000, 0.2, 100)),
    )
    rounds = [[_in_play(*play).cpu for *_, play in scenes] for _ in range(ROUNDS)]
    for (work, target, _), spent in zip(scenes, zip(*rounds, strict=True), strict=True):
        medians, worst = [each.median for each in spent], max(each.worst for each in spent)
        report.figure(work, median(medians), "ms", target, least=min(medians), most=max(medians), worst_frame=worst)


def _in_play(effects: Sequence[EffectLike], count: int, scale: float = 1, moved: int = 0) -> Timing:
    """Time passes at its real pace, the camera circles, and what ends is replaced. Only spawning is not counted."""
    gc.collect()  # or freeing the last level would be counted
    level, wander = Level(), random.Random(2).uniform
    level.warm_up()
    nodes = level.scatter(effects, count, scale=scale)
    places = [(wander(-24, 24), 0.0, wander(-18, 18)) for _ in range(moved)]

    def go_on(index: int) -> None:
        turn = 0.3 * index * STEP
        level.look((40 * math.sin(turn), 14, 40 * math.cos(turn)), (0, 2, 0))
        for slot, node in enumerate(nodes):
            if not node.alive:
                nodes[slot] = level.scene.spawn(effects[slot % len(effects)], node.position, scale=scale)

    def move(index: int) -> None:
        shift = math.sin(index * STEP)
        for node, (x, y, z) in zip(nodes, places, strict=False):
            node.position = x + shift, y, z

    return level.time(120, go_on, STEP, during=move)


def memory(report: Report) -> None:
    """GPU memory."""
    level = Level(FULL_HD)
    before = gpu_megabytes()
    level.warm_up()
    level.scatter(MIXED, 1000)
    level.time(1)
    report.figure("GPU memory with every shader warm and 1,000 mixed effects", gpu_megabytes() - before, "MB", 100)
