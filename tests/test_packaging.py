"""Installed outside the checkout, from a wheel and from a git URL alike, the package runs its demos.

It gets only the dependencies that it declares, and not those of the tests, such as scipy.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest
from command import SMALL, fire, load, pyrofx
from xvfb import ROOT

PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")
PACKAGED = ("pyrofx_scene", "assets", "demos", "shaders")
EVERY_MESH = """
import meshes, trimesh, pyrofx_scene as fx
ball = trimesh.creation.icosphere()
painted = trimesh.Trimesh(ball.vertices, ball.faces, face_colors=(255, 0, 0))
for mesh in ball, painted, meshes.poster(), meshes.untidy(), trimesh.Scene([ball, painted]):
    fx.Shatter(mesh), fx.ExplodingSphere(mesh=mesh)
"""


def run(*command, cwd=None):
    env = os.environ | {"PYTHONPATH": ""}  # or pip could take the checkout for an installation
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, committed in a repository of its own so that building leaves the checkout alone."""
    copy = tmp_path_factory.mktemp("source") / "pyrofx_scene"
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist", "venv", "shared")
    shutil.copytree(ROOT, copy, symlinks=True, ignore=unwanted)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for command in ("init",), ("add", "."), ("commit", "-m", "Copy"):
        run(*git, *command, cwd=copy)
    return copy


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    """Built by way of an sdist, so that a file missing from either shows."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, repository)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_the_whole_package_and_nothing_else(repository, wheel):
    # git lists the symlinks to the other three folders as files.
    tracked = [Path(name) for name in run("git", "ls-files", *PACKAGED, cwd=repository).splitlines()]
    sources = [path for path in tracked if not (repository / path).is_symlink()]
    expected = {path if path.parts[0] == "pyrofx_scene" else "pyrofx_scene" / path for path in sources}
    with ZipFile(wheel) as archive:
        names = {Path(name) for name in archive.namelist() if ".dist-info/" not in name}
    assert names == expected
    assert not {path.suffix for path in names} & {".png", ".gif", ".webp", ".jpg"}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installation_runs_the_demo(repository, wheel, tmp_path, source):
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    requirement = wheel if source == "wheel" else f"git+{repository.as_uri()}"
    run(*PIP, "--python", home / "bin" / "python", "install", "--no-compile", requirement)
    site_packages = next(home.glob("lib/*/site-packages"))
    where = pyrofx(
        "-c",
        "import pyrofx_scene as fx; print(fx.__file__)",
        program=[home / "bin" / "python"],
        cwd=home,
        PYTHONPATH="",
    )
    assert Path(where.stdout.strip()).is_relative_to(site_packages)

    done = pyrofx("demo", *SMALL, program=[home / "bin" / "pyrofx"], cwd=tmp_path, PYTHONPATH="")
    assert (done.returncode, done.stdout) == (0, "pyrofx-yard.png\n"), done.stderr
    assert fire(load(tmp_path / "pyrofx-yard.png")).mean() > 0.001

    if source == "wheel":
        for name in ("range", "flames"):
            done = pyrofx("demo", name, *SMALL, program=[home / "bin" / "pyrofx"], cwd=tmp_path, PYTHONPATH="")
            assert done.returncode == 0, done.stderr
        done = pyrofx("-c", EVERY_MESH, program=[home / "bin" / "python"], cwd=home, PYTHONPATH=str(ROOT / "tests"))
        assert done.returncode == 0, done.stderr
