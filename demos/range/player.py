"""The player's place, and the camera that follows from it."""

import math

from pyglet.math import Mat4, Vec3

from pyrofx_scene.demos.range.level import Level

SPEED = 5
RADIUS = 0.5


class Player:
    """Angles are in degrees. At yaw 0 the player looks along -z, and yaw grows to the right."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self.eye = Vec3(0.6, 1.7, 10)
        self.yaw = self.pitch = 0.0

    @property
    def forward(self) -> Vec3:
        """The direction of the crosshair."""
        yaw, pitch = math.radians(self.yaw), math.radians(self.pitch)
        return Vec3(math.sin(yaw) * math.cos(pitch), math.sin(pitch), -math.cos(yaw) * math.cos(pitch))

    def view(self, shake: Vec3) -> Mat4:
        """The view matrix, with the eye moved by `shake`."""
        return Mat4.look_at(self.eye + shake, self.eye + shake + self.forward, Vec3(0, 1, 0))

    def turn(self, right: float, up: float) -> None:
        """Look around."""
        self.yaw += right
        self.pitch = min(max(self.pitch + up, -80), 80)

    def walk(self, ahead: float, right: float, dt: float) -> None:
        """Move at up to full speed, sliding along whatever is in the way."""
        sin, cos = math.sin(math.radians(self.yaw)), math.cos(math.radians(self.yaw))
        stride = SPEED * dt / max(math.hypot(ahead, right), 1)
        for way in Vec3(ahead * sin + right * cos, 0, 0), Vec3(0, 0, right * sin - ahead * cos):
            # Comparing lets the player out of a crate that a new round has put on top of them.
            if self._level.overlap(self.eye + way * stride, RADIUS) <= self._level.overlap(self.eye, RADIUS):
                self.eye += way * stride
