"""A plain pyglet game with its own batch and HUD, and the four lines that add explosions."""

# mypy: allow-untyped-calls, allow-untyped-decorators
import pyglet
from pyglet.math import Mat4, Vec3

import pyrofx_scene as fx

window = pyglet.window.Window(800, 450, "pyrofx: minimal", resizable=True)
world = pyglet.graphics.Batch()
boxes = [pyglet.model.Cube(60, 1, 60, color=(0.3, 0.33, 0.38, 1), batch=world)]
boxes[0].matrix = Mat4.from_translation(Vec3(0, -0.5, 0))
for x, z, height in (-4, -3, 3), (-1, 3, 1), (3, -1, 2), (5.5, -5, 4):
    boxes.append(pyglet.model.Cube(1.2, height, 1.2, color=(0.7, 0.55, 0.4, 1), batch=world))
    boxes[-1].matrix = Mat4.from_translation(Vec3(x, height / 2, z))
pyglet.gl.glClearColor(0.05, 0.07, 0.12, 1)
hud = pyglet.text.Label("Your HUD, drawn over the fire", x=16, y=16)

scene = fx.Scene(window)
pyglet.clock.schedule(scene.update)
pyglet.clock.schedule_interval(lambda dt: scene.spawn("explosion", (0, 0, 0), scale=2), 1.2)


@window.event
def on_draw() -> None:
    window.clear()
    window.view = Mat4.look_at(Vec3(2, 3, 11), Vec3(0, 2.2, 0), Vec3(0, 1, 0))
    window.projection = Mat4.perspective_projection(window.aspect_ratio, 0.1, 100, fov=50)
    pyglet.gl.glEnable(pyglet.gl.GL_DEPTH_TEST)
    world.draw()
    scene.draw()  # hidden by the world, and lighting it
    pyglet.gl.glDisable(pyglet.gl.GL_DEPTH_TEST)
    window.view, window.projection = Mat4(), Mat4.orthogonal_projection(0, window.width, 0, window.height, -1, 1)
    hud.draw()


pyglet.app.run()
