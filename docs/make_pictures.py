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
MOMENTS, LATE_MOMENTS = (0.03, 0.1, 0.22, 0.5), (0.2, 0.3, 0.38, 0.55)


def save(name: str, rows: list[list[np.ndarray]]) -> None:
    Image.fromarray(np.vstack([np.hstack(row) for row in rows])[..., :3]).save(PICTURES / f"{name}.webp", quality=86)


def across_life(effect: fx.Effect | fx.Component, background: str, zoom: float = 1) -> list[np.ndarray]:
    frames = fx.render_frames(effect, CELL, 100, seed=1, background=background, zoom=zoom)
    return [frames[round(100 * moment)] for moment in (LATE_MOMENTS if effect == fx.preset("firework") else MOMENTS)]


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    for name in fx.preset_names():
        endless = fx.render_frames(name).loops
        zoom = 1 if endless or name == "firework" else 1.55
        night, day = (across_life(fx.preset(name), background, zoom) for background in ("night", "day"))
        save(name, [night[1::2] + day[1::2]] if endless else [night, day])
    plasma = runpy.run_path(str(Path(__file__).with_name("examples") / "plasma.py"))["Plasma"]
    save("plasma", [across_life(plasma(), "night")])
    recording = "demo yard --size 720x405 --quality ultra --start 1 --frames 110 --fps 25 --out"
    subprocess.run([sys.executable, "-m", "pyrofx_scene", *recording.split(), PICTURES / "yard.webp"], check=True)


if __name__ == "__main__":
    main()
