"""Users' own full-screen shaders, as they would paste them."""

import numpy as np
import pytest
from PIL import Image

import pyrofx_scene as fx
from pyrofx_scene.errors import ShaderError

WEEK = 7 * 24 * 3600
SHADERTOY = """void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fragColor = vec4(fragCoord / iResolution.xy, iTime, 0.0);
}
"""
WEBGL = """precision mediump float;
uniform float uTime;
varying vec2 vUv;
void main() { gl_FragColor = vec4(vUv, uTime, 1.0); }
"""
# Each of these draws x as red, y as green and the time as blue.
STYLES = {
    "shadertoy": SHADERTOY,
    "webgl": WEBGL,
    "byte order mark and CRLF": "\ufeff#version 100\r\n" + WEBGL.replace("\n", "\r\n"),
    "from a web page": "// flamme à la carte\n" + SHADERTOY.replace("    ", "\xa0\xa0"),
    "undeclared": "void main() { gl_FragColor = vec4(vUv, uTime, 1.0); }",
    "declared Shadertoy names": """#ifdef GL_ES
        precision highp float;
        #endif
        #extension GL_OES_standard_derivatives : require
        uniform vec2 iMouse, iResolution; uniform highp float iTime;
        void main(void) { gl_FragColor = vec4(gl_FragCoord.xy / iResolution + iMouse, iTime, 1.0); }""",
    "WebGL 2": """// a comment first
        #version 300 es
        precision highp float; precision highp sampler2D;
        uniform float u_time; in vec2 v_texcoord; layout(location = 0) out vec4 pixel;
        void main() { pixel = vec4(v_texcoord, u_time, 1.0); }""",
    "both entry points": SHADERTOY + "void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }",
    "golfed": """#define R \\
        iResolution.xy
        /*
        #include "missing.glsl"
        uniform float iTime; */
        void mainImage(out vec4 O, vec2 U) { O += vec4(U / R, iTime, 0); }""",
    "names reused inside functions": """#define round(x) (x)
        float same(float iTime) { float texture = iTime; return round(texture); }
        void mainImage(out vec4 color, vec2 pixel) {
            color = vec4(pixel / iResolution.xy, same(iTime), texture(iChannel0, pixel).r);
        }""",
    "names that the desktop has taken": """uniform sampler2D texture; uniform float time; varying vec2 uv;
        float noise2(vec2 p) { return p.x; }
        float round(float x) { return x; }
        void main() {
            float smooth = round(uv.y), filter = step(-1.0, texture2D(texture, uv).r);
            gl_FragColor = vec4(noise2(uv), smooth, time * filter, 1.0);
        }""",
}


def picture(shader, time=0.0, size=(16, 8)):
    with fx.Canvas(*size) as canvas:
        shader.draw(time)
    return canvas.read().astype(int)


def ramps(width, height, blue):
    y, x = np.mgrid[height - 0.5 : 0 : -1, 0.5:width]
    return 255 * np.dstack([x / width, y / height, np.full_like(x, blue), np.ones_like(x)])


def showing(color, declarations=""):
    return f"{declarations}\nvoid mainImage(out vec4 color, vec2 pixel) {{ color = vec4({color}, 1.0); }}"


@pytest.mark.parametrize("style", STYLES)
def test_every_style_sees_the_viewport_as_its_screen(gl, style):
    with fx.Canvas(32, 16) as canvas:
        gl.glViewport(9, 5, 16, 8)
        fx.ShaderPass(STYLES[style]).draw(0.4)
    drawn = canvas.read().astype(int)
    assert np.abs(drawn[3:11, 9:25] - ramps(16, 8, 0.4)).max() <= 1
    drawn[3:11, 9:25] = 0
    assert not drawn.any()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_file_includes_its_neighbours(gl, tmp_path, encoding):
    (tmp_path / "common.glsl").write_text("// café\n" + SHADERTOY, encoding, newline="\r\n")
    (tmp_path / "main.frag").write_text('#include "common.glsl"', encoding)
    for path in (tmp_path / "main.frag", str(tmp_path / "main.frag")):
        assert np.abs(picture(fx.ShaderPass(path), 0.2) - ramps(16, 8, 0.2)).max() <= 1
        assert (tmp_path / "common.glsl").resolve() in fx.ShaderPass(path).files


@pytest.mark.parametrize("include", ['"lib/noise.glsl"', "<noise.glsl>"])
def test_the_noise_library_can_be_included(gl, include):
    shader = fx.ShaderPass(showing("noise2d(pixel / 64.0).g, noise3d(pixel.xyx / 64.0).gb", f"#include {include}"))
    noise = picture(shader, size=(64, 64))[..., :3] / 255
    assert noise.mean() == pytest.approx(0.5, abs=0.05)
    assert noise.std() == pytest.approx(0.16, abs=0.04)


