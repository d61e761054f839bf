"""Every flame preset, burning in a yard at night."""

import math

import pyglet
from pyglet.window import key

import pyrofx_scene as fx
from pyrofx_scene.demos import _props as props
from pyrofx_scene.demos._launch import Caption, open_window, options
from pyrofx_scene.demos._scenery import Scenery

HINT = "Space: put out or light   W: wind   T: time of day   Drag: orbit   Wheel: zoom"
WOOD, STONE, WAX = (70, 48, 32), (120, 116, 110), (235, 225, 200)
CANDLES = [(1.3, 0.85, 2.0), (1.47, 0.74, 2.16), (1.14, 0.78, 2.14)]
TORCHES = [(-4.6, 1.4, -1.6), (4.8, 1.4, -1.6)]
BRAZIERS = {"blue_flame": (-2.5, 0.7, 0.8), "green_flame": (2.8, 0.7, 0.4)}

window = open_window("flames")
scene = fx.Scene(window, quality=options().quality)
scenery = Scenery(scene, "night")
camera = fx.OrbitCamera(target=(0, 1.3, 0), distance=6.4, pitch=9)
caption = Caption(window, "Flames", HINT)
furniture = [
    *(props.placed(props.box((1.3, 0.12, 0.12), (0, 0.02 * i, 0.2), WOOD), (0, 0, 0), 115 * i) for i in range(6)),
    *(props.placed(props.box((0.34, 0.16, 0.2), (0, 0, 0.9), STONE), (0, 0, 0), 30 * i) for i in range(12)),
    props.placed(props.crate(0.6), (1.3, 0, 2.1)),
    *(props.box((0.06, y - 0.62, 0.06), (x, 0.6, z), WAX) for x, y, z in CANDLES),
    *(props.box((0.07, y, 0.07), (x, 0, z), WOOD) for x, y, z in TORCHES),
    *(props.box((0.35, y - 0.1, 0.35), (x, 0, z), STONE) for x, y, z in BRAZIERS.values()),
    *(props.box((0.7, 0.1, 0.7), (x, y - 0.1, z), STONE) for x, y, z in BRAZIERS.values()),
]
scene.spawn(fx.Model(props.joined(furniture)))
flames: list[fx.Node] = []


def light() -> None:
    flames[:] = [
        scene.spawn("fantasy_fireball", orbit(0), scale=0.45),
        scene.spawn("campfire", scale=0.85),
        *(scene.spawn("candle", at, scale=0.14) for at in CANDLES),
        *(scene.spawn("torch", at, scale=0.5) for at in TORCHES),
        *(scene.spawn(name, at, scale=0.65) for name, at in BRAZIERS.items()),
    ]


def orbit(time: float) -> tuple[float, float, float]:
    return -3.2 * math.cos(1.3 * time), 2.75 + 0.2 * math.sin(2.1 * time), -1 + 2 * math.sin(1.3 * time)


def update(dt: float) -> None:
    if flames:
        flames[0].position = orbit(flames[0].age + dt)
    scene.update(dt)


@window.event
def on_key_press(symbol: int, modifiers: int) -> None:
    if symbol == key.T:
        scenery.advance()
    elif symbol == key.W:
        scene.wind = (0, 0, 0) if scene.wind.x else (2.5, 0, 0.5)
    elif symbol == key.SPACE and flames:
        while flames:
            flames.pop().stop()
    elif symbol == key.SPACE:
        light()


@window.event
def on_draw() -> None:
    camera.pitch = max(camera.pitch, 0)  # above the ground
    camera.apply(window)
    window.clear()
    scenery.draw(window.view, window.projection)
    scene.draw()
    caption.draw()


window.push_handlers(camera)
light()
scene.warm_up()
pyglet.clock.schedule(update)
pyglet.app.run()
