"""Single calls: import, warm-up, spawn and the command line."""

import gc
import os
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import trimesh

import pyrofx_scene as fx
from benchmarks.measure import seconds
from benchmarks.report import Report

SPAWNS = 5000
_IMPORT = "import time; start = time.perf_counter(); import pyrofx_scene; print(time.perf_counter() - start)"
# Python keeps its bytecode, as it does for an installed package.
_AS_INSTALLED = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
_COLD_CACHES = {"MESA_SHADER_CACHE_DISABLE": "true", "__GL_SHADER_DISK_CACHE": "0"}


def _printed(*arguments: str, **environment: str) -> list[float]:
    command = [sys.executable, *arguments]
    done = subprocess.run(command, env=_AS_INSTALLED | environment, stdout=subprocess.PIPE, check=True, text=True)
    return [float(word) for word in done.stdout.split()]


def start_up(report: Report) -> None:
    """Each in a new process."""
    report.figure(
        "import pyrofx_scene", 1e3 * statistics.median(_printed("-c", _IMPORT)[0] for _ in range(7)), "ms", 150
    )
    warm_up, first, second = _printed("-m", "benchmarks.cold_start", **_COLD_CACHES)
    report.figure("warm_up() with a cold shader cache", warm_up, "s", 1.5)
    report.figure("First explosion after it: spawn and frame", 1e3 * first, "ms", second_ms=1e3 * second)


def spawning(report: Report) -> None:
    """The mean of many, so that growing the tables is counted."""
    fireball = fx.Fireball()
    for work, effect, target in (
        ("spawn(component)", lambda index: fireball, 20),
        ('spawn("explosion")', lambda index: "explosion", 50),
        ("spawn(Fireball(radius=new each time))", lambda index: fx.Fireball(radius=1 + index / SPAWNS), None),
    ):
        scene = fx.Scene()
        gc.collect()  # or freeing earlier scenes would be counted
        total = seconds(lambda: [scene.spawn(effect(index), (index, 0, 0)) for index in range(SPAWNS)])  # noqa: B023
        report.figure(work, 1e6 * total / SPAWNS, "µs", target)
    mesh = trimesh.creation.torus(1, 0.4, major_sections=250, minor_sections=200)
    report.figure(f"Shatter of {len(mesh.faces):,} triangles", seconds(partial(fx.Shatter, mesh)), "s", 1)


def command_line(report: Report) -> None:
    """Whole processes, start-up included."""
    with tempfile.TemporaryDirectory() as folder:
        out = ["--out", str(Path(folder, "picture.png"))]
        for arguments, writes, target in (
            ("list", False, None),
            ("info", False, None),
            ("render explosion", True, None),
            ("render explosion --size 256x256 --sheet 8x8", True, 10),
            ("demo --headless", True, None),
        ):
            command = [sys.executable, "-m", "pyrofx_scene", *arguments.split(), *(out if writes else [])]
            taken = seconds(partial(subprocess.run, command, capture_output=True, check=True))
            report.figure(f"pyrofx {arguments}", taken, "s", target)