def test_simplex_noise_can_be_included_and_tiles(gl):
    noise = picture(
        fx.ShaderPass(showing("0.5 + simplex2d(pixel / 256.0).rgb", '#include "simplex.glsl"')), 0, (512, 512)
    )
    assert noise[..., :3].std() / 255 == pytest.approx(0.16, abs=0.02)
    for axis in (0, 1):
        steps = np.abs(np.diff(noise, axis=axis)).mean(axis=(1 - axis, 2))
        assert steps[255] < 2 * steps.mean()


def test_uniforms_and_the_mouse_reach_the_shader(gl):
    source = showing(
        "(turn * tint).x * gains[count], on ? iMouse.x : 0.0, iMouse.w",
        "uniform vec2 tint; uniform mat2 turn; uniform float gains[2], unused; uniform int count; uniform bool on;",
    )
    shader = fx.ShaderPass(source, {"tint": (0, 0.4), "turn": [[0, 0], [1, 0]], "gains": np.array([1, 2]), "unused": 1})
    assert picture(shader)[0, 0].tolist() == [102, 0, 0, 255]
    shader.set(count=1, on=True)
    shader.mouse = (0.2, 0, 0, 0.6)
    assert picture(shader)[0, 0].tolist() == [204, 51, 153, 255]


def test_a_channel_shows_its_image_upright_or_else_noise(gl, tmp_path):
    shader = fx.ShaderPass(showing("texture(iChannel1, pixel / iChannelResolution[1].xy).rgb"))
    assert picture(shader)[..., :3].std() > 60
    image = np.random.default_rng(1).integers(0, 256, (8, 16, 3), np.uint8)
    shader.set(iChannel1=image)
    assert np.abs(picture(shader)[..., :3] - image).max() <= 1
    Image.fromarray(image).quantize(128).save(tmp_path / "palette.png")
    shader.set(iChannel1=tmp_path / "palette.png")
    assert np.abs(picture(shader)[..., :3] - image).mean() < 3


@pytest.mark.parametrize(
    ("uniforms", "message"),
    [
        ({"tnit": (1, 1, 1)}, "did you mean 'tint'"),
        ({"tint": (1, 1)}, "vec3 of 3 numbers, not 2"),
        ({"tint": "red"}, "must be a number"),
        ({"tint": (1, float("nan"), 1)}, "nan"),
        ({"count": 1.5}, "whole number"),
        ({"image": 3}, "rows of"),
    ],
)
def test_a_bad_uniform_is_refused_and_changes_nothing(gl, uniforms, message):
    declarations = "uniform vec3 tint; uniform int count; uniform float gain; uniform sampler2D image;"
    shader = fx.ShaderPass(showing("vec3(gain)", declarations), {"gain": 0.2})
    with pytest.raises(fx.PyrofxError, match=message):
        shader.set(gain=1, **uniforms)
    assert picture(shader)[0, 0, 0] == 51


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_compile_error_shows_the_users_line(gl, newline):
    lines = ["#version 300 es", '#include "noise.glsl"', "/* two", "lines */", "#define A \\", "1.0", "void main() {"]
    shader = fx.ShaderPass(newline.join([*lines, "  gl_FragColor = vec4(flmae); // here", "}"]))
    with pytest.raises(ShaderError, match=r"your shader, line 8: .*flmae.*\n +gl_FragColor = vec4\(flmae\); // here"):
        picture(shader)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "neither"),
        ("float f() { return 1.0; }", "neither"),
        ('\n#include "nope.glsl"', "line 2: cannot read the shader nope.glsl"),
        ("nope.frag", "cannot read the shader nope.frag"),
        (";" * 2_000_000, "limit"),
        (None, "path"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_shader_is_refused_at_once(source, message):
    with pytest.raises(fx.PyrofxError, match=message):
        fx.ShaderPass(source)


@pytest.mark.parametrize("start", [10, WEEK + 10])
def test_every_frame_moves_on_after_a_week(gl, start):
    shader = fx.ShaderPass(showing("vec3(fract(iTime))"))
    steps = np.diff([picture(shader, start + frame / 60)[0, 0, 0] for frame in range(8)])
    assert set(steps) <= {4, 5}


@pytest.mark.parametrize("wrap", [3600, WEEK])
def test_the_picture_dissolves_where_time_wraps(gl, wrap):
    shader = fx.ShaderPass(showing("vec3(iTime / 3600.0)"))
    greys = [picture(shader, wrap + step / 10)[0, 0, 0] for step in range(-2, 23)]
    assert (greys[0], greys[-1]) == (255, 0)
    assert np.abs(np.diff(greys)).max() <= 14
    assert picture(fx.ShaderPass(showing("vec3(iTime / 3600.0)"), period=None), wrap + 5)[0, 0, 0] == 255
