"""The demos in real windows, with real keys and a real mouse."""

import time

import numpy as np
from command import SMALL, fire
from xvfb import xvfb  # noqa: F401


def start(server, *arguments):
    app = server.start("-m", "pyrofx_scene", "demo", *arguments)
    app.wait_for(np.any)
    return app


def finish(app):
    assert app.quit() == 0, app.output
    assert "Traceback" not in app.output


def sky(picture):
    return picture[:20, 110:].mean()


def repeat(app, action, condition):
    """Fire is brief, and a busy machine can miss it between two screenshots."""

    def attempt():
        action()
        return any(condition(app.screenshot()) or time.sleep(0.04) for _ in range(25))

    app.until(attempt)


def click_for_fire(app, x, y):
    repeat(app, lambda: app.click(x, y), lambda picture: fire(picture[y - 8 : y + 2, x - 5 : x + 5]).mean() > 0.2)


def test_yard(xvfb):  # noqa: F811
    app = start(xvfb, *SMALL)
    assert app.title == "pyrofx: yard"
    app.key("t")
    app.wait_for(lambda picture: sky(picture) < 35)
    # The demo's own blasts never come to this corner.
    click_for_fire(app, 285, 138)
    app.key("t")
    by_day = app.wait_for(lambda picture: sky(picture) > 120)
    app.drag((160, 20), (160, 170))
    app.wait_for(lambda picture: picture[:20, :, 2].mean() < by_day[:20, :, 2].mean() - 50)  # ground, for blue sky
    app.resize(201, 333)
    app.wait_for(lambda picture: picture.shape == (333, 201, 3) and picture[-5:].any(axis=2).all())
    finish(app)


def test_range(xvfb):  # noqa: F811
    app = start(xvfb, "range", *SMALL)
    app.key("r")
    app.wait_for(lambda picture: not fire(picture[60:]).any())
    app.key_down("Up")
    app.wait_for(lambda picture: np.ptp(picture[100:150, 100:150], axis=(0, 1)).max() < 20)
    app.key_up("Up")
    app.key("r")
    app.click(160, 90)  # takes hold of the mouse
    app.key_down("Down")
    app.wait_for(lambda picture: picture[:10, 150:, 2].mean() < picture[:10, 150:, 0].mean() + 12)  # ground, for sky
    app.key_up("Down")
    repeat(app, lambda: app.key("space"), lambda picture: fire(picture[60:]).mean() > 0.02)
    finish(app)


def test_gallery(xvfb):  # noqa: F811
    def green(picture):
        return (fire(picture) & (picture[..., 1] > picture[..., 0] + 50)).sum()

    app = start(xvfb, "gallery", *SMALL)
    app.key("Left", "Left")  # the last two are green_flame and torch
    app.wait_for(lambda picture: green(picture) > 30)
    app.key("Right", "t")
    app.wait_for(lambda picture: sky(picture) < 35 and fire(picture).any() and not green(picture))
    finish(app)


def test_fireworks(xvfb):  # noqa: F811
    app = start(xvfb, "fireworks", *SMALL)
    app.click(160, 90)
    app.key("space")
    # Only the finale lights the whole width at once.
    app.wait_for(lambda picture: (picture[:130].max(axis=(0, 2)) > 200).mean() > 0.7)
    finish(app)


def test_sprites(xvfb):  # noqa: F811
    app = start(xvfb, "sprites", *SMALL)
    click_for_fire(app, 40, 50)
    app.wait_for(lambda picture: not fire(picture[:100]).any())
    app.key("s")
    app.wait_for(lambda picture: fire(picture[158:, 110:250]).any())  # the sheet's first row, over the dark street
    finish(app)
