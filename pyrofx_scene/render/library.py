"""Programs and textures, each built on first use and kept."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from numpy.typing import NDArray

from pyrofx_scene.effects.component import Component
from pyrofx_scene.gpu.guest import Guest
from pyrofx_scene.gpu.pen import Pen
from pyrofx_scene.gpu.program import Program
from pyrofx_scene.gpu.resources import Geometry, Texture
from pyrofx_scene.gpu.source import Source
from pyrofx_scene.render.registry import Draw, Stage
from pyrofx_scene.render.sources import EffectKey, effect_sources, screen_sources
from pyrofx_scene.render.textures import NOISE

Loaders = Mapping[str, Callable[[], NDArray[Any]]]


class Library:
    """What one GL context has compiled and uploaded."""

    def __init__(self, gpu: Guest) -> None:
        self.textures: dict[str, Texture] = {}
        """What each sampler reads, by its name in GLSL."""
        self.triangle = Geometry(gpu, 3)
        self._programs: dict[tuple[Any, ...], Program] = {}
        self._started: dict[tuple[Any, ...], Program] = {}

    def compile(self, gpu: Guest, sources: tuple[Source, Source]) -> Program:
        """Link a program, and upload the noise that it reads."""
        return self._finished(gpu, Program(gpu, *sources), {})

    def start_compiling(self, gpu: Guest, effects: Iterable[EffectKey], screens: Iterable[tuple[str, ...]]) -> None:
        """Hand the driver many programs at once, so that it can compile them on all cores."""
        gpu.compile_in_parallel()
        self._started = {key: Program(gpu, *effect_sources(*key)) for key in effects if key not in self._programs}
        self._started |= {key: Program(gpu, *screen_sources(*key)) for key in screens if key not in self._programs}

    def effect_program(self, gpu: Guest, component: type[Component], draw: Draw, stage: Stage) -> Program:
        """The program of a draw in a stage."""
        key = (component, draw, stage)
        return self._programs.get(key) or self._build(gpu, key, effect_sources, draw.textures)

    def screen_program(self, gpu: Guest, fragment: str, *defines: str) -> Program:
        """The program that runs a fragment shader over the whole viewport, when `triangle` is drawn."""
        key = (fragment, *defines)
        return self._programs.get(key) or self._build(gpu, key, screen_sources, {})

    def fill(self, pen: Pen, fragment: str, *defines: str, **uniforms: Any) -> None:
        """Run a fragment shader over the region begun."""
        pen.cull_back_faces(False)
        self.screen_program(pen.gpu, fragment, *defines).use(pen, self.textures, **uniforms)
        self.triangle.draw(pen)

    def _build(
        self, gpu: Guest, key: tuple[Any, ...], sources: Callable[..., tuple[Source, Source]], textures: Loaders
    ) -> Program:
        program = self._started.pop(key, None) or Program(gpu, *sources(*key))
        self._programs[key] = self._finished(gpu, program, textures)
        return program

    def _finished(self, gpu: Guest, program: Program, textures: Loaders) -> Program:
        program.finish()
        for name, load in {**NOISE, **textures}.items():
            if name in program.samplers and name not in self.textures:
                self.textures[name] = Texture.from_array(gpu, load())
        return program
