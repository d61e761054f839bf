"""The command's frame: help, `list`, `info`, and what `demo` refuses."""

import sys

import pytest
from command import pyrofx

import pyrofx_scene as fx
from pyrofx_scene.cli import info, main


def test_no_arguments_print_the_commands(capsys):
    assert main([]) == 0
    assert {"demo", "list", "render", "view", "info"} <= set(capsys.readouterr().out.split())


def test_list_and_help_need_no_opengl():
    script = (
        "import sys; from pyrofx_scene.cli import main; main([]); main(['list']); print('pyglet.gl' in sys.modules)"
    )
    assert pyrofx(program=(sys.executable, "-c", script)).stdout.endswith("False\n")


def test_list_describes_every_preset_and_demo(capsys):
    assert main(["list"]) == 0
    presets, demos = (
        dict(line.split(maxsplit=1) for line in block.splitlines()[1:])
        for block in capsys.readouterr().out.split("\n\n")
    )
    assert presets == {name: fx.preset(name).description for name in fx.preset_names()}
    assert {"yard", "fireworks", "minimal", "gallery", "range", "sprites", "flame-wall"} <= demos.keys()
    assert all(name[0].isalpha() and text.endswith(".") for name, text in demos.items())


@pytest.mark.parametrize(("renderer", "verdict"), [("llvmpipe (LLVM 15)", 'quality="low"'), ("Apple M2", "Ready.")])
def test_info_names_the_driver_and_advises(gl, capsys, monkeypatch, renderer, verdict):
    driver = gl.current_context.get_info()
    monkeypatch.setattr(driver, "get_renderer", lambda: renderer)
    assert main(["info"]) == 0
    out = capsys.readouterr().out
    assert renderer in out
    assert driver.get_version_string() in out
    assert verdict in out.splitlines()[-1]


def test_info_fails_when_the_driver_draws_nothing(gl, capsys, monkeypatch):
    monkeypatch.setattr(info.Scene, "draw", lambda *_: None)
    assert main(["info"]) == 1
    assert "blank" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["demo", "info"])
@pytest.mark.parametrize("fault", ["no driver", "old driver"])
def test_no_usable_opengl_gives_one_message_saying_what_to_install(tmp_path, command, fault):
    vendors = tmp_path / "vendors"
    vendors.mkdir()
    broken = {"__EGL_VENDOR_LIBRARY_DIRS": str(vendors), "__EGL_VENDOR_LIBRARY_FILENAMES": str(vendors / "none.json")}
    if fault == "old driver":
        broken = {"__EGL_VENDOR_LIBRARY_FILENAMES": str(tmp_path / "mesa.json"), "MESA_GL_VERSION_OVERRIDE": "2.1"}
        (tmp_path / "mesa.json").write_text(
            '{"file_format_version": "1.0.0", "ICD": {"library_path": "libEGL_mesa.so.0"}}'
        )
    done = pyrofx(command, cwd=tmp_path, **broken)
    assert done.returncode == 1
    (message,) = done.stderr.splitlines()
    assert "OpenGL 3.3" in message
    assert "apt install" in message
    assert not list(tmp_path.glob("*.png"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["firworks"], "did you mean 'fireworks'"),
        (["_scenery"], "unknown demo"),
        (["--size", "big"], "size must be"),
        (["--size", "0x10"], "size must be"),
        (["--start", "nan"], "start must be"),
        (["--start", "1e9"], "start must be"),
        (["minimal", "--size", "64x64"], "has no --size"),
        (["flame_wall", "--quality", "low"], "has no --quality"),
    ],
)
def test_demo_refuses_bad_arguments(capsys, arguments, cause):
    assert main(["demo", *arguments]) == 1
    assert cause in capsys.readouterr().err
