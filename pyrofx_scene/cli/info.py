"""Show the OpenGL driver, what it supports, and what to do if it falls short."""

import argparse
import platform
from collections.abc import Iterator
from importlib.metadata import version

import pyglet

from pyrofx_scene.canvas import Canvas
from pyrofx_scene.effects.fireball import Fireball
from pyrofx_scene.errors import NO_OPENGL, OpenGLError
from pyrofx_scene.gpu.context import ensure_context, has_display
from pyrofx_scene.orbit_camera import OrbitCamera
from pyrofx_scene.scene import Scene

_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render")
_SOFTWARE_ADVICE = (
    'Everything works, but on the CPU, so slowly. Use Scene(quality="low") and a small window, or pyrofx demo '
    "--quality low --size 640x360. If the machine has a graphics card, install its driver."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has no options."""


def run(args: argparse.Namespace) -> None:
    """Print each fact as it is learnt, so that a failure still leaves those before it for a bug report."""
    for label, value in _facts():
        print(f"{label:16}{value}", flush=True)


def _facts() -> Iterator[tuple[str, object]]:
    yield "pyrofx_scene", version("pyrofx_scene")
    yield "pyglet", pyglet.version
    yield "Python", f"{platform.python_version()} on {platform.system()} {platform.machine()}"
    yield "Display", "yes" if has_display() else "none, so demos are recorded to files"
    driver = ensure_context().get_info()
    from pyrofx_scene.gpu.bindings import gl, integer

    yield "Renderer", driver.get_renderer()
    yield "Vendor", driver.get_vendor()
    yield "OpenGL", f"{driver.get_version_string()} (3.3 is needed)"
    yield "Largest texture", integer(gl.GL_MAX_TEXTURE_SIZE)
    yield "Largest volume", integer(gl.GL_MAX_3D_TEXTURE_SIZE)
    yield "Colour targets", integer(gl.GL_MAX_DRAW_BUFFERS)
    yield "Multisampling", f"up to {integer(gl.GL_MAX_SAMPLES)}x"
    if not _draws_fire():
        raise OpenGLError(NO_OPENGL.format(cause="a test explosion came out blank"))
    yield "Test explosion", "drawn"
    on_cpu = any(name in driver.get_renderer().lower() for name in _SOFTWARE_RENDERERS)
    yield "Verdict", _SOFTWARE_ADVICE if on_cpu else "Ready."


def _draws_fire() -> bool:
    scene, camera, canvas = Scene(), OrbitCamera(distance=4), Canvas(32, 32)
    scene.spawn(Fireball(), seed=0).age = 0.3
    with canvas:
        scene.draw(camera.view, camera.projection(1))
    scene.delete()
    return bool(canvas.read().any())
