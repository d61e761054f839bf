"""Renders effects to pictures, with no display."""

from pyrofx_scene.flipbook.frames import Frames, export, render_frames

__all__ = ["Frames", "export", "render_frames"]
