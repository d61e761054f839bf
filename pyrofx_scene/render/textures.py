"""The noise textures that shaders/lib/noise.glsl and simplex.glsl read."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray


def load_noise(name: str) -> NDArray[Any]:
    """The texels of assets/noise/NAME.npy."""
    with files("pyrofx_scene.assets").joinpath(f"noise/{name}.npy").open("rb") as file:
        return np.asarray(np.load(file))


NOISE: Mapping[str, Callable[[], NDArray[Any]]] = {
    "noise_volume": partial(load_noise, "volume"),
    "noise_detail": partial(load_noise, "detail"),
    "noise_simplex": partial(load_noise, "simplex"),
}
