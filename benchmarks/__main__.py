"""Prints the table of timings, with the hardware, and writes it as JSON. docs/performance.md explains the method."""

import argparse
import os
import platform
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyglet

import pyrofx_scene as fx

SECTIONS = (
    "baseline",
    "panda",
    "gpu",
    "cpu",
    "memory",
    "start",
    "spawn",
    "cli",
    "likeness",
    "passes",
    "effects",
    "range",
)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--baseline", type=Path, help="the baseline raymarch shader; without it, that row is left out")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS, help="the sections to run")
    parser.add_argument("--crossed", action="store_true", help="time every combination of the effects' settings")
    parser.add_argument("--out", type=Path, default=Path("benchmarks.json"), help="default: %(default)s")
    return parser.parse_args()


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    names = (
        [line.partition(": ")[2] for line in info.read_text().splitlines() if "model name" in line]
        if info.exists()
        else []
    )
    return f"{names[0] if names else platform.machine()}, {os.cpu_count()} cores"


def main() -> None:
    args = _arguments()
    fx.Canvas(1, 1)
    # These need a GL context.
    from benchmarks import calls, frames, measure, peers, play, sweep
    from benchmarks.report import Report

    gl_info = pyglet.gl.gl_info
    report = Report(
        {
            "GPU": gl_info.get_renderer(),
            "OpenGL": gl_info.get_version_string(),
            "CPU": _processor(),
            "Python": platform.python_version(),
        }
    )
    sections: dict[str, Callable[[Report], None]] = {
        "baseline": partial(peers.baseline, shader=args.baseline),
        "panda": peers.panda,
        "gpu": frames.gpu,
        "cpu": frames.cpu,
        "memory": frames.memory,
        "start": calls.start_up,
        "spawn": calls.spawning,
        "cli": calls.command_line,
        "likeness": sweep.likeness_to_ultra,
        "passes": sweep.every_pass,
        "effects": partial(sweep.every_effect, crossed=args.crossed),
        "range": play.range_demo,
    }
    for name in SECTIONS:
        if name in args.only and (name != "baseline" or args.baseline):
            report.section(name)
            measure.wake_gpu()
            sections[name](report)
            report.save(args.out)


main()
