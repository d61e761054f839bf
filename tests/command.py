"""Runs the `pyrofx` command as a user with no display does, and finds fire in its pictures."""

import os
import subprocess
import sys

import numpy as np
from PIL import Image
from xvfb import PATIENCE, ROOT

PYROFX = (sys.executable, "-m", "pyrofx_scene")
SMALL = ("--size", "320x180", "--quality", "low")


def pyrofx(*arguments, cwd=ROOT, program=PYROFX, **variables):
    env = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "PYGLET_HEADLESS")}
    command = [*program, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=env | variables, capture_output=True, text=True, timeout=PATIENCE)


def load(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB")).astype(int)


def fire(picture):
    """Which pixels are brighter and more colourful than any of the demos' scenery."""
    return (picture.max(axis=2) >= 240) & (np.ptp(picture, axis=2) >= 50)
