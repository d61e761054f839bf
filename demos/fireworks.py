"""A fireworks display over the yard at night. A click sends up another rocket."""

import itertools
import random

import pyglet

import pyrofx_scene as fx
from pyrofx_scene.demos._launch import Caption, open_window, options, run
from pyrofx_scene.demos._scenery import Scenery

COLORS = "#ff3020", "#3070ff", "#ffa820", "#30ff60", "#c040ff", "#20e0ff"
ROCKETS = [fx.preset("firework", tint=color) for color in COLORS]
SPREAD = 26  # rockets start up to this far to either side

window = open_window("fireworks")
scene = fx.Scene(window, quality=options().quality)
scene.wind = (0.6, 0, 0)
scenery = Scenery(scene, "night")
camera = fx.OrbitCamera(target=(0, 10, -8), distance=25, pitch=-19, fov=55)
caption = Caption(window, "Fireworks", "Click: launch   Space: finale")
rockets = itertools.cycle(ROCKETS)
chance = random.Random(3)


def launch(across: float) -> fx.Node:
    """Send up a rocket, from -1 on the left to 1 on the right."""
    position = (SPREAD * across, 0, chance.uniform(-24, -15))
    aim = (0.15 * across + chance.uniform(-0.1, 0.1), 1, 0)
    scale, seed = chance.uniform(3.2, 5.2), chance.getrandbits(32)
    return scene.spawn(next(rockets), position, normal=aim, scale=scale, seed=seed)


def keep_going(dt: float) -> None:
    launch(chance.uniform(-0.8, 0.8))
    pyglet.clock.schedule_once(keep_going, chance.uniform(0.2, 0.9))


@window.event
def on_mouse_press(x: int, y: int, button: int, modifiers: int) -> None:
    launch(2 * x / window.width - 1)


@window.event
def on_key_press(symbol: int, modifiers: int) -> None:
    if symbol == pyglet.window.key.SPACE:
        for step in range(13):
            pyglet.clock.schedule_once(lambda dt, across: launch(across), 0.08 * step, step / 6 - 1)


@window.event
def on_draw() -> None:
    camera.apply(window)
    window.clear()
    scenery.draw(window.view, window.projection)
    scene.draw()
    caption.draw()


for across, age in (-0.62, 0.3), (0.65, 0.4), (0, 0.05):  # the show has already begun
    launch(across).age = age
pyglet.clock.schedule_once(keep_going, 0.3)
pyglet.clock.schedule(scene.update)
run(scene, *ROCKETS)
