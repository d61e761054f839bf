"""Draws the manual's pictures."""

import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

import pyrofx_scene as fx

PICTURES = Path(__file__).with_name("pictures")
CELL = 300
# Shares of a blast's life.
MOMENTS = (0.03, 0.12, 0.28, 0.55)


def save(name: str, rows: list[list[np.ndarray]]) -> None:
    Image.fromarray(np.vstack([np.hstack(row) for row in rows])[..., :3]).save(PICTURES / f"{name}.webp", quality=86)


def across_life(effect: fx.Effect | fx.Component, background: str) -> list[np.ndarray]:
    frames = fx.render_frames(effect, CELL, 100, seed=1, background=background, zoom=1.1)
    return [frames[round(100 * moment)] for moment in MOMENTS]


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    for name in fx.preset_names():
        night, day = (across_life(fx.preset(name), background) for background in ("night", "day"))
        save(name, [night[1:3] + day[1:3]] if fx.render_frames(name).loops else [night, day])
    plasma = runpy.run_path(str(Path(__file__).with_name("examples") / "plasma.py"))["Plasma"]
    save("plasma", [across_life(plasma(), "night")])
    recording = "demo yard --size 720x405 --quality ultra --start 1 --frames 110 --fps 25 --out"
    subprocess.run([sys.executable, "-m", "pyrofx_scene", *recording.split(), PICTURES / "yard.webp"], check=True)


if __name__ == "__main__":
    main()
