"""Writes assets/noise/simplex.npy. Run it with `python assets/generate_simplex.py`."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SIZE = 256
OCTAVES = {6: 1.0, 14: 0.38, 30: 0.13}


def simplex(rng: np.random.Generator, cells: int) -> NDArray[np.float64]:
    """Simplex noise on a lattice whose every second row is shifted by half a cell, so that it tiles on a square."""
    angles = rng.uniform(0, 2 * np.pi, (cells, cells))
    y, x = (np.indices((SIZE, SIZE)) + 0.5) * cells / SIZE
    field = np.zeros((SIZE, SIZE))
    for row in (np.floor(y), np.floor(y) + 1):
        along = x - row % 2 / 2
        for column in (np.floor(along), np.floor(along) + 1):
            dx, dy = along - column, y - row
            angle = angles[row.astype(int) % cells, column.astype(int) % cells]
            field += np.maximum(0.8 - dx * dx - dy * dy, 0) ** 4 * (dx * np.cos(angle) + dy * np.sin(angle))
    return field


def main() -> None:
    """Write four unrelated fractal noises with deviation 0.16, as half floats, which show no steps when magnified."""
    rng = np.random.default_rng(11)
    channels = [np.sum([weight * simplex(rng, cells) for cells, weight in OCTAVES.items()], 0) for _ in range(4)]
    texels = np.stack([0.16 * channel / channel.std() for channel in channels], axis=-1)
    np.save(Path(__file__).parent / "noise" / "simplex.npy", texels.astype(np.float16))


if __name__ == "__main__":
    main()
