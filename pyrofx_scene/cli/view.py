"""Watch and edit an effect, or run a full-screen shader. It reloads whenever a file is saved.

Drag to orbit, right-drag to pan, scroll to zoom. Space plays and pauses, the arrows step, Ctrl+S saves.
"""

import argparse
from importlib.util import find_spec

from pyrofx_scene.cli.subject import add_subject, import_modules
from pyrofx_scene.errors import PyrofxError, no_opengl


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    add_subject(parser)
    parser.add_argument("--size", default="1280x760", metavar="WxH", help="of the window (default %(default)s)")
    parser.set_defaults(seed=0, quality="high")


def run(args: argparse.Namespace) -> None:
    """Check all that can be checked, then open the window."""
    import pyglet

    from pyrofx_scene.canvas import MAX_SIDE
    from pyrofx_scene.files import as_path, checked_stamp
    from pyrofx_scene.flipbook.shots import is_shader_file
    from pyrofx_scene.gpu.context import has_display
    from pyrofx_scene.passes.shader_pass import MAX_SOURCE_BYTES
    from pyrofx_scene.picture_files import pair
    from pyrofx_scene.viewer.document import Document

    size = pair("size", args.size, MAX_SIDE)
    import_modules(args.modules)
    if is_shader := is_shader_file(args.subject):
        checked_stamp("shader", args.subject, MAX_SOURCE_BYTES)
    subject = as_path(args.subject) if is_shader else Document(args.subject)
    if not (find_spec("imgui_bundle") and find_spec("OpenGL")):
        raise PyrofxError('the viewer needs its extra packages. Install them with: pip install "pyrofx_scene[viewer]"')
    if not has_display():
        raise PyrofxError("the viewer needs a display, and there is none. `pyrofx render` works without one")
    try:
        window = pyglet.window.Window(*size, "pyrofx view", resizable=True)
    except Exception as error:  # pyglet raises a different type for each missing piece
        raise no_opengl(error) from error
    from pyrofx_scene.viewer.app import Viewer

    Viewer(window, subject, args.seed, args.quality).run()
