"""A fireworks display over the yard at night. A click sends up another rocket."""

import random

import pyglet

import pyrofx_scene as fx
from pyrofx_scene.demos._launch import Caption, open_window, options, run
from pyrofx_scene.demos._scenery import Scenery

COLORS = "#ff4030", "#ffb840", "#50ff70", "#4080ff", "#d060ff", "#40e8ff"
ROCKETS = [fx.preset("firework", tint=color) for color in COLORS]
SPREAD = 16  # rockets start up to this far to either side

window = open_window("fireworks")
scene = fx.Scene(window, quality=options().quality)
scene.wind = (0.6, 0, 0)
scenery = Scenery(scene, "night")
camera = fx.OrbitCamera(target=(0, 9, -8), distance=30, pitch=-13)
caption = Caption(window, "Fireworks", "Click: launch   Space: finale")
chance = random.Random(3)


def launch(across: float) -> fx.Node:
    """Send up a rocket, from -1 on the left to 1 on the right."""
    position = (SPREAD * across, 0, chance.uniform(-18, -4))
    aim = (0.15 * across + chance.uniform(-0.1, 0.1), 1, 0)
    scale, seed = chance.uniform(1.3, 2), chance.getrandbits(32)
    return scene.spawn(chance.choice(ROCKETS), position, normal=aim, scale=scale, seed=seed)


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


for across, age in (-0.6, 0.9), (0.55, 0.5), (0, 0.2):  # the show has already begun
    launch(across).age = age
keep_going(0)
pyglet.clock.schedule(scene.update)
run(scene, *ROCKETS)
