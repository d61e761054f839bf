"""`OrbitCamera`: a camera for demos and tools."""

import math
from typing import Any

from pyglet.math import Mat4

from pyrofx_scene import checks
from pyrofx_scene.checks import VectorLike

_DEGREES_PER_PIXEL = 0.3
_ZOOM_PER_CLICK = 0.9
# Looking straight along the up vector has no defined roll.
_STEEPEST = 89.5


class OrbitCamera:
    """Circles a target, with y up. After `window.push_handlers(camera)`, dragging orbits and the wheel zooms.

    Args:
        target: The point it looks at.
        distance: From the target.
        yaw: Degrees around the target; at 0 it looks along -z.
        pitch: Degrees above the target.
        fov: Vertical field of view in degrees.
    """

    def __init__(
        self, target: VectorLike = (0, 0, 0), distance: float = 10, yaw: float = 0, pitch: float = 15, fov: float = 50
    ) -> None:
        self.target: VectorLike = checks.vector("target", target)
        self.distance = checks.number("distance", distance, 1e-9)
        self.yaw = checks.number("yaw", yaw)
        self.pitch = checks.number("pitch", pitch, -90, 90)
        self.fov = checks.number("fov", fov, 1, 179)

    @property
    def position(self) -> tuple[float, float, float]:
        """Where the camera is."""
        yaw, pitch = math.radians(self.yaw), math.radians(min(max(self.pitch, -_STEEPEST), _STEEPEST))
        x, y, z = self.target
        level = self.distance * math.cos(pitch)
        return x + level * math.sin(yaw), y + self.distance * math.sin(pitch), z + level * math.cos(yaw)

    @property
    def view(self) -> Mat4:
        """The view matrix."""
        from pyrr import matrix44

        return Mat4(*matrix44.create_look_at(self.position, self.target, (0.0, 1.0, 0.0)).ravel().tolist())

    def projection(self, aspect: float) -> Mat4:
        """A perspective projection for a viewport of this width over height, with planes that suit the distance."""
        return Mat4.perspective_projection(aspect, self.distance / 100, self.distance * 100, self.fov)

    def apply(self, window: Any) -> None:
        """Set a pyglet window's view and projection."""
        window.view, window.projection = self.view, self.projection(max(window.width, 1) / max(window.height, 1))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        """Orbit."""
        self.yaw -= dx * _DEGREES_PER_PIXEL
        self.pitch = min(max(self.pitch - dy * _DEGREES_PER_PIXEL, -_STEEPEST), _STEEPEST)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        """Zoom."""
        self.distance *= _ZOOM_PER_CLICK**scroll_y
