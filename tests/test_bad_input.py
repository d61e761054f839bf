"""Bad input raises at the call that brought it, names the cause, and leaves the scene as it was."""

import math
from fractions import Fraction

import numpy as np
import pyrr
import pytest
from pyglet.math import Mat4, Vec2, Vec3

import pyrofx_scene as fx

BALL = fx.Fireball()
VIEW = Mat4.look_at(Vec3(1, 2, 6), Vec3(), Vec3(0, 1, 0))
LENS = Mat4.perspective_projection(1.5, 0.1, 100)
FLAT = Mat4.orthogonal_projection(0, 640, 0, 480, -255, 255)

NOT_NUMBERS = [math.nan, math.inf, np.float32("nan"), 10**400, "1", np.str_("1"), None, True, 1j, np.complex64(1)]
NOT_VECTORS = [
    *[(0, 0), Vec2(1, 2), (0, 0, 0, 1), (), "123", b"123", {1, 2, 3}, {1: 0, 2: 0, 3: 0}, np.zeros((3, 1)), np.eye(3)],
    *[(1.0, bad, 1.0) for bad in NOT_NUMBERS],
]
BAD = {
    "position": [*NOT_VECTORS, 5, None],
    "scale": [*NOT_NUMBERS, *NOT_VECTORS, -1, (1, -1, 1), 1e10],
    "rotation": [(0, 0, 0, 0), (0, 90, 0), 90, (0, 0, math.nan, 1), "xyzw", Mat4(), Vec3(), pyrr.Matrix44.identity()],
    "parent": [5, "node", fx.Scene(), fx.Scene().add_node()],
    "normal": [*NOT_VECTORS, (0, 0, 0)],
    "seed": [1.5, math.nan, "1", True, [1], np.arange(2)],
    "age": [*NOT_NUMBERS, -1],
    "speed": [*NOT_NUMBERS, -1, 1e4],
    "paused": ["false", None, 2, np.ones(2)],
    "visible": ["false", None, [], math.nan],
}


def cases(*names):
    return [pytest.param(name, value, id=f"{name}-{index}") for name in names for index, value in enumerate(BAD[name])]


def snapshot(scene):
    graph = scene._graph
    tables = [
        getattr(table, column).tobytes()
        for table in (graph.nodes, graph.layers, graph.parts)
        for column in table._columns
    ]
    handles = [{key: repr(value) for key, value in vars(node).items()} for node in graph.handles[1:] if node]
    return tables, handles, scene.active, graph.nodes.count, graph.layers.count


@pytest.fixture
def node(scene):
    node = scene.spawn(BALL, (1, 2, 3), parent=scene.add_node())
    scene.update(0.5)
    return node


def refused(scene, cause, call):
    before = snapshot(scene)
    with pytest.raises(fx.PyrofxError, match=cause) as raised:
        call()
    assert isinstance(raised.value, ValueError | TypeError)
    assert len(str(raised.value)) < 500
    assert snapshot(scene) == before


@pytest.mark.parametrize(("name", "value"), cases("position", "scale", "rotation", "parent", "normal", "seed"))
def test_spawn(scene, node, name, value):
    refused(scene, name, lambda: scene.spawn(fx.ExplodingSphere(), **{"parent": node, name: value}))


@pytest.mark.parametrize(
    ("name", "value"), cases("position", "scale", "rotation", "parent", "age", "speed", "paused", "visible")
)
def test_setters(scene, node, name, value):
    refused(scene, name, lambda: setattr(node, name, value))


@pytest.mark.parametrize("dt", [*NOT_NUMBERS, -1e-9, [0.1]], ids=lambda value: f"{value!r:.12}")
def test_update(scene, node, dt):
    refused(scene, "dt", lambda: scene.update(dt))


