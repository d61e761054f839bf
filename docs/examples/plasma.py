from dataclasses import KW_ONLY
from pathlib import Path
from typing import Annotated

import pyrofx_scene as fx

HERE = Path(__file__).resolve().parent


class Plasma(fx.Component):
    """A ball of glowing filaments that swells and fades."""

    _: KW_ONLY
    duration: Annotated[float, fx.Number(0.1, 60, "s", "Time until it is gone.")] = 1.5
    color: Annotated[str, fx.Paint("Colour of the filaments.", fiery=True)] = "#50a0ff"

    def profile(self) -> fx.Profile:
        return fx.Profile(lifetime=self.duration, radius=1)


fx.register(Plasma, fx.Draw(fx.Stage.SOFT, HERE / "plasma.vert", HERE / "plasma.frag", hides=False))
