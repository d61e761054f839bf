"""Meshes for tests."""

import numpy as np
import trimesh
from PIL import Image

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def quarters():
    """An image that is red and green above blue and white."""
    return Image.fromarray(np.array([[RED, GREEN], [BLUE, WHITE]], np.uint8).repeat(8, 0).repeat(8, 1))


def poster(image=None):
    """A textured square two units wide that faces +z."""
    corners = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])
    visual = trimesh.visual.TextureVisuals((corners[:, :2] + 1) / 2, image=image or quarters())
    return trimesh.Trimesh(corners, [(0, 1, 2), (0, 2, 3)], visual=visual, process=False)


def crate(color=None, at=(0, 0, 0)):
    box = trimesh.creation.box().apply_translation(at)
    if color:
        box.visual.face_colors = color
    return box


def untidy():
    """An inside-out crate with holes, doubled and flipped faces, faces with no area, and an unused vertex."""
    box = crate()
    faces = [*box.faces[2:, ::-1], box.faces[5], box.faces[6, ::-1], (0, 0, 1), (3, 3, 3)]
    return trimesh.Trimesh([*box.vertices, (9, 9, 9)], faces, process=False)
