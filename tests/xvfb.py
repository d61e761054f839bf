"""Real windows and real input, on an X server that the tests start for themselves.

from xvfb import xvfb  # noqa: F401

def test_click(xvfb):
    app = xvfb.start("-m", "pyrofx_scene", "demo")
    before = app.wait_for(lambda picture: picture.any())
    app.click(320, 300)
    app.wait_for(lambda picture: (picture != before).any())
    assert app.quit() == 0
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab

ROOT = Path(__file__).parent.parent
# Only reached by a failing test. It is long because a busy machine compiles shaders slowly.
PATIENCE = 120


class Xvfb:
    """An X server with no window manager, on a free display number."""

    def __init__(self, width=1400, height=900):
        reading, writing = os.pipe()
        self._server = subprocess.Popen(
            [
                "Xvfb",
                "-displayfd",
                str(writing),
                "-screen",
                "0",
                f"{width}x{height}x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ],
            pass_fds=[writing],
            stderr=subprocess.DEVNULL,
        )
        os.close(writing)
        with os.fdopen(reading) as pipe:
            number = pipe.readline().strip()
        assert number, "Xvfb did not start"
        self.display = f":{number}"
        self.env = {name: value for name, value in os.environ.items() if name != "PYGLET_HEADLESS"}
        self.env |= {"DISPLAY": self.display, "PYTHONUNBUFFERED": "1"}
        self._apps = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for app in self._apps:
            app.kill()
        self._server.terminate()
        self._server.wait()

    def start(self, *arguments, cwd=ROOT, env=None):
        """Start Python with these arguments, and return once its window is on screen."""
        earlier = self.windows()
        app = App(self, [sys.executable, *map(str, arguments)], cwd, self.env | (env or {}))
        self._apps.append(app)
        # pyglet does not mark a window with its process, so the new one is taken to be the program's.
        app.window = app.until(lambda: self.windows() - earlier).pop()
        self.xdotool("windowfocus", app.window)
        return app

    def run(self, *arguments, cwd=ROOT, env=None):
        """Run Python with these arguments to its end, and return the finished process."""
        command, env = [sys.executable, *map(str, arguments)], self.env | (env or {})
        return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=PATIENCE)

    def windows(self):
        return set(self.xdotool("search", "--onlyvisible", "--name", ".", check=False).split())

    def xdotool(self, *arguments, check=True):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=check).stdout

    def screenshot(self, box=None):
        """The screen, or its part (left, top, right, bottom), as rows of RGB integers from the top."""
        return np.asarray(ImageGrab.grab(box, xdisplay=self.display).convert("RGB")).astype(int)


class App:
    """A program with one window. Positions are pixels from the window's top left, as in its screenshots."""

    def __init__(self, server, command, cwd, env):
        self._server = server
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(command, cwd=cwd, env=env, stdout=self._log, stderr=subprocess.STDOUT)
        self.window = None

    @property
    def output(self):
        """All that it has printed, on either stream."""
        return Path(self._log.name).read_text()

    @property
    def title(self):
        return self._server.xdotool("getwindowname", self.window).strip()

    @property
    def box(self):
        """The window's left, top, right and bottom on the screen."""
        lines = self._server.xdotool("getwindowgeometry", "--shell", self.window).split()
        at = {name: int(value) for name, value in (line.split("=") for line in lines)}
        return at["X"], at["Y"], at["X"] + at["WIDTH"], at["Y"] + at["HEIGHT"]

    def until(self, condition):
        """Poll until `condition()` is true, and return its value. Fails if the program ends first."""
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            assert self.process.poll() is None, f"the program ended with {self.process.returncode}:\n{self.output}"
            assert time.monotonic() < deadline, f"it never happened:\n{self.output}"
            time.sleep(0.05)
        return value

    def screenshot(self):
        return self._server.screenshot(self.box)

    def wait_for(self, condition):
        """Return the first screenshot for which `condition(picture)` is true."""
        return self.until(lambda: [picture] if condition(picture := self.screenshot()) else None)[0]

    def move(self, x, y):
        self._server.xdotool("mousemove", "--window", self.window, x, y)

    def click(self, x, y, button=1):
        """Buttons 4 and 5 are the wheel, up and down."""
        self._server.xdotool("mousemove", "--window", self.window, x, y, "click", button)

    def drag(self, start, end, button=1):
        self.move(*start)
        self._server.xdotool("mousedown", button)
        self.move(*end)
        self._server.xdotool("mouseup", button)

    def key(self, *names):
        """Press and release keys, named as X names them: "a", "space", "Right", "ctrl+s"."""
        self._server.xdotool("key", *names)

    def key_down(self, name):
        self._server.xdotool("keydown", name)

    def key_up(self, name):
        self._server.xdotool("keyup", name)

    def resize(self, width, height):
        self._server.xdotool("windowsize", "--sync", self.window, width, height)

    def quit(self):
        """Press Escape, and return the exit status."""
        self.key("Escape")
        return self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._log.close()


@pytest.fixture
def xvfb():
    with Xvfb() as server:
        yield server
