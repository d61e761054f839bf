"""pyrofx_scene beside the baseline raymarch shader, and beside Panda3D's particles."""

import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from skimage.metrics import structural_similarity

import pyrofx_scene as fx
from benchmarks import peer_scene as shared
from benchmarks.level import FULL_HD, Level
from benchmarks.measure import on_gpu, python_only, time_frames
from benchmarks.report import Report

COMPARED_AT = (0.25, 1, 2, 3, 4)
OVER_THE_LOOP = (0.5, 1.5, 2.5, 3.5, 4.5)


def baseline(report: Report, shader: Path) -> None:
    """Both are timed at the same moments."""
    size, target = (FULL_HD, 1000) if on_gpu() else ((480, 270), 200)
    level, theirs, ours = Level(size), fx.ShaderPass(shader), fx.RaymarchPass(shape="shell")
    slow, fast = level.time_pass(theirs.draw, OVER_THE_LOOP), level.time_pass(ours.draw, OVER_THE_LOOP * 8)
    slow_ms, fast_ms = slow.gpu.mean, fast.gpu.mean
    work = "RaymarchPass(shape='shell') against the baseline, {}x{}".format(*size)
    report.figure(work, slow_ms / fast_ms, "x", target, baseline_ms=slow_ms, our_ms=fast_ms)

    def picture(draw: Callable[[float], None], time: float) -> NDArray[np.uint8]:
        with level.canvas:
            draw(time)
        return level.canvas.read()[..., :3]

    likeness = [
        structural_similarity(picture(theirs.draw, time), picture(ours.draw, time), channel_axis=2)
        for time in COMPARED_AT
    ]
    report.figure("... and their likeness", float(statistics.fmean(likeness)), "SSIM", 0.95, least=float(min(likeness)))


def panda(report: Report) -> None:
    """A frame is a step, a draw and reading the picture back."""
    for emitters, count in ((1, 100_000), (1000, 100)):
        command = [sys.executable, "-m", "benchmarks.panda_sparks", str(emitters), str(count)]
        theirs = json.loads(subprocess.run(command, capture_output=True, check=True, text=True).stdout.splitlines()[-1])
        ours = _our_sparks(emitters, count)
        coverage = f"{ours['coverage']:.0%} against {theirs['coverage']:.0%}"
        for part, target in (("frame", 4 if emitters == 1 else None), ("step", None if emitters == 1 else 100)):
            work = f"{emitters:,} x {count:,} sparks against Panda3D: {'CPU' if part == 'step' else 'whole frame'}"
            ratio = theirs[part] / ours[part]
            report.figure(work, ratio, "x", target, panda_ms=theirs[part], our_ms=ours[part], coverage=coverage)


def _our_sparks(emitters: int, count: int) -> dict[str, float]:
    level = Level(shared.SIZE)
    level.look((0, 0, shared.DISTANCE), (0, 0, 0))
    level.scene.ground = None
    sparks = fx.Sparks(
        count=count, lifetime=shared.LIFETIME, speed=shared.SPEED, cone=180, gravity=shared.GRAVITY, drag=shared.DRAG,
        streak=shared.STEP, size=0.008,
    )  # fmt: skip

    def spawn() -> None:
        for place, scale in shared.places(emitters, Random(1)):
            level.scene.spawn(sparks, place, scale=scale).age = 16 * shared.STEP

    def step(index: int) -> None:
        level.scene.update(shared.STEP)
        level.draw_effects()

    def frame(index: int) -> None:
        level.canvas.clear("black")
        step(index)
        level.canvas.read()

    with level.canvas:
        spawn()
        whole = time_frames(int, frame, 12).wall.median
        coverage = shared.coverage(level.canvas.read())
        with python_only():  # Panda3D's step leaves its drawing out too
            level.scene.delete()  # its recorded frames would still rasterise
            spawn()
            cpu = time_frames(int, step, 30).cpu.median
    return {"frame": whole, "step": cpu, "coverage": coverage}
