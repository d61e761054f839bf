"""`Shatter`: how a mesh is cut, and how the chunks look and move."""

import numpy as np
import pytest
import trimesh
from meshes import BLUE, GREEN, RED, crate, poster, untidy
from skimage.measure import label

import pyrofx_scene as fx
from pyrofx_scene.effects.mesh import face_normals, lengths

MESHES = {
    "crate": crate,
    "ball": lambda: trimesh.creation.icosphere(3),
    "open": poster,
    "untidy": untidy,
    "parts": lambda: trimesh.Scene([crate(RED, (-0.6, 0, 0)), crate(BLUE, (0.6, 0, 0)), poster()]),
    "slivers": lambda: trimesh.creation.cylinder(0.3, 2, sections=200),
    "triangle": lambda: trimesh.Trimesh(np.eye(3), [(0, 1, 2)]),
}
every_mesh = pytest.mark.parametrize("make", MESHES.values(), ids=MESHES)


def area(triangles):
    return lengths(face_normals(triangles.astype(float))).sum() / 2


def skin(shards):
    return shards.faces[(shards.layers[shards.faces, 0] == 0).all(axis=1)]


def seen(game, scene, effect, age, **options):
    scene.clear()
    scene.spawn(effect, **{"seed": 1, **options}).age = age
    return game.frame(scene)


@every_mesh
def test_the_chunks_cover_the_mesh_exactly_once(make):
    shatter = fx.Shatter(make())
    for surface, shards in zip(shatter.mesh.surfaces, shatter.fracture().shards, strict=True):
        assert area(shards.positions[skin(shards)]) == pytest.approx(area(surface.positions), rel=1e-5)
        assert not np.ptp(shards.inward[shards.faces, 3], axis=1).any()
        assert all(np.isfinite(array).all() for array in shards)


@pytest.mark.parametrize("name", ["crate", "ball", "open"])
def test_every_chunk_is_a_closed_solid(name):
    (shards,) = fx.Shatter(MESHES[name]()).fracture().shards
    keys = np.column_stack([shards.positions, shards.layers[:, 0], shards.inward[:, 3]])
    faces = np.unique(keys, axis=0, return_inverse=True)[1].ravel()[shards.faces]
    edges = np.stack([faces, np.roll(faces, -1, axis=1)], axis=2).reshape(-1, 2)
    assert sorted(edges.tolist()) == sorted(edges[:, ::-1].tolist())


@pytest.mark.parametrize("size", [1e-6, 1, 1e9])
@pytest.mark.parametrize("count", [8, 48, 400])
def test_twelve_triangles_break_into_as_many_chunks_as_asked(count, size):
    (shards,) = fx.Shatter(trimesh.creation.box([size] * 3), count=count).fracture().shards
    assert len(np.unique(shards.inward[:, 3])) == pytest.approx(count, rel=0.15)


@pytest.mark.parametrize("inside_out", [False, True])
def test_thickness_goes_into_the_mesh(inside_out):
    ball = trimesh.creation.icosphere(2).apply_translation((7, 0, 0))
    ball.faces = ball.faces[:, ::-1] if inside_out else ball.faces
    (shards,) = fx.Shatter(ball).fracture().shards
    assert (shards.inward[:, :3] * (shards.chunks[:, :3] - (7, 0, 0))).sum(axis=1).max() < -0.8


def test_parts_that_do_not_touch_never_share_a_chunk():
    parts = trimesh.Scene([crate(RED), crate(BLUE, (1.001, 0, 0))])
    (shards,) = fx.Shatter(parts).fracture().shards
    red = shards.colors[:, 0] > 0.5
    assert not set(shards.inward[red, 3]) & set(shards.inward[~red, 3])


@every_mesh
def test_the_swap_from_a_model_cannot_be_seen(game, scene, make):
    mesh, placed = make(), {"position": (0.2, 0.1, 0), "scale": (1.5, 1.2, 1), "rotation": (0.2, 0.3, 0.1, 0.9)}
    intact = seen(game, scene, fx.Model(mesh, color="#ffe0c0"), 0, **placed)
    shatter = fx.Shatter(mesh, color="#ffe0c0")
    assert np.array_equal(seen(game, scene, shatter, 0, **placed), intact)
    # By now only the chunks are drawn, and they have barely moved.
    changed = np.abs(seen(game, scene, shatter, 0.00101, **placed) - intact).max(axis=2) > 8
    assert changed.sum() < 0.02 * intact.any(axis=2).sum()


