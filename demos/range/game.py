"""The rules, and every call to pyrofx_scene."""

import random
from dataclasses import dataclass

import pyglet
from pyglet.math import Mat4, Vec3

import pyrofx_scene as fx
from pyrofx_scene.demos import _props as props
from pyrofx_scene.demos.range.hud import Hud
from pyrofx_scene.demos.range.level import AMBIENT_COLOR, SUN_COLOR, SUN_DIRECTION, Level, Target
from pyrofx_scene.demos.range.player import Player
from pyrofx_scene.demos.range.world import World

ROCKET_SPEED, ROCKET_LIFE, RELOAD = 24, 2.0, 0.6
BLAST_RADIUS = 3.6
BURN_TIME, FIRE_SPACING, MAX_FIRES = 15.0, 5.0, 6
ROUND_PAUSE = 5.0

ROCKET = fx.Effect(
    [
        fx.Flame(width=0.28, height=0.4, roundness=1, speed=3, trail=0.06, stretch=4, light_radius=12, shimmer=0),
        fx.Smoke(duration=ROCKET_LIFE, count=40, lifetime=0.6, size=0.22, radius=0, speed=0.3, opacity=0.3),
    ],
    detonates_at=float("inf"),
)
BLAST = fx.preset("explosion")
BARREL = fx.preset("fuel_barrel")
FIRE = fx.Flame(width=1.2, height=1.5, sparks=12, smoke=0.3, shimmer=0)


@dataclass
class Rocket:
    """A shot in flight."""

    node: fx.Node
    velocity: Vec3


class Game:
    """One player, a level and a score. Call `update` and `draw` once a frame."""

    def __init__(self, window: pyglet.window.BaseWindow, quality: str = "high") -> None:
        self.window = window
        self.scene = scene = fx.Scene(window, quality=quality)
        scene.sun_direction, scene.sun_color, scene.ambient_color = SUN_DIRECTION, SUN_COLOR, AMBIENT_COLOR
        scene.wind = (0.5, 0, -0.2)
        scene.push_handlers(on_detonate=self._on_detonate)
        self.level = Level()
        self._world, self._hud = World(self.level.fixtures), Hud(window)
        # Making a Shatter cuts the mesh, so it is done once, here.
        self._splinters = fx.Shatter(props.crate(), count=14, duration=2.5, speed=10, lift=7)
        self.effects = ROCKET, BLAST, BARREL, FIRE, self._splinters
        self.restart()

    def restart(self) -> None:
        """Start from nothing."""
        self.scene.clear()
        self.player = Player(self.level)
        self._random = random.Random(1)
        self._rockets: list[Rocket] = []
        self._fires: list[fx.Node] = []
        self._fuses: dict[Target, float] = {}
        self.score = self.chain = 0
        self._reloading = 0.0
        self._next_round()

    def fire(self) -> None:
        """Launch a rocket at the crosshair, unless the launcher is being reloaded."""
        if self._reloading > 0:
            return
        self._reloading = RELOAD
        eye, forward = self.player.eye, self.player.forward
        aim, _ = self.level.cast(eye, forward * 60) or (eye + forward * 60, None)
        muzzle = eye + forward * 0.3 + forward.cross(Vec3(0, 0.25, 0)) - Vec3(0, 0.2, 0)
        node = self.scene.spawn(ROCKET, muzzle, seed=self._seed())
        self._rockets.append(Rocket(node, (aim - muzzle).normalize() * ROCKET_SPEED))

    def update(self, dt: float) -> None:
        """Advance by `dt` seconds."""
        self._reloading = max(self._reloading - dt, 0)
        self._rockets = [rocket for rocket in self._rockets if self._fly(rocket, dt)]
        for target in list(self._fuses):
            self._fuses[target] -= dt
            if self._fuses[target] <= 0:
                self._blow_up(target)
        while self._fires and (self._fires[0].age > BURN_TIME or len(self._fires) > MAX_FIRES):
            self._fires.pop(0).stop()
        if not self.level.targets:
            self._pause -= dt
            if self._pause <= 0:
                self._next_round()
        self.scene.update(dt)

    def draw(self) -> None:
        """Draw a frame."""
        view = self.player.view(self.scene.shake(self.player.eye))
        projection = Mat4.perspective_projection(self.window.width / max(self.window.height, 1), 0.1, 300, fov=55)
        self.window.clear()
        self._world.draw(view, projection, recoil=self._reloading / RELOAD)
        self.scene.draw(view, projection)
        self._hud.draw(self.score, self.chain, len(self.level.targets), self.scene.quality)

    def _next_round(self) -> None:
        self._pause = ROUND_PAUSE
        self.level.restock()
        self._world.restock(self.level.targets)

    def _fly(self, rocket: Rocket, dt: float) -> bool:
        """Move a rocket, and say whether it is still flying."""
        node, step = rocket.node, rocket.velocity * dt
        if hit := self.level.cast(node.position, step):
            position, normal = hit
            self.chain = 0
            self.scene.spawn(BLAST, position, scale=1.4, normal=normal + Vec3(0, 1.5, 0), seed=self._seed())
        elif node.age < ROCKET_LIFE:
            node.position += step
            return True
        node.stop()
        return False

    def _on_detonate(self, node: fx.Node) -> None:
        """Every blast does its damage here, whatever set it off."""
        center = node.world_position
        self._world.scorch(center)
        for target in self.level.targets.copy():
            distance = target.center.distance(center)
            if distance < BLAST_RADIUS and target.explosive:
                self._fuses.setdefault(target, 0.12 * distance + self._random.uniform(0, 0.15))
            elif distance < BLAST_RADIUS and target in self.level.targets:
                self._shatter(target, center)

    def _blow_up(self, barrel: Target) -> None:
        del self._fuses[barrel]
        self._destroy(barrel)
        self.scene.spawn(BARREL, barrel.position, scale=self._random.uniform(1.1, 1.5), seed=self._seed())
        if all(fire.position.distance(barrel.position) > FIRE_SPACING for fire in self._fires):
            self._fires.append(self.scene.spawn(FIRE, barrel.position, seed=self._seed()))

    def _shatter(self, crate: Target, blast: Vec3) -> None:
        self._destroy(crate)
        self.scene.spawn(self._splinters.replace(impact=blast - crate.position), crate.position, seed=self._seed())
        for other in self.level.targets.copy():
            if other.position.y > crate.position.y and other.position.distance(crate.position) < 1.5:
                self._shatter(other, blast)  # it stood on this one

    def _destroy(self, target: Target) -> None:
        self.level.remove(target)
        self._world.remove(target)
        self.chain += 1
        self.score += 10 * self.chain

    def _seed(self) -> int:
        return self._random.getrandbits(32)
