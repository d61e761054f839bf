"""Meshes from trimesh objects and from files."""

import gc
import re
import weakref

import numpy as np
import pytest
import trimesh
from meshes import BLUE, GREEN, RED, WHITE, crate, poster, quarters
from PIL import Image

import pyrofx_scene as fx
from pyrofx_scene.effects.mesh_file import MAX_MESH_BYTES, MAX_TRIANGLES

SQUARE = """mtllib paint.mtl
v -1 -1 0
v 1 -1 0
v 1 1 0
v -1 1 0
vt 0 0
vt 1 0
vt 1 1
vt 0 1
usemtl paint
f 1/1 2/2 3/3 4/4
"""


def surface(source):
    (only,) = fx.Model(source).mesh.surfaces
    return only


def refusal(source):
    with pytest.raises(fx.PyrofxError) as caught:
        fx.Model(source)
    assert isinstance(caught.value, ValueError)
    return str(caught.value)


@pytest.fixture
def square(tmp_path):
    """An OBJ file with its material and texture."""
    quarters().save(tmp_path / "paint.png")
    (tmp_path / "paint.mtl").write_text("newmtl paint\nmap_Kd paint.png\n")
    (tmp_path / "square.obj").write_text(SQUARE)
    return tmp_path / "square.obj"


@pytest.mark.parametrize("suffix", ["obj", "glb", "stl", "ply", "STL"])
def test_a_file_draws_as_the_object_that_it_was_saved_from(game, scene, tmp_path, suffix):
    shape = trimesh.creation.cylinder(1, 2, sections=16)
    shape.export(tmp_path / f"Tonne é.{suffix}", suffix.lower())
    game.look((3, 2, 4))
    node = scene.spawn(fx.Model(shape))
    expected = game.frame(scene)
    node.dispose()
    scene.spawn(fx.Model(tmp_path / f"Tonne é.{suffix}"))
    assert expected.any(axis=2).sum() > 1000
    assert np.abs(game.frame(scene) - expected).max() <= 1


@pytest.mark.parametrize("suffix", [None, "obj", "glb"])
def test_a_texture_is_upright_and_at_full_brightness(game, scene, tmp_path, suffix):
    source = poster()
    if suffix:
        source.export(source := tmp_path / f"poster.{suffix}")
    scene.sun_color, scene.sun_direction = "white", (0, 0, 1)
    scene.spawn(fx.Model(source))
    frame = game.frame(scene)
    seen = [frame[game.pixel((x, y, 0))] for y in (0.5, -0.5) for x in (-0.5, 0.5)]
    assert np.abs(np.subtract(seen, [RED, GREEN, BLUE, WHITE])).max() <= 2


def test_vertex_colours_are_srgb_except_in_gltf(tmp_path):
    box = crate()
    box.visual.vertex_colors = (128, 0, 255)
    for suffix, red in [("ply", 0.216), ("obj", 0.216), ("glb", 0.502)]:
        box.export(tmp_path / f"box.{suffix}")
        assert np.allclose(surface(tmp_path / f"box.{suffix}").colors, (red, 0, 1), atol=0.002)


def test_the_parts_of_a_scene_keep_their_places_and_colours(tmp_path):
    parts = trimesh.Scene()
    parts.add_geometry(crate(RED), "body", transform=trimesh.transformations.translation_matrix((5, 0, 0)))
    parts.add_geometry(crate(BLUE), parent_node_name="body", transform=np.diag([3.0, 3, 3, 1]))
    parts.add_geometry(trimesh.PointCloud([(99, 0, 0)]))
    parts.export(tmp_path / "parts.glb")
    for found in map(surface, [parts, tmp_path / "parts.glb"]):
        assert set(found.positions[found.colors[..., 0] == 1][:, 0]) == {4.5, 5.5}
        assert set(found.positions[found.colors[..., 2] == 1][:, 0]) == {3.5, 6.5}


def test_a_barrel_is_round_with_sharp_rims():
    found = surface(trimesh.creation.cylinder(1, 0.5, sections=24))
    on_cap = np.ptp(found.positions[..., 2], axis=1) == 0
    assert np.allclose(found.normals[on_cap], found.positions[on_cap] * (0, 0, 4), atol=1e-5)
    assert np.allclose(found.normals[~on_cap], found.positions[~on_cap] * (1, 1, 0), atol=0.05)


