"""Makes GLSL 3.30 of fragment shaders written for Shadertoy or WebGL. Needs no GL."""

import re

from pyrofx_scene.errors import ShaderError
from pyrofx_scene.gpu.source import LIBRARY, Source

TIME_NAMES = ("iTime", "iGlobalTime", "uTime", "u_time", "time")
SIZE_NAMES = ("iResolution", "uResolution", "u_resolution", "resolution")
MOUSE_NAMES = ("iMouse", "uMouse", "u_mouse")

# What a shader may use without declaring it.
_IMPLIED = {
    "iTime": "uniform float iTime;",
    "iGlobalTime": "uniform float iGlobalTime;",
    "uTime": "uniform float uTime;",
    "iTimeDelta": "uniform float iTimeDelta;",
    "iFrameRate": "uniform float iFrameRate;",
    "iFrame": "uniform int iFrame;",
    "iResolution": "uniform vec3 iResolution;",
    "uResolution": "uniform vec2 uResolution;",
    "iMouse": "uniform vec4 iMouse;",
    "iDate": "uniform vec4 iDate;",
    "iChannelTime": "uniform float iChannelTime[4];",
    "iChannelResolution": "uniform vec3 iChannelResolution[4];",
    **{f"iChannel{index}": f"uniform sampler2D iChannel{index};" for index in range(4)},
    "vUv": "in vec2 vUv;",
}
# Free names in WebGL 1 that are functions or keywords on the desktop.
_FUNCTIONS = (
    *("texture", "noise1", "noise2", "noise3", "noise4", "round", "roundEven", "trunc", "modf", "isnan", "isinf"),
    *("sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "inverse", "transpose", "determinant", "outerProduct"),
)
_KEYWORDS = (
    "smooth",
    "flat",
    "layout",
    "centroid",
    "sample",
    "patch",
    "filter",
    "active",
    "common",
    "buffer",
    "shared",
)
_RENAMED = "pyrofx_own_"
_TYPE = r"\b(?:float|int|uint|bool|[biu]?vec[234]|mat[234]|sampler\w+)\s+"
_PRECISION = r"(?:(?:low|medium|high)p\s+)?"
_OUTPUT = re.compile(rf"\bout\s+{_PRECISION}vec4\s+(\w+)\s*;")
_VARYING = re.compile(rf"\b(?:varying|in)\s+{_PRECISION}vec2\s+(\w+)\s*;")
_MAIN_IMAGE_RESULT = re.compile(r"(\bmainImage\s*\(\s*)out\b")


def _declares(code: str, name: str) -> bool:
    """Whether `code` has a variable or function of this name."""
    return bool(re.search(rf"(?:{_TYPE}|\buniform\b[^;]{{0,500}},\s*){name}\b|,\s*{name}\s*=[^=]", code))


def _top_level(code: str) -> str:
    """The code outside all braces and parentheses."""
    kept, depth = [], 0
    for piece in re.split(r"([{}()])", code):
        depth += (piece in ("{", "(")) - (piece in ("}", ")"))
        kept.append(piece if depth <= 0 else " ")
    return "".join(kept)


def written_name(name: str) -> str:
    """The name under which the user wrote a uniform of the translated shader."""
    return name.removeprefix(_RENAMED)


def translate(fragment: Source, label: str) -> tuple[Source, Source]:
    """Wrap a user's shader so that it sees the viewport as the whole screen. Returns a vertex shader, and it."""
    # WebGL starts the result at zero, and many shaders add to it straight away.
    fragment.body = _MAIN_IMAGE_RESULT.sub(r"\1inout", "\n".join(fragment.body)).split("\n")
    code = "\n".join(fragment.body)
    words = set(re.findall(r"\w+", code))
    has_main = re.search(r"\bvoid\s+main\s*\(", code)
    if not has_main and "mainImage" not in words:
        raise ShaderError(f"{label} has neither `void mainImage(out vec4 color, in vec2 pixel)` nor `void main()`")

    output = _OUTPUT.search(code) if has_main else None
    varying, outside = _VARYING.search(code), _top_level(code)
    undefined = words - set(re.findall(r"#\s*define\s+(\w+)", code))
    clashes = [name for name in _FUNCTIONS if name in undefined and _declares(outside, name)]
    clashes += [name for name in _KEYWORDS if name in undefined and _declares(code, name)]
    fragment.head += [
        *(["#define PYROFX_HAS_MAIN"] if has_main else []),
        *([f"#define PYROFX_OUTPUT {output[1]}"] if output else []),
        *Source().add_file("shader_pass/before.glsl").body,
        *(line for name, line in _IMPLIED.items() if name in undefined and not _declares(outside, name)),
        *(f"#define {name} {_RENAMED}{name}" for name in clashes),
    ]
    fragment.add_file(LIBRARY / "shader_pass/after.glsl")
    return Source(f"screen_uv {varying[1] if varying else 'vUv'}").add_file("compositor/screen.vert"), fragment
