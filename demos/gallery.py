"""Step through every preset, by day, at dusk and at night."""

import itertools
import math

import pyglet
from pyglet.window import key

import pyrofx_scene as fx
from pyrofx_scene.demos._launch import Caption, open_window, options, run
from pyrofx_scene.demos._scenery import Scenery

KEYS = "Left, Right: preset   Space: again   T: time of day   Drag: orbit"
SHOW_TIME = 4.5
# The scale and the height to spawn at, and how far off the camera stands.
BLAST, FLAME = (1.9, 0, 12), (1, 0, 5)
STAGING = {
    "grenade": (1.8, 0, 9),
    "mushroom_cloud": (2.4, 0, 16),
    "space_blast": (1.3, 3.2, 13),
    "magic_burst": (1.4, 1.6, 11),
    "impact": (2, 0, 6),
    "smoke_plume": (1.6, 0, 11),
    "firework": (1.5, 0, 17),
    "candle": (0.8, 0.05, 3.5),
    "fantasy_fireball": (0.7, 1.8, 8),
}

window = open_window("gallery")
scene = fx.Scene(window, quality=options().quality)
scenery = Scenery(scene, "dusk")
camera = fx.OrbitCamera(distance=BLAST[2], yaw=10, pitch=2)
caption = Caption(window, "Gallery", KEYS)
carrier = scene.add_node()


def is_flame(name: str) -> bool:
    return all(isinstance(getattr(layer, "component", layer), fx.Flame) for layer in fx.preset(name).layers)


names = sorted(fx.preset_names(), key=lambda name: (is_flame(name), name != "explosion"))
seeds = itertools.count()
index = 0
touring = True
distance: float = camera.distance
node: fx.Node | None = None


def show(step: int) -> None:
    """Play the preset that is this many after the current one."""
    global index, node, distance
    index = (index + step) % len(names)
    name = names[index]
    scale, height, distance = STAGING.get(name, FLAME if is_flame(name) else BLAST)
    scene.clear()
    carrier.position = (0, 0, 0)
    node = scene.spawn(name, (0, height, 0), scale=scale, seed=next(seeds), parent=carrier)
    caption.set(f'{index + 1}/{len(names)}   scene.spawn("{name}")', fx.preset(name).description, KEYS)


def update(dt: float) -> None:
    global distance
    if distance:  # glide there, then leave the zoom to the user
        camera.distance += (distance - camera.distance) * min(5 * dt, 1)
        distance *= abs(distance - camera.distance) > 0.02
    camera.target = (0, 0.2 * camera.distance, 0)
    if node is None:
        return
    if names[index] == "fantasy_fireball":  # its tail shows only in motion
        carrier.position = (
            2.5 * math.sin(1.8 * node.age),
            0.4 * math.sin(3.6 * node.age),
            1.5 * math.cos(1.8 * node.age),
        )
    scene.update(dt)
    if touring and (node.age > SHOW_TIME or not node.alive):
        if index == len(names) - 1:
            scenery.advance()
        show(1)
    elif not node.alive:
        show(0)


@window.event
def on_key_press(symbol: int, modifiers: int) -> None:
    global touring
    touring = False
    if symbol == key.T:
        scenery.advance()
    elif (step := {key.LEFT: -1, key.SPACE: 0, key.RIGHT: 1}.get(symbol)) is not None:
        show(step)


@window.event
def on_draw() -> None:
    scenery.draw_through(camera, window)
    scene.draw()
    caption.draw()


window.push_handlers(camera)
pyglet.clock.schedule(update)
pyglet.clock.schedule_once(lambda dt: None if node else show(0), 1.0)
run(scene)
