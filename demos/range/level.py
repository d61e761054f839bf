"""What stands where, and what a rocket or the player bumps into."""

from dataclasses import dataclass

import numpy as np
import trimesh
from pyglet.math import Vec3

from pyrofx_scene.demos import _props as props

HALF_WIDTH = 18
SUN_DIRECTION = Vec3(-0.8, 0.42, 0.3).normalize()
SUN_COLOR, AMBIENT_COLOR = (0.74, 0.55, 0.38), (0.33, 0.39, 0.52)

BARRELS = [
    *[(-0.6, 0, 0.4), (0.2, 0, 0), (-2.8, 0, -1.8), (2.9, 0, -2.2), (-4.6, 0, -4.4), (5, 0, -4.8), (5.7, 0, -4.4)],
    *[(-12.5, 0, 3), (-13.2, 0, 2.5), (-12, 0, 0), (-13, 0, -2.8)],
    *[(13, 0, 4), (12.4, 0, 1.2), (13.2, 0, 0.8)],
    *[(-1.5, 0, -12), (1.2, 0, -11.4), (3.8, 0, -12.4)],
]
CRATES = [
    *[(2, 0, 0.8), (-3.2, 0, 0.4), (-4.3, 0, 0.1), (-3.7, 1, 0.2), (7.2, 0, -3.4), (7.2, 1, -3.4)],
    *[(-10.4, 0, 1.6), (-11, 0, -2.4), (10.8, 0, 2.8), (10.8, 1, 2.8), (-0.2, 0, -13.2), (2.4, 0, -13.4)],
]


@dataclass(eq=False)
class Target:
    """A barrel or a crate."""

    mesh: trimesh.Trimesh
    position: Vec3
    explosive: bool

    @property
    def center(self) -> Vec3:
        """The middle of it."""
        return self.position + Vec3(0, 0.5, 0)


def fixtures() -> list[trimesh.Trimesh]:
    """Everything that cannot be destroyed, square to the axes so that its bounds are its shape."""
    wall, put, edge = props.wall(2 * HALF_WIDTH // 3, 2.8), props.placed, HALF_WIDTH
    return [
        *(put(wall, (0, 0, z)) for z in (-edge, edge)),
        *(put(wall, (x, 0, 0), 90) for x in (-edge, edge)),
        put(props.container(props.BLUE), (-8, 0, -8.5)),
        put(props.container(props.YELLOW), (-9, 2.5, -8.6)),
        put(props.container(props.GREEN), (10, 0, -10), 90),
        put(props.container(props.RED), (12.5, 0, -11), 90),
        put(props.container(props.BLUE), (12, 0, 14)),
        put(props.tower(), (5, 0, -20.5)),
        put(props.tower(), (-20.5, 0, 8)),
        *(put(props.barrier(), (x, 0, 5.5)) for x in (-6.5, -4, 4.5, 7)),
    ]


class Level:
    """The fixtures, and the targets that are still standing."""

    def __init__(self) -> None:
        self.fixtures = fixtures()
        ground = [(-HALF_WIDTH, -1, -HALF_WIDTH), (HALF_WIDTH, 0, HALF_WIDTH)]
        self._fixed_boxes = [np.array(ground), *(mesh.bounds for mesh in self.fixtures)]
        self.targets: list[Target] = []
        self._find_boxes()

    def restock(self) -> None:
        """Put every target back."""
        self.targets = [Target(props.barrel(), Vec3(*at), explosive=True) for at in BARRELS]
        self.targets += [Target(props.crate(), Vec3(*at), explosive=False) for at in CRATES]
        self._find_boxes()

    def remove(self, target: Target) -> None:
        """Take a target away."""
        self.targets.remove(target)
        self._find_boxes()

    def cast(self, start: Vec3, step: Vec3) -> tuple[Vec3, Vec3] | None:
        """The first point and normal that a move from `start` meets."""
        crossings = (self._boxes - start) / np.where(np.abs(step) < 1e-9, 1e-9, step)
        entries, exits = crossings.min(axis=1), crossings.max(axis=1).min(axis=1)
        entry = entries.max(axis=1)
        entry[(entry > exits) | (exits < 0)] = np.inf
        box = entry.argmin()
        if entry[box] > 1:
            return None
        normal = -np.sign(step) * (np.arange(3) == entries[box].argmax())
        return start + step * max(float(entry[box]), 0), Vec3(*normal.tolist())

    def overlap(self, position: Vec3, radius: float) -> float:
        """How deeply someone standing here is inside anything; 0 in the clear."""
        at, boxes = (position.x, position.z), self._boxes[1:, :, ::2]
        return max(float(np.minimum(at - boxes[:, 0], boxes[:, 1] - at).min(axis=1).max()) + radius, 0)

    def _find_boxes(self) -> None:
        self._boxes = np.array(self._fixed_boxes + [target.mesh.bounds + target.position for target in self.targets])
