"""A 2D game that bakes effects into sprite sheets, and plays them with ImageGrid and Animation alone."""

import random
import tempfile
from pathlib import Path
from typing import Any

import pyglet
from pyglet import shapes
from pyglet.graphics import Batch, Group
from pyglet.image.animation import Animation

import pyrofx_scene as fx
from pyrofx_scene.demos._launch import Caption, open_window, options

WIDTH, HEIGHT, GROUND = 960, 540, 84  # of the game's world, whatever the window's size

window = open_window("sprites")
caption = Caption(window, "Sprite sheets", "Click: explode   S: show the sheet")
batch = Batch()
backdrop, effects, foreground, overlay = (Group(order) for order in range(4))
chance = random.Random(2)


def bake(
    effect: fx.Effect, cell: int, columns: int, rows: int, **framing: Any
) -> tuple[pyglet.image.AbstractImage, Animation]:
    """A sheet and its animation. A real game would ship the file, made once by `pyrofx render --sheet`."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "sheet.png")
        size = max(cell * window.height // HEIGHT, 16)
        frames = fx.export(
            effect, file, size, sheet=(columns, rows), quality=options().quality, progress=True, **framing
        )
        sheet = pyglet.image.load(str(file))
    cells = list(pyglet.image.ImageGrid(sheet, rows, columns).get_texture_sequence())
    for image in cells:
        image.anchor_x, image.anchor_y = map(round, frames.anchor)
    return sheet, Animation.from_image_sequence(cells, 1 / frames.fps, loop=frames.loops)  # type: ignore[arg-type]


def play(animation: Animation, x: float, y: float, size: float) -> pyglet.sprite.Sprite:
    sprite = pyglet.sprite.Sprite(animation, x, y, batch=batch, group=effects)
    sprite.scale = size / animation.get_max_width()
    return sprite


def explode(x: float, y: float) -> None:
    sprite = play(explosion, x, y, chance.uniform(500, 580))
    playing.add(sprite)

    @sprite.event
    def on_animation_end() -> None:
        playing.remove(sprite)
        sprite.delete()


def play_by_itself(dt: float, x: float) -> None:
    explode(x, GROUND)
    pyglet.clock.schedule_once(play_by_itself, 1.4, chance.uniform(150, WIDTH - 150))


def skyline() -> list[shapes.ShapeBase | pyglet.sprite.Sprite]:
    """An evening sky, three rows of houses, and a street with a fence in front of the fire."""
    rows = bytes([240, 150, 96, 190, 112, 104, 96, 74, 112, 40, 44, 86, 18, 24, 56])
    gradient = pyglet.image.ImageData(1, 5, "RGB", rows).get_texture()
    pyglet.gl.glTexParameteri(gradient.target, pyglet.gl.GL_TEXTURE_WRAP_T, pyglet.gl.GL_CLAMP_TO_EDGE)
    sky = pyglet.sprite.Sprite(gradient, 0, GROUND, batch=batch, group=Group(-1))
    sky.width, sky.height = WIDTH, HEIGHT - GROUND
    parts: list[shapes.ShapeBase | pyglet.sprite.Sprite] = [sky]

    def block(x: float, y: float, width: float, height: float, color: tuple[int, int, int], group: Group) -> None:
        parts.append(shapes.Rectangle(x, y, width, height, color, batch=batch, group=group))

    for tallest, color in (230, (104, 76, 106)), (170, (62, 52, 84)), (110, (34, 33, 56)):
        x = 0
        while x < WIDTH:
            width, height = chance.randrange(48, 97, 12), chance.randint(tallest // 3, tallest)
            block(x, GROUND, width, height, color, backdrop)
            for _ in range(width * height // 900 * (tallest < 200)):
                pane = x + chance.randrange(10, width - 12, 12), GROUND + chance.randrange(8, height - 12, 14)
                block(*pane, 4, 6, (236, 184, 108), backdrop)
            x += width + chance.choice((0, 0, 14))
    block(0, 0, WIDTH, GROUND, (14, 14, 24), foreground)
    block(0, GROUND + 14, WIDTH, 2, (14, 14, 24), foreground)
    for x in range(6, WIDTH, 36):
        block(x, GROUND - 4, 3, 26, (14, 14, 24), foreground)
    return parts


@window.event
def on_mouse_press(x: int, y: int, button: int, modifiers: int) -> None:
    pyglet.clock.unschedule(play_by_itself)
    explode(x * WIDTH / window.width, max(y * HEIGHT / window.height, GROUND))


@window.event
def on_key_press(symbol: int, modifiers: int) -> None:
    if symbol == pyglet.window.key.S:
        poster.visible = not poster.visible


@window.event
def on_draw() -> None:
    window.clear()
    window.projection = pyglet.math.Mat4.orthogonal_projection(0, WIDTH, 0, HEIGHT, -1, 1)
    batch.draw()
    caption.draw()


sheet, explosion = bake(fx.preset("explosion", speed=1.5), 384, 8, 8)
_, campfire = bake(fx.preset("campfire"), 160, 6, 4, duration=1)
scenery = skyline()
playing = {play(campfire, x, GROUND - 4, size) for x, size in ((130, 170), (800, 220))}
poster = pyglet.sprite.Sprite(sheet, (WIDTH - HEIGHT) / 2, 0, batch=batch, group=overlay)
poster.scale, poster.visible = HEIGHT / sheet.height, False
pyglet.clock.schedule_once(play_by_itself, 1.3, WIDTH / 2)
pyglet.app.run()
