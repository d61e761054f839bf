"""`ShaderPass`: a user's own full-screen fragment shader."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene import checks
from pyrofx_scene.effects.images import MAX_IMAGE_SIDE, load_image
from pyrofx_scene.errors import ArgumentError, ArgumentTypeError, unknown_name
from pyrofx_scene.files import PathLike, as_path, checked_stamp
from pyrofx_scene.gpu.source import Source
from pyrofx_scene.passes.dialects import MOUSE_NAMES, SIZE_NAMES, TIME_NAMES, translate, written_name
from pyrofx_scene.passes.screen_pass import Paint, ScreenPass

if TYPE_CHECKING:
    from pyrofx_scene.gpu.guest import Guest
    from pyrofx_scene.gpu.pen import Pen
    from pyrofx_scene.gpu.program import Program

MAX_SOURCE_BYTES = 1 << 20
# Seconds over which the picture dissolves into its beginning, once the time passes the period.
_DISSOLVE = 2.0
_FRAME_RATE = 60


def _load(source: str | PathLike) -> tuple[Source, str]:
    """The shader with its includes, and what error messages call it."""
    if isinstance(source, str) and (re.search(r"[\n;{]", source) or not source.strip()):
        if len(source) > MAX_SOURCE_BYTES:
            raise ArgumentError(f"the shader is over the limit of {MAX_SOURCE_BYTES >> 20} MB")
        return Source().add_text(source, "your shader"), "your shader"
    path = as_path(source)
    checked_stamp("shader", path, MAX_SOURCE_BYTES)
    return Source().add_file(path, as_path(".")), str(path)


def _white_noise() -> NDArray[np.uint8]:
    """Green and alpha repeat red and blue 37 and 17 texels on, which Shadertoy's 3D noise functions count on."""
    red_blue = np.random.default_rng(0).integers(0, 256, (256, 256, 2), np.uint8)
    return np.stack([red_blue, np.roll(red_blue, (17, 37), (0, 1))], axis=-1).reshape(256, 256, 4)


def _numbers(name: str, value: Any) -> tuple[float, ...]:
    try:
        numbers = np.ravel(value).tolist()
    except ValueError:
        raise ArgumentError(f"{name} must be a number or rows of numbers, not {value!r:.100}") from None
    return tuple(checks.number(name, int(number) if isinstance(number, bool) else number) for number in numbers)


def _texels(name: str, image: Any) -> NDArray[Any]:
    """Rows of RGBA, bottom row first."""
    if isinstance(image, str | os.PathLike) or hasattr(image, "getbands"):
        image = load_image(image)
    texels = np.atleast_3d(image)
    if np.ndim(image) not in (2, 3) or texels.dtype.kind not in "uf" or texels.shape[2] not in (1, 3, 4):
        raise ArgumentTypeError(f"{name} must be rows of grey, RGB or RGBA, as uint8 or float, not {image!r:.100}")
    for side in texels.shape[:2]:
        checks.integer(f"each side of {name}", side, 1, MAX_IMAGE_SIDE)
    texels = texels[::-1] / (np.iinfo(texels.dtype).max if texels.dtype.kind == "u" else 1)
    return np.asarray(texels.repeat(3 if texels.shape[2] == 1 else 1, axis=2), np.float32)