def test_chunks_keep_their_texture(game, scene):
    scene.ground = None
    frame = seen(game, scene, fx.Shatter(poster(), glow=0, gravity=0, lift=0, spin=0), 0.2)
    assert label(frame.any(axis=2)).max() > 20
    for color, (x, y) in [(RED, (-1, 1)), (GREEN, (1, 1)), (BLUE, (-1, -1))]:
        rows, columns = np.nonzero(((frame > 20) == np.array(color, bool)).all(axis=2))
        assert (columns.mean() - game.width / 2) * x > 15
        assert (game.height / 2 - rows.mean()) * y > 15


@pytest.mark.parametrize("side", [-1, 1])
def test_chunks_fly_away_from_the_impact(game, scene, side):
    columns = np.nonzero(seen(game, scene, fx.Shatter(crate(), impact=(side, 0, 0)), 0.3).any(axis=2))[1]
    assert (game.width / 2 - columns.mean()) * side > 8


def test_edges_glow_and_then_cool(game, scene):
    def fiery(shatter, age):
        return (seen(game, scene, shatter, age)[..., 0] > 150).sum()

    shatter = fx.Shatter(crate(BLUE), speed=1, lift=0)
    assert fiery(shatter, 0.05) > 30
    assert fiery(shatter, 2) == fiery(shatter.replace(glow=0), 0.05) == 0


def test_chunks_have_thickness_when_seen_edge_on(game, scene):
    game.look((40, 0, 0))
    scene.ground = None
    still = fx.Shatter(poster(), speed=0, lift=0, gravity=0, spin=0, count=8)
    thin, thick = (seen(game, scene, still.replace(thickness=t), 0.5, scale=8).any(axis=2).sum() for t in (0, 0.5))
    assert thick > thin + 200


def test_chunks_come_to_rest_flat_on_the_ground_and_go(game, scene):
    game.look((0, 0, 5))
    shatter = fx.Shatter(crate(), duration=10, speed=3, glow=0)
    resting, later, last = (seen(game, scene, shatter, age, position=(0, 0.5, 0)) for age in (4, 5.5, 9.999))
    rows = np.nonzero(resting.any(axis=2))[0]
    assert len(rows) > 60
    assert np.abs(rows - game.height / 2).max() < 0.4 * 25  # in pixels: none is stood on end
    assert np.array_equal(resting, later)
    assert not last.any()


@pytest.mark.parametrize("foot", [0, -3], ids=["on the ground", "under it"])
@pytest.mark.parametrize("origin", [-3, 0.5, 4], ids=["low origin", "centred", "high origin"])
@pytest.mark.parametrize("rotation", [None, (1, 0, 0, 0)], ids=["upright", "upside down"])
def test_chunks_land_at_the_mesh_s_foot_wherever_its_origin_is(game, scene, foot, origin, rotation):
    middle = (0, (0.5 - origin) * (-1 if rotation else 1), 0)
    shatter = fx.Shatter(trimesh.creation.box().apply_translation(middle), impact=middle, duration=10, speed=3, glow=0)
    game.look((0, foot, 5), (0, foot, 0))
    rows = np.nonzero(seen(game, scene, shatter, 4, position=(0, foot + origin, 0), rotation=rotation).any(axis=2))[0]
    assert len(rows) > 60
    assert np.abs(rows - game.height / 2).max() < 0.4 * 25
    assert game.height / 2 - 4 < np.median(rows) < game.height / 2


def test_the_size_of_the_mesh_s_units_does_not_matter(game, scene):
    metres = seen(game, scene, fx.Shatter(crate()), 0.3)
    others = seen(game, scene, fx.Shatter(crate().apply_scale(128)), 0.3, scale=1 / 128)
    assert metres.any(axis=2).sum() > 300
    assert (np.abs(metres - others).max(axis=2) > 8).sum() < 10
