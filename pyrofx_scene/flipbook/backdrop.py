"""`Backdrop`: a floor and a sky for an effect to stand in."""

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from pyrofx_scene.effects.color import color
from pyrofx_scene.passes.screen_pass import Paint, ScreenPass

if TYPE_CHECKING:
    from pyrofx_scene.gpu.guest import Guest
    from pyrofx_scene.gpu.pen import Pen
    from pyrofx_scene.orbit_camera import OrbitCamera
    from pyrofx_scene.scene import Scene


class Setting(NamedTuple):
    """The colours of a time of day."""

    zenith: str
    horizon: str
    ground: str | None
    """None for no floor."""
    sun: str
    ambient: str


SETTINGS = {
    "night": Setting("#06080f", "#151a28", "#23252c", "#6d7896", "#4b5368"),
    "day": Setting("#6f9fd8", "#c9d8e6", "#9a9384", "#fff3e2", "#7f8ca3"),
}


class Backdrop(ScreenPass):
    """Call `aim`, then `draw`, on a cleared depth buffer."""

    def __init__(self) -> None:
        self._uniforms: dict[str, Any] = {}

    def aim(self, setting: Setting, camera: OrbitCamera, aspect: float, floor: float, size: float) -> None:
        """Look through a camera at a floor of this height, whose tiles and fog suit an effect of this size."""
        turn = np.reshape(camera.view, (4, 4))
        turn[3, :3] = 0
        to_clip = turn @ np.reshape(camera.projection(aspect), (4, 4))
        x, y, z = camera.position
        self._uniforms = {
            "to_clip": to_clip.ravel().tolist(),
            "from_clip": np.linalg.inv(to_clip).ravel().tolist(),
            "eye": (x, y - floor if setting.ground else 0, z),
            "tile": 10.0 ** round(math.log10(size / 2)),
            "reach": 8 * size,
        } | {name: color(name, getattr(setting, name) or "black")[:3] for name in ("zenith", "horizon", "ground")}

    def _prepare(self, gpu: Guest) -> Paint:
        from pyrofx_scene.render.library import Library

        library = Library(gpu)

        def paint(pen: Pen, time: float) -> None:
            pen.into_host()
            with pen.depth_tested(reversed_depth=False):
                library.fill(pen, "backdrop/backdrop.frag", **self._uniforms)

        return paint


def illuminate(scene: Scene, setting: Setting) -> None:
    """Light a scene's smoke and solids to match."""
    scene.sun_color, scene.ambient_color = setting.sun, setting.ambient