class ShaderPass(ScreenPass):
    """Runs a fragment shader written for Shadertoy, WebGL or GLSL 3.30 over the bound viewport.

    Args:
        source: The shader's text, or the path of its file.
        uniforms: First values for its own uniforms; see `set`.
        period: Seconds after which its time dissolves back to zero, so that a float can still tell one frame from
            the next. With None, time runs on.
    """

    def __init__(
        self, source: str | PathLike, uniforms: Mapping[str, Any] | None = None, *, period: float | None = 3600
    ) -> None:
        self._sources = translate(*_load(source))
        self._period = None if period is None else checks.number("period", period, 2 * _DISSOLVE)
        declarations = re.findall(r"\buniform\s+(?:\w+p\s+)?(\w+)\s+([^;]*);", self._sources[1].text)
        self._types = {
            name: glsl_type
            for glsl_type, names in declarations
            for name in re.findall(r"(?:^|,)\s*([A-Za-z_]\w*)", names)
            if not name.startswith("pyrofx_")
        }
        self._values: dict[str, tuple[float, ...]] = {}
        self._images: dict[str, NDArray[Any]] = {}
        self._mouse: tuple[float, ...] = (0, 0, 0, 0)
        if not isinstance(uniforms, Mapping | None):
            raise ArgumentTypeError(f"uniforms must be a dict of names and values, not {uniforms!r:.100}")
        self.set(**(uniforms or {}))

    @property
    def files(self) -> frozenset[Path]:
        """The files that were read, includes too."""
        return frozenset(self._sources[1].files)

    @property
    def mouse(self) -> Sequence[float]:
        """`iMouse`: x and y in pixels from the viewport's lower left, and optionally those of the last click."""
        return self._mouse

    @mouse.setter
    def mouse(self, value: Sequence[float]) -> None:
        numbers = _numbers("mouse", value)
        if len(numbers) not in (2, 4):
            raise ArgumentError(f"mouse must be two or four numbers, not {value!r:.100}")
        self._mouse = (*numbers, 0, 0)[:4]

    def set(self, /, **uniforms: Any) -> None:
        """Give uniforms new values: numbers, sequences, matrices in GL order, or for a sampler2D an image."""
        values, images = {}, {}
        for name, value in uniforms.items():
            if name not in self._types:
                raise ArgumentError(unknown_name("uniform", name, self._types))
            if self._types[name] == "sampler2D":
                images[name] = _texels(name, value)
            else:
                values[name] = self._checked(name, value)
        self._values |= values
        self._images |= images

    def _checked(self, name: str, value: Any) -> tuple[float, ...]:
        glsl_type, numbers = self._types[name], _numbers(name, value)
        shape = re.fullmatch(r"float|u?int|bool|[biu]?vec([234])|mat([234])", glsl_type)
        if not shape:
            raise ArgumentTypeError(f"{name} is a {glsl_type}, which cannot be set")
        width = int(shape[1] or 1) * int(shape[2] or 1) ** 2
        is_array = re.search(rf"\buniform\b[^;]*\b{name}\s*\[", self._sources[1].text)
        if not numbers or (len(numbers) % width if is_array else len(numbers) != width):
            raise ArgumentError(f"{name} is a {glsl_type} of {width} numbers, not {len(numbers)}")
        return numbers if glsl_type[0] in "fvm" else tuple(checks.integer(name, number) for number in numbers)

    def _prepare(self, gpu: Guest) -> Paint:
        from pyrofx_scene.gpu.pen import Blend
        from pyrofx_scene.gpu.resources import Texture
        from pyrofx_scene.render.library import Library

        library = Library(gpu)
        program = library.compile(gpu, self._sources)
        noise = _white_noise()
        shown: dict[str, NDArray[Any]] = {}
        channels = [name for name in program.samplers if name not in library.textures]

        def paint(pen: Pen, time: float) -> None:
            for sampler in channels:
                image = self._images.get(written_name(sampler), noise)
                if shown.get(sampler) is not image:
                    library.textures[sampler] = Texture.from_array(pen.gpu, image)
                    shown[sampler] = image
            for moment, share in self._moments(time):
                pen.into_host(Blend.REPLACE if share == 1 else Blend.OVER)
                program.use(pen, library.textures, pyrofx_origin=pen.gpu.surface.viewport[:2], pyrofx_share=share)
                self._upload(pen, program, moment, noise)
                library.triangle.draw(pen)

        return paint

    def _moments(self, time: float) -> list[tuple[float, float]]:
        """The shader's times to draw, one over the other, each with its opacity."""
        if self._period is None or time < self._period:
            return [(time, 1)]
        time %= self._period
        return [(time + self._period, 1), (time, time / _DISSOLVE)] if time < _DISSOLVE else [(time, 1)]

    def _upload(self, pen: Pen, program: Program, time: float, noise: NDArray[Any]) -> None:
        channels = [self._images.get(f"iChannel{index}", noise).shape for index in range(4)]
        supplied = {
            **dict.fromkeys((*TIME_NAMES, "iChannelTime"), (time,) * 4),
            **dict.fromkeys(SIZE_NAMES, (*pen.gpu.surface.viewport[2:], 1)),
            **dict.fromkeys(MOUSE_NAMES, self._mouse),
            "iTimeDelta": (1 / _FRAME_RATE,),
            "iFrameRate": (_FRAME_RATE,),
            "iFrame": (round(time * _FRAME_RATE),),
            "iDate": (0, 0, 0, time),
            "iChannelResolution": tuple(number for rows, columns, _ in channels for number in (columns, rows, 1)),
        }
        for name, uniform in program.uniforms.items():
            if numbers := self._values.get(written_name(name)) or supplied.get(name):
                # A shader chooses its own types, such as vec2 or vec3 for iResolution.
                convert = type(uniform.number_type().value)
                program.set(pen, name, tuple(map(convert, numbers[: uniform.length * uniform.width])))
