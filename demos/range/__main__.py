"""A small first-person game: fire rockets, set off chains of barrels, shatter crates and leave fires burning."""

import pyglet
from pyglet.window import key

from pyrofx_scene.demos._launch import open_window, options, run
from pyrofx_scene.demos.range.autopilot import Autopilot
from pyrofx_scene.demos.range.game import Game

QUALITY_KEYS = {key._1: "low", key._2: "medium", key._3: "high", key._4: "ultra"}
DEGREES_PER_PIXEL = 0.12
DEGREES_PER_SECOND = 90

window = open_window("range")
game = Game(window, options().quality)
autopilot = Autopilot(game)
held = key.KeyStateHandler()
playing = captured = False


def update(dt: float) -> None:
    dt = min(dt, 0.1)  # a stall must not carry the player through a wall
    if playing:
        turn = DEGREES_PER_SECOND * dt
        game.player.turn(turn * (held[key.RIGHT] - held[key.LEFT]), turn * (held[key.UP] - held[key.DOWN]))
        game.player.walk(held[key.W] - held[key.S], held[key.D] - held[key.A], dt)
    else:
        autopilot.update(dt)
    game.update(dt)


@window.event
def on_key_press(symbol: int, modifiers: int) -> None:
    global playing
    if symbol in QUALITY_KEYS:
        game.scene.quality = QUALITY_KEYS[symbol]
        return
    playing = True
    if symbol == key.SPACE:
        game.fire()
    elif symbol == key.R:
        game.restart()


@window.event
def on_mouse_press(x: int, y: int, button: int, modifiers: int) -> None:
    global playing, captured
    if captured:
        game.fire()
    playing = captured = True
    window.set_exclusive_mouse(True)


@window.event
def on_mouse_motion(x: int, y: int, dx: int, dy: int, *buttons_and_modifiers: int) -> None:
    if captured:
        game.player.turn(DEGREES_PER_PIXEL * dx, DEGREES_PER_PIXEL * dy)


window.push_handlers(held, on_draw=game.draw, on_mouse_drag=on_mouse_motion)
pyglet.clock.schedule(update)
run(game.scene, *game.effects)
