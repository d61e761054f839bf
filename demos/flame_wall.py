"""A wall of procedural fire and sparks, whose flow bends as you drag."""

import math

import pyglet
from pyglet.window import key

import pyrofx_scene as fx
from pyrofx_scene.demos._launch import Caption, open_window

HINT = "Drag: bend   G: spark grid   F: wall or flame   M: burning menu   Wheel: height"

window = open_window("flame wall")
caption = Caption(window, "FlamePass", HINT)
fire = fx.FlamePass()
menu = pyglet.text.Label(
    "NEW GAME\nOPTIONS\nQUIT", anchor_x="center", anchor_y="center", multiline=True, width=800, align="center"
)
time = 0.0
pull = 0.0


def update(dt: float) -> None:
    global time
    time += dt
    fire.bend += (pull - fire.bend) * (1 - math.exp(-6 * dt))


@window.event
def on_mouse_drag(x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
    global pull
    pull = min(max(pull + 2 * dx / window.height, -1.5), 1.5)


@window.event
def on_mouse_release(x: int, y: int, button: int, modifiers: int) -> None:
    global pull
    pull = 0.0


@window.event
def on_mouse_scroll(x: int, y: int, scroll_x: float, scroll_y: float) -> None:
    fire.height = min(max(fire.height + 0.05 * scroll_y, 0), 2)


@window.event
def on_key_press(symbol: int, modifiers: int) -> None:
    if symbol == key.G:
        fire.grid = not fire.grid
    elif symbol == key.F:
        fire.shape = "flame" if fire.shape == "wall" else "wall"
    elif symbol == key.M:
        fire.opaque = not fire.opaque


@window.event
def on_draw() -> None:
    window.clear()
    if not fire.opaque:
        menu.position, menu.font_size = (window.width / 2, 0.6 * window.height, 0), window.height / 12
        menu.draw()
    fire.draw(time)
    caption.draw()


pyglet.gl.glClearColor(0.08, 0.11, 0.18, 1)
pyglet.clock.schedule(update)
pyglet.app.run()