def test_cycles_and_finished_parents(scene, node):
    refused(scene, "cycle", lambda: setattr(node, "parent", node))
    refused(scene, "cycle", lambda: setattr(node.parent, "parent", node))
    gone = scene.add_node()
    gone.dispose()
    refused(scene, "parent has finished", lambda: setattr(node, "parent", gone))
    refused(scene, "parent has finished", lambda: scene.spawn(BALL, parent=gone))


def test_unknown_names_suggest_the_nearest(scene, node):
    refused(scene, "did you mean 'campfire'", lambda: scene.spawn("camfire"))
    refused(scene, "did you mean 'campfire'", lambda: node.add("camfire"))
    refused(scene, "did you mean 'medium'", lambda: fx.Scene(quality="meduim"))
    refused(scene, "did you mean 'ultra'", lambda: setattr(scene, "quality", "ulta"))
    assert scene.quality == "high"


def test_what_cannot_be_played(scene, node):
    refused(scene, "effect must be", lambda: scene.spawn(None))
    refused(scene, "Fireball", lambda: scene.spawn(fx.Fireball))
    refused(scene, "rotation or normal", lambda: scene.spawn(BALL, rotation=(0, 0, 0, 1), normal=(0, 1, 0)))
    refused(scene, "window", lambda: fx.Scene("high"))
    refused(scene, "up", lambda: fx.Scene(up=(0, 0, 0)))


def squashed(matrix, axis):
    return Mat4.from_scale(Vec3(*(np.arange(3) != axis).tolist())) @ matrix


@pytest.mark.parametrize(
    ("view", "projection", "cause"),
    [
        (np.zeros(16), LENS, "view is singular"),
        *[(squashed(VIEW, axis), lens, "view is singular") for axis in range(3) for lens in (LENS, FLAT)],
        (VIEW, np.zeros((4, 4)), "projection is singular"),
        *[(VIEW, squashed(lens, axis), "projection is singular") for axis in range(3) for lens in (LENS, FLAT)],
        (VIEW, LENS._replace(o=0), "projection is singular"),
        (np.full(16, np.nan), LENS, "view holds NaN"),
        (VIEW, [math.inf, *LENS[1:]], "projection holds NaN or infinity"),
        (np.eye(3), LENS, "view must be a 4x4"),
        (VIEW, "perspective", "projection must be a 4x4"),
        (VIEW, [[1, 2], [3]], "projection must be a 4x4"),
        (VIEW, ("1",) * 16, "projection must be a 4x4"),
        (VIEW, None, "needs both"),
        (VIEW.transpose(), LENS, "view is transposed"),
        (VIEW, LENS.transpose(), "projection is transposed"),
        (VIEW, FLAT.transpose(), "projection is transposed"),
        (LENS, VIEW, "swapped"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_matrices(scene, node, view, projection, cause):
    refused(scene, cause, lambda: scene.draw(view, projection))
    refused(scene, cause, lambda: scene.pick(1, 1, view, projection))


def test_shake_pick_and_canvas(scene, node):
    refused(scene, "at must", lambda: scene.shake((0, math.nan, 0)))
    refused(scene, "x must", lambda: scene.pick(math.nan, 0, VIEW, LENS))
    refused(scene, "width", lambda: fx.Canvas(0, 10))
    refused(scene, "height", lambda: fx.Canvas(10, 10**6))


@pytest.mark.parametrize(
    "position",
    [
        [1, 2, 3],
        Vec3(1, 2, 3),
        pyrr.Vector3([1, 2, 3]),
        np.array([1, 2, 3], np.float16),
        (np.int8(1), Fraction(2), np.array(3.0)),
        range(1, 4),
    ],
    ids=lambda value: type(value).__name__,
)
def test_any_three_numbers_are_a_position(scene, position):
    node = scene.spawn(BALL, position, scale=np.float32(2), seed=np.uint64(2**63))
    assert (node.position, node.scale, node.seed) == ((1, 2, 3), 2, 2**63)


def test_a_position_is_copied(scene):
    position = np.zeros(3)
    node = scene.spawn(BALL, position)
    position += 1
    assert node.position == node.world_position == (0, 0, 0)
