"""Every shader is valid GLSL 3.30, and every GL name is in OpenGL 3.3."""

import re
import subprocess
from importlib import import_module
from pathlib import Path

from hosts import Framebuffer, medley, own_window
from pyglet.math import Mat4

import pyrofx_scene as fx
from pyrofx_scene.gpu.program import Program
from pyrofx_scene.gpu.resources import Geometry
from pyrofx_scene.gpu.source import LIBRARY
from pyrofx_scene.render.environment import QUALITIES

VERSIONS = "1_0 1_1 1_2 1_3 1_4 1_5 2_0 2_1 3_0 3_1 3_2 3_3"
# Used only where the driver has the extension, to undo what the game has done with it.
OPTIONAL = {"glClipControl", "GL_CLIP_ORIGIN", "GL_CLIP_DEPTH_MODE", "GL_ZERO_TO_ONE", "GL_NEGATIVE_ONE_TO_ONE"}
OPTIONAL |= {"glBlendFuncSeparatei", "glBlendEquationSeparatei"}


def use_every_program():
    scene = medley()
    for color in ("RGBA8", "SRGB8_ALPHA8"):
        with Framebuffer(128, 128, color):
            for scene.quality in QUALITIES:
                scene.warm_up()
            scene.draw(Mat4(), Mat4())
    flames = [fx.FlamePass(shape=shape, grid=grid) for shape in ("wall", "flame") for grid in (False, True)]
    shaders = "void main() { gl_FragColor = vec4(uTime); }", "void mainImage(out vec4 c, vec2 at) { c = at.xyxy; }"
    with fx.Canvas(8, 8):
        for each in *flames, fx.RaymarchPass("mushroom"), fx.RaymarchPass("shell"), *map(fx.ShaderPass, shaders):
            each.draw(1)


def test_glslang_accepts_every_variant(gl, tmp_path, monkeypatch):
    programs, files, compile_program = set(), set(), Program.__init__

    draw = Geometry.draw

    def record(program, gpu, vertex, fragment):
        programs.add((vertex.text, fragment.text))
        files.update(vertex.files, fragment.files)
        compile_program(program, gpu, vertex, fragment)

    monkeypatch.setattr(Program, "__init__", record)
    # A software renderer generates its code at the first draw, which takes far longer than all the rest.
    monkeypatch.setattr(Geometry, "draw", lambda *_: None)
    with own_window():
        use_every_program()
        monkeypatch.setattr(Geometry, "draw", draw)
        fx.render_frames(fx.ExplodingSphere(), 16, 1, background="day")[0]
    unused = {file.resolve() for file in LIBRARY.glob("*/*") if file.suffix != ".pyc"} - files
    assert unused == {LIBRARY.resolve() / "shader_pass/before.glsl"}  # this one is pasted in, not included

    for vertex, fragment in programs:
        (tmp_path / "a.vert").write_text(vertex)
        (tmp_path / "a.frag").write_text(fragment)
        done = subprocess.run(["glslangValidator", "-l", "a.vert", "a.frag"], cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stdout.decode()
        assert vertex.startswith("#version 330 core\n")
        assert "#extension" not in vertex + fragment


def test_gl_names_are_those_of_opengl_3_3():
    """PyOpenGL's modules are generated from the Khronos registry, one for each version."""
    known = {name for version in VERSIONS.split() for name in dir(import_module(f"OpenGL.raw.GL.VERSION.GL_{version}"))}
    sources = Path(fx.__file__).with_name("gpu").glob("*.py")
    used = {name for file in sources for name in re.findall(r"\bgl\.((?:gl|GL_)\w+)", file.read_text())}
    assert len(used) > 150
    assert used - known == OPTIONAL
