"""What the viewer shows: an effect on a backdrop, or a full-screen shader. Each keeps its last good version."""

import dataclasses
from pathlib import Path

import numpy as np

from pyrofx_scene.canvas import Canvas
from pyrofx_scene.effects.component import Component, Effect, Layer
from pyrofx_scene.effects.light import Light
from pyrofx_scene.effects.plan import Plan
from pyrofx_scene.errors import PyrofxError, ShaderError
from pyrofx_scene.flipbook.backdrop import SETTINGS, Backdrop, illuminate
from pyrofx_scene.flipbook.framing import Framing, Prober
from pyrofx_scene.flipbook.timing import life
from pyrofx_scene.gpu.guest import Guest
from pyrofx_scene.gpu.program import Program
from pyrofx_scene.passes.shader_pass import ShaderPass
from pyrofx_scene.render.registry import draws_for, register
from pyrofx_scene.render.sources import effect_sources, stages_of
from pyrofx_scene.scene import Scene
from pyrofx_scene.viewer.document import layers_of
from pyrofx_scene.viewer.meter import Meter
from pyrofx_scene.viewer.watch import Watch

_PLAIN = {"black": "#000000", "grey": "#808080", "white": "#ffffff"}
BACKDROPS = SETTINGS | {
    name: SETTINGS["day"]._replace(zenith=shade, horizon=shade, ground=None) for name, shade in _PLAIN.items()
}
_ROOM = 1.25
_NEAREST, _FARTHEST = 0.02, 200
# Stands in for a muted layer, because a layer's seed depends on its place in the list.
_SILENCE = Layer(Light(intensity=0, radius=0.001, duration=0.01))
# Long enough for the scene to forget its last flash, which would soften the next.
_CALM_SECONDS = 10


class EffectPreview:
    """Plays one effect, and reloads its shaders when they are saved."""

    def __init__(self, seed: int, quality: str) -> None:
        self.scene = Scene(quality=quality)
        self.seed = seed
        self.solo: int | None = None
        self.backdrop = "night"
        self.error = ""
        self.lifetime = np.inf
        self._backdrop = Backdrop()
        self._framing = Framing(0, 0, 1, 1)
        self.camera = self._framing.camera(1, _ROOM)
        self._needs_framing = True
        self._playing: tuple[Effect, int, int | None] | None = None
        self._kinds: set[type[Component]] = set()
        self._watch = Watch()

    def show(self, effect: Effect | None) -> None:
        """Call every frame. It does nothing unless the effect, the seed or the solo layer changed."""
        if effect is None or self._playing == (effect, self.seed, self.solo):
            return
        if self.solo is not None and self.solo >= len(effect.layers):
            self.solo = None
        plan = Plan(effect)
        self._playing, self.lifetime = (effect, self.seed, self.solo), plan.lifetime
        if (kinds := {part.kind[0] for part in plan.parts}) != self._kinds:
            self._kinds = kinds
            self._check_shaders()
        self._spawn()

    def poll(self) -> bool:
        """Take up the effect's shaders if they were saved and compile, and say whether they were saved."""
        if not self._watch.changed():
            return False
        if self._check_shaders():
            # Programs are kept for each `Draw` object, so copies get new ones.
            for kind in self._kinds:
                register(kind, *map(dataclasses.replace, draws_for(kind)))
            self._spawn()
        return True

    def frame(self) -> None:
        """Bring the whole effect back into view."""
        self._needs_framing = True

    def zoom(self, clicks: float) -> None:
        """Move toward the effect."""
        self.camera.on_mouse_scroll(0, 0, 0, clicks)
        size = self._framing.size
        self.camera.distance = min(max(self.camera.distance, _NEAREST * size), _FARTHEST * size)

    def pan(self, right: float, up: float) -> None:
        """Slide the picture by these shares of its height."""
        camera = self.camera
        height = 2 * camera.distance * np.tan(np.radians(camera.fov / 2))
        camera.target = np.subtract(camera.target, np.reshape(camera.view, (4, 4))[:3, :2] @ (right, up) * height)

    def draw(self, age: float, aspect: float, meter: Meter) -> None:
        """Fill the viewport, whose depth must be clear."""
        scene, setting = self.scene, BACKDROPS[self.backdrop]
        try:
            if self._needs_framing and self._playing:
                self._reframe(self._playing[0], aspect)
            framing, camera = self._framing, self.camera
            self._backdrop.aim(setting, camera, aspect, framing.floor, framing.size)
            self._backdrop.draw(0)
            illuminate(scene, setting)
            scene.ground = framing.floor if framing.grounded or setting.ground else None
            for node in scene.children:
                node.age = age
            view, projection = camera.view, camera.projection(aspect)
            with meter.measuring():
                scene.draw(view, projection)
        except ShaderError as error:
            self.error = str(error)
            scene.clear()

    def _reframe(self, effect: Effect, aspect: float) -> None:
        self.scene.clear()
        prober, ages = Prober(self.scene, effect, self.seed), life(effect).samples(12)
        self._needs_framing = False
        rough = prober.survey(ages)
        self._framing = prober.refine(rough, ages) if rough else prober.loose._replace(grounded=True)
        self.camera = self._framing.camera(aspect, _ROOM)
        self._spawn()

    def _spawn(self) -> None:
        if self._playing is None:
            return
        effect, seed, solo = self._playing
        if solo is not None:
            layers = layers_of(effect)[: solo + 1]
            effect = effect.replace(layers=[*[_SILENCE] * solo, layers[-1]])
        self.scene.clear()
        self.scene.update(_CALM_SECONDS)
        self.scene.spawn(effect, seed=seed)

    def _check_shaders(self) -> bool:
        """Compile the effect's shaders on the side, and watch their files."""
        try:
            with Guest() as gpu:
                for kind in self._kinds:
                    for draw in draws_for(kind):
                        self._watch.add(Path(file) for file in (draw.vertex, draw.fragment) if Path(file).is_absolute())
                        for stage in stages_of(draw):
                            sources = effect_sources(kind, draw, stage)
                            self._watch.add(file for source in sources for file in source.files)
                            Program(gpu, *sources).finish()
        except ShaderError as error:
            self.error = str(error)
            return False
        self.error = ""
        return True


class ShaderPreview:
    """Runs a full-screen shader file, and reloads it when it or a file that it includes is saved."""

    lifetime = np.inf

    def __init__(self, path: Path) -> None:
        self.path = path
        self.error = ""
        self.mouse = (0.0, 0.0, 0.0, 0.0)
        self._pass: ShaderPass | None = None
        self._watch = Watch([path])
        self._load()

    def poll(self) -> bool:
        """Take up the shader if it was saved and compiles, and say whether it was saved."""
        changed = self._watch.changed()
        if changed:
            self._load()
        return changed

    def draw(self, age: float, aspect: float, meter: Meter) -> None:
        """Fill the viewport."""
        if self._pass is not None:
            self._pass.mouse = self.mouse
            with meter.measuring():
                self._pass.draw(age)

    def _load(self) -> None:
        try:
            candidate = ShaderPass(self.path)
            self._watch.add(candidate.files)
            with Canvas(1, 1):
                candidate.draw(0)
        except PyrofxError as error:
            self.error = str(error)
        else:
            self._pass, self.error = candidate, ""
