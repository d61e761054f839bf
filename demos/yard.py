"""A small lit yard, where a click sets off an explosion at the point under the cursor."""

import itertools
import math

import pyglet
from pyglet.window import key

import pyrofx_scene as fx
from pyrofx_scene.demos._launch import Caption, open_window, options, run
from pyrofx_scene.demos._scenery import Scenery

BLASTS = {"explosion": 2.1, "grenade": 1.8, "fuel_barrel": 1.7, "magic_burst": 1.6, "mushroom_cloud": 2.0}
HINT = "Click: explode   1-5: blast   T: time of day   Drag: orbit   Wheel: zoom"
CLICK_PIXELS = 5  # a press that moves further is a drag

window = open_window("yard")
scene = fx.Scene(window, quality=options().quality)
scenery = Scenery(scene, "dusk")
camera = fx.OrbitCamera(target=(0, 2.3, 0), distance=12, yaw=10, pitch=3)
blast = "explosion"
caption = Caption(window, blast, HINT)
dragged = 0.0
spots = enumerate(itertools.cycle([(0, 0, 0), (-5, 0, -4.5), (5, 0, -4), (-2, 0, 1.5), (1.5, 0, -6)]))


def play_by_itself(dt: float) -> None:
    seed, spot = next(spots)
    scene.spawn(blast, spot, scale=BLASTS[blast], seed=seed)
    pyglet.clock.schedule_once(play_by_itself, 2.2)


@window.event
def on_mouse_press(x: int, y: int, button: int, modifiers: int) -> None:
    global dragged
    dragged = 0


@window.event
def on_mouse_drag(x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
    global dragged
    dragged += math.hypot(dx, dy)


@window.event
def on_mouse_release(x: int, y: int, button: int, modifiers: int) -> None:
    if dragged < CLICK_PIXELS and (hit := scene.pick(x, y)):
        pyglet.clock.unschedule(play_by_itself)
        scene.spawn(blast, hit.position, normal=hit.normal, scale=BLASTS[blast])


@window.event
def on_key_press(symbol: int, modifiers: int) -> None:
    global blast
    if symbol == key.T:
        scenery.advance()
    elif 0 <= symbol - key._1 < len(BLASTS):
        blast = list(BLASTS)[symbol - key._1]
        caption.set(blast, HINT)


@window.event
def on_draw() -> None:
    scenery.draw_through(camera, window)
    scene.draw()
    caption.draw()


window.push_handlers(camera)
pyglet.clock.schedule(scene.update)
pyglet.clock.schedule_once(play_by_itself, 1.1)
run(scene)
