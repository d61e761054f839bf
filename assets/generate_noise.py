"""Writes the tiling noise textures in assets/noise/. Run it with `python assets/generate_noise.py`."""

from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float64]


def worley(rng: np.random.Generator, size: int, cells: int, dimensions: int) -> Field:
    """Distance to the nearest of one random point per cell, in cells."""
    points = rng.random((cells,) * dimensions + (dimensions,))
    at = (np.moveaxis(np.indices((size,) * dimensions), 0, -1) + 0.5) * cells / size
    nearest = np.full((size,) * dimensions, np.inf)
    for step in product((-1, 0, 1), repeat=dimensions):
        cell = at.astype(int) + step
        point = cell + points[tuple(np.moveaxis(cell % cells, -1, 0))]
        nearest = np.minimum(nearest, np.linalg.norm(point - at, axis=-1))
    return nearest


def billows(rng: np.random.Generator, size: int, dimensions: int, octaves: dict[int, float]) -> Field:
    """Round puffs with sharp creases between them, in 0..1. `octaves` gives the weight of each cell count."""
    field = np.sum([weight * (1 - worley(rng, size, cells, dimensions) ** 2) for cells, weight in octaves.items()], 0)
    low, high = np.percentile(field, (0.1, 100))
    return np.asarray((field - low) / (high - low))


def clouds(rng: np.random.Generator, size: int, dimensions: int, coarsest: float, finest: float) -> Field:
    """Fractal noise with mean 0.5 and deviation 0.16, holding features from `coarsest` to `finest` per tile."""
    axes = np.meshgrid(*[np.fft.fftfreq(size, 1 / size)] * dimensions, indexing="ij")
    frequency = np.maximum(np.linalg.norm(axes, axis=0), 1e-9)
    # Each octave has half the amplitude of the one before.
    spectrum = frequency ** -(1 + dimensions / 2) * (frequency >= coarsest) * np.exp(-((frequency / finest) ** 2))
    field = np.fft.ifftn(np.fft.fftn(rng.standard_normal(frequency.shape)) * spectrum).real
    return np.asarray(0.5 + 0.16 * field / field.std())


def with_slopes(field: Field) -> list[Field]:
    """A volume, and its slopes along x, y and z as 0.5 plus a fiftieth of the change per tile."""
    steps = [np.roll(field, -1, axis) - np.roll(field, 1, axis) for axis in (2, 1, 0)]
    return [field, *(0.5 + step * len(field) / 100 for step in steps)]


def value_noise(rng: np.random.Generator, cells: int, at: Field) -> Field:
    """Smoothly joined random numbers in 0..1, on a lattice of `cells` per tile. The last axis of `at` is in tiles."""
    lattice = rng.permutation(np.linspace(0, 1, cells**3)).reshape((cells,) * 3)
    cell, within = np.divmod((at + rng.random(3)) * cells, 1)
    within = within * within * (3 - 2 * within)
    field = np.zeros(at.shape[:-1])
    for corner in product((0, 1), repeat=3):
        index = np.moveaxis((cell.astype(int) + corner) % cells, -1, 0)
        field += lattice[tuple(index)] * np.where(corner, within, 1 - within).prod(axis=-1)
    return field


def turbulence(rng: np.random.Generator, size: int) -> list[Field]:
    """Warped fractal noise, warped ridges, finer ridges, and fractal noise to be read at 16 times the frequency."""

    def octaves(cells: int, count: int, at: Field, *, ridged: bool = False) -> Field:
        layers = [value_noise(rng, cells << octave, at) for octave in range(count)]
        weights = 0.5 ** np.arange(count)
        return np.asarray(np.average(np.abs(2 * np.array(layers) - 1) if ridged else layers, 0, weights))

    at = (np.moveaxis(np.indices((size,) * 3), 0, -1) + 0.5) / size
    warp = np.stack([octaves(2, 4, at) for _ in range(3)], axis=-1)
    return [
        octaves(5, 4, at + 0.4 * warp),
        octaves(6, 3, at + 0.23 * warp, ridged=True),
        octaves(10, 2, at, ridged=True),
        octaves(5, 3, at),
    ]


def save(name: str, channels: list[Field]) -> None:
    """Store four channels as 8-bit RGBA."""
    texels = np.clip(np.stack(channels, axis=-1) * 255 + 0.5, 0, 255).astype(np.uint8)
    np.save(Path(__file__).parent / "noise" / f"{name}.npy", texels)


def main() -> None:
    """Write every texture. The shader that declares each says what its channels are for."""
    rng = np.random.default_rng(7)
    save(
        "volume",
        [billows(rng, 64, 3, {4: 0.62, 9: 0.27, 17: 0.11}), *(clouds(rng, 64, 3, 3, 20) for _ in range(3))],
    )
    save(
        "detail",
        [billows(rng, 256, 2, {8: 0.55, 17: 0.3, 37: 0.15}), *(clouds(rng, 256, 2, 5, 90) for _ in range(3))],
    )
    save("puffs", with_slopes(billows(rng, 64, 3, {4: 0.7, 9: 0.3})))
    save("turbulence", turbulence(rng, 64))


if __name__ == "__main__":
    main()