def test_normals_in_a_file_are_used(tmp_path):
    (tmp_path / "bent.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 3 4\nf 1//1 2//1 3//1\n")
    assert np.allclose(surface(tmp_path / "bent.obj").normals, (0, 0.6, 0.8))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace(" ", "\t").encode(),
        lambda text: text.replace("\n", "  # note\n  ").encode(),
        lambda text: ("# Modèle exporté par l'éditeur, no mtllib here\n" + text).encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("paint.png", "C:\\art\\paint.png").encode(),
    ],
    ids=["bom", "crlf", "cr", "tabs", "indents", "cp1252", "utf-16", "artists-path"],
)
def test_obj_files_as_people_save_them_load_the_same(square, saved):
    clean = surface(square)
    for path in (square, square.with_name("paint.mtl")):
        path.write_bytes(saved(path.read_text()))
    found = surface(square)
    assert found is not clean
    assert all(map(np.array_equal, found, clean, strict=True))
    assert np.array_equal(found.texture[..., :3], quarters())


def test_an_obj_without_its_material_file_is_plain(square):
    square.with_name("paint.mtl").unlink()
    found = surface(square)
    assert found.texture is None
    assert np.array_equal(found.colors[0], surface(crate()).colors[0])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: path.unlink(), "No such file"),
        (lambda path: path.write_bytes(b""), "empty"),
        (lambda path: path.write_text("not a picture"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:60]), "truncated"),
    ],
)
def test_an_unreadable_texture_names_both_files_and_the_cause(square, damage, cause):
    damage(square.with_name("paint.png"))
    assert re.search(f"square.obj.*paint.png.*{cause}", refusal(square))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.obj", None, "No such file"),
        ("a.glb", b"", "it is empty"),
        ("a.obj", b"# only a comment\n", "0 triangles"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\n", "0 triangles"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n", "no triangle with any area"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 nan 0\nf 1 2 3\n", "NaN"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1e99 0\nf 1 2 3\n", "beyond"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "damaged|missing vertex"),
        ("a.glb", crate().export(file_type="glb")[:-100], "damaged"),
        ("a.ply", crate().export(file_type="ply")[:-20], "damaged"),
        ("a.ply", crate().export(file_type="ply", encoding="ascii")[:-20], "damaged"),
        ("a.stl", crate().export(file_type="stl")[:-20], "damaged|0 triangles"),
        ("a.blend", b"BLENDER", "must end in .obj"),
        ("a.ply", b"ply\nformat ascii 1.0\nelement face 9000000\nend_header\n", "limit of 2,000,000 triangles"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_an_unusable_file_is_named_with_the_cause(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    assert re.search(f"{name}.*({cause})", refusal(tmp_path / name))


@pytest.mark.parametrize(("size", "limit"), [(MAX_MESH_BYTES + 1, "256 MB"), (134 + 50 * MAX_TRIANGLES, "2,000,000")])
def test_a_file_past_a_limit_is_refused_unparsed(tmp_path, monkeypatch, size, limit):
    monkeypatch.delattr(trimesh, "load_scene")
    with (tmp_path / "huge.stl").open("wb") as file:
        file.truncate(size)
    assert f"limit of {limit}" in refusal(tmp_path / "huge.stl")


def test_unusable_objects_are_refused(tmp_path):
    assert "0 triangles" in refusal(trimesh.Trimesh())
    assert "0 triangles" in refusal(trimesh.Scene())
    assert "missing vertex" in refusal(trimesh.Trimesh(np.eye(3), [(0, 1, 3)], process=False))
    assert "it is a folder" in refusal(tmp_path)
    with pytest.raises(TypeError, match=r"Model\.mesh must be a trimesh mesh"):
        fx.Model([(0, 0, 0)])


def test_equal_meshes_are_prepared_once_and_different_ones_apart():
    box = crate()
    first = fx.Model(box).mesh
    assert fx.Model(crate()).mesh is first
    box.visual.face_colors = RED
    assert np.allclose(surface(box).colors, (1, 0, 0))
    box.apply_scale(4)
    assert surface(box).positions.max() == 2
    textures = [surface(poster(Image.new("RGB", (4, 4), color))) for color in (RED, BLUE)]
    assert [tuple(found.texture[0, 0, :3]) for found in textures] == [RED, BLUE]


def test_a_mesh_and_its_chunks_are_kept_exactly_as_long_as_the_trimesh_object():
    box = crate(at=(1, 2, 3))
    fracture = weakref.ref(fx.Shatter(box).fracture())
    gc.collect()
    assert fx.Shatter(box, impact=(1, 0, 0)).fracture() is fracture()
    del box
    gc.collect()
    assert fracture() is None


def test_an_edited_file_is_read_again(tmp_path):
    crate().export(tmp_path / "a.stl")
    assert fx.Model(tmp_path / "a.stl") == fx.Model(f"{tmp_path}/./a.stl")
    trimesh.creation.icosahedron().export(tmp_path / "a.stl")
    assert fx.Model(tmp_path / "a.stl").mesh.triangles == 20
