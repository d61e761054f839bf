"""Nodes: transforms, time and events. None of it needs GL."""

import math
import random
import subprocess
import sys

import numpy as np
import pyglet.math
import pyrr
import pytest
import trimesh

import pyrofx_scene as fx
from pyrofx_scene.graph import parts

BOX = fx.Model(trimesh.creation.box())


def lasting(seconds, **parameters):
    return fx.Effect([fx.ExplodingSphere(speed=8 / seconds)], **parameters)


def log_events(scene):
    log = []
    scene.push_handlers(
        on_detonate=lambda node: log.append(("detonate", node.seed)),
        on_finish=lambda node: log.append(("finish", node.seed)),
    )
    return log


def run(scene, seconds, steps):
    for _ in range(steps):
        scene.update(seconds / steps)


def test_playing_loads_no_gl_and_sets_no_pyglet_option():
    program = """
import sys, pyglet
options = dict(vars(pyglet.options))
import pyrofx_scene as fx
assert not {"PIL", "tqdm"} & sys.modules.keys()
scene = fx.Scene()
scene.spawn(fx.Fireball()).position = 1, 2, 3
scene.update(9)
scene.draw(pyglet.math.Mat4(), pyglet.math.Mat4())
scene.delete()
assert vars(pyglet.options) == options
print(*{"pyglet.gl", "pyglet.window", "trimesh", "pyrr"} & sys.modules.keys())"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == ("", "")


@pytest.mark.parametrize(
    "quarter_turn",
    [
        pyrr.Quaternion.from_z_rotation(math.pi / 2),
        pyglet.math.Quaternion(w=0.5**0.5, x=0, y=0, z=0.5**0.5),
        (0, 0, 3, 3),
        np.array([0, 0, 1, 1], np.float32),
    ],
    ids=lambda value: type(value).__module__,
)
def test_a_child_is_scaled_then_turned_then_moved_by_its_parent(scene, quarter_turn):
    parent = scene.add_node((10, 0, 0), scale=2, rotation=quarter_turn)
    child = scene.spawn(lasting(1), (1, 0, 0), parent=parent)
    assert tuple(child.world_position) == pytest.approx((10, 2, 0))
    assert tuple(parent.rotation * pyrr.Vector3([1.0, 0, 0])) == pytest.approx((0, 1, 0))


@pytest.mark.parametrize("up", [(0, 1, 0), (0, 0, 1)])
@pytest.mark.parametrize("normal", [(2, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, -1), (1, -2, 3)])
def test_normal_turns_the_effects_up(up, normal):
    node = fx.Scene(up=up).spawn(lasting(1), normal=normal)
    assert np.allclose(np.array(up) @ np.asarray(node.world_matrix)[:3, :3], normal / np.linalg.norm(normal))


def test_a_chain_deeper_than_the_stack_moves_and_ends(scene):
    top = node = scene.spawn(lasting(1))
    for _ in range(1500):
        node = scene.spawn(lasting(1), (1, 0, 0), parent=node)
    top.position = (0, 5, 0)
    assert node.world_position == (1500, 5, 0)
    scene.update(1)
    assert scene.active == 0


def test_huge_factors_down_a_chain_do_not_overflow(scene):
    node = None
    for _ in range(120):
        node = scene.spawn(BOX, scale=1e9, parent=node)
        node.speed = 1000
    scene.update(1)
    assert np.isfinite([node.age, *np.ravel(node.world_matrix)]).all()


def test_a_node_remembers_what_was_spawned(scene):
    node = scene.spawn("explosion").add(BOX)
    node.dispose()
    assert (node.effect, scene.add_node().effect) == (fx.preset("explosion"), None)


def test_spawns_differ_without_drawing_on_the_games_random(scene):
    state = random.getstate()
    assert len({scene.spawn(lasting(1)).seed for _ in range(20)}) == 20
    assert random.getstate() == state


def test_one_long_step_gives_the_events_and_ages_of_many_short_ones():
    def play(steps):
        scene, luck, nodes = fx.Scene(), random.Random(5), []
        log = log_events(scene)
        for seed in range(60):
            effect = lasting(luck.uniform(0.5, 14), detonates_at=luck.uniform(0, 3))
            nodes.append(scene.spawn(effect, seed=seed, parent=luck.choice([None, *nodes[-2:]])))
            nodes[-1].speed = luck.uniform(0.8, 1.4)
        run(scene, 10, steps)
        return log, [node.alive for node in nodes], [node.age for node in nodes]

    log, alive, ages = play(1)
    assert 10 < sum(alive) < 50
    for steps in (300, 600, 2400):
        assert play(steps) == (log, alive, pytest.approx(ages))


@pytest.mark.parametrize("rate", [30, 60, 144, 240])
def test_an_effect_ends_on_the_very_frame_even_on_day_7(scene, rate):
    scene.update(7 * 86400)
    hidden = scene.spawn(lasting(1), (0, 0, 1e6))
    hidden.visible = False
    run(scene, 1 - 1 / rate, rate - 1)
    assert hidden.alive
    scene.update(1 / rate)
    assert not hidden.alive
    assert hidden.age == pytest.approx(1)


def test_pausing_and_slowing_reach_the_children(scene):
    parent = scene.add_node()
    child = scene.spawn(lasting(4), parent=parent)
    parent.speed, child.speed = 0.5, 0.25
    scene.update(8)
    parent.paused = True
    scene.update(100)
    assert child.age == 1
    parent.paused = False
    scene.update(8)
    assert child.age == 2


def velocity(node):
    return node._graph.nodes.velocity[node._row]


@pytest.mark.parametrize("rate", [30, 240])
def test_velocity_is_the_same_at_any_frame_rate_and_comes_to_rest(scene, rate):
    parent = scene.add_node((500, 0, 0))
    node = scene.spawn(BOX, parent=parent)
    scene.update(1 / rate)
    assert not velocity(node).any()
    for frame in range(1, rate // 10 + 1):
        parent.position = (500 + 6 * frame / rate, 0, 0)
        scene.update(1 / rate)
    assert velocity(node) == pytest.approx((6 * (1 - math.exp(-0.1 / 0.08)), 0, 0))
    run(scene, 2, 2 * rate)
    assert not velocity(node).any()


@pytest.mark.parametrize("ending", [lambda scene: scene.update(2), fx.Scene.clear])
def test_the_oldest_stay_first_however_many_have_gone(scene, ending):
    nodes = [scene.spawn(lasting(1), (seed, 0, 0), seed=seed) for seed in range(600)]
    scene.update(0.1)
    for node in nodes[:400:2]:
        node.dispose()
    left, log = [node for node in nodes if node.alive], log_events(scene)
    assert scene._graph.nodes.count < 500
    assert scene.children == tuple(left)
    assert [node.world_position.x for node in left] == [node.seed for node in left]
    ending(scene)
    assert log == [("finish", node.seed) for node in left]


def test_children_follow_their_own_parents_however_many_have_gone(scene):
    gone = [scene.add_node() for _ in range(300)]
    children = [scene.add_node((0, 1, 0), parent=scene.add_node()) for _ in range(50)]
    scene.update(0.1)
    for node in gone:
        node.dispose()
    for x, child in enumerate(children):
        child.parent.position = x, 0, 0
    assert [tuple(child.world_position) for child in children] == [(x, 1, 0) for x in range(50)]


@pytest.mark.parametrize("swept", [0, 500])
def test_only_moves_after_the_first_update_give_speed(scene, swept):
    gone = [scene.spawn(BOX) for _ in range(swept)]
    old = scene.spawn(BOX, (7, 0, 0))
    scene.update(0.08)
    new = scene.spawn(BOX)
    old.position = new.position = (15, 0, 0)
    for node in gone:
        node.dispose()
    scene.update(0.08)
    assert velocity(old) == pytest.approx((100 * (1 - math.exp(-1)), 0, 0))
    assert not velocity(new).any()


@pytest.mark.parametrize("carried", [False, True])
def test_speed_after_a_rest_counts_every_move_since_the_last_update(scene, carried):
    node = scene.spawn(BOX, (7, 0, 0), parent=scene.add_node() if carried else None)
    for start in (7, 15):
        run(scene, 3, 30)
        for x in (99, start + 8):
            node.position = (x, 0, 0)
            assert node.world_position.x == x
        scene.update(0.08)
        assert velocity(node) == pytest.approx((100 * (1 - math.exp(-1)), 0, 0))


def test_being_carried_while_paused_gives_no_speed(scene):
    node = scene.spawn(BOX)
    scene.update(0.01)
    node.paused, node.position = True, (100, 0, 0)
    scene.update(0.01)
    node.paused = False
    scene.update(0.01)
    assert not velocity(node).any()


ENDINGS = {
    "time": lambda scene, node: scene.update(5),
    "seek": lambda scene, node: (setattr(node, "age", 5), scene.update(0)),
    "stop": lambda scene, node: (node.stop(), scene.update(0.5)),
    "dispose": lambda scene, node: node.dispose(),
    "parent stopped": lambda scene, node: (node.parent.stop(), scene.update(0.5)),
    "parent disposed": lambda scene, node: node.parent.dispose(),
    "clear": lambda scene, node: scene.clear(),
    "delete": lambda scene, node: scene.delete(),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_on_finish_fires_once_however_it_ends(scene, ending):
    node = scene.spawn(lasting(2), (1, 0, 0), seed=7, parent=scene.add_node((0, 2, 0)))
    log, seen = log_events(scene), []

    @node.event
    def on_finish():
        seen.append((node.alive, scene.active, node.world_position))

    ENDINGS[ending](scene, node)
    assert seen == [(False, 0, (1, 2, 0))]
    node.stop(), node.dispose(), scene.update(9), scene.clear(), scene.delete()
    assert len(seen) == log.count(("finish", 7)) == 1


def test_handlers_spawn_dispose_clear_and_update(scene):
    log = log_events(scene)
    first, second, _ = (scene.spawn(lasting(seed, detonates_at=math.inf), seed=seed) for seed in (1, 2, 9))

    @first.event
    def on_finish():
        first.dispose(), second.dispose(), scene.clear(), scene.update(1)
        scene.spawn(lasting(1), seed=4)

    scene.update(3)
    assert log == [("finish", 1), ("finish", 2), ("finish", 9)]
    assert [(node.seed, node.age) for node in scene.children] == [(4, 0)]


def test_a_long_chain_reaction_does_not_recurse(scene):
    nodes = [scene.spawn(BOX) for _ in range(3000)]
    for index, node in enumerate(nodes):
        node.on_finish = lambda index=index: nodes[index - 1].dispose()
    nodes[-1].dispose()
    assert scene.active == 0


def test_a_handler_that_raises_loses_no_event(scene):
    log = log_events(scene)
    nodes = [scene.spawn(lasting(seed, detonates_at=math.inf), seed=seed) for seed in (1, 2, 3, 9)]
    nodes[0].on_finish = lambda: 1 / 0
    nodes[1].on_finish = lambda: {}["later"]
    with pytest.raises(ZeroDivisionError) as raised:
        scene.update(4)
    assert "later" in raised.value.__notes__[0]
    assert log == [("finish", 1), ("finish", 2), ("finish", 3)]
    assert (scene.active, nodes[3].age) == (1, 4)
    scene.update(5)
    assert log[3:] == [("finish", 9)]


def test_a_finished_handle_never_controls_a_newer_effect(scene):
    old = [scene.spawn(lasting(1)) for _ in range(200)]
    scene.update(1)
    new, other = [scene.spawn(lasting(2)) for _ in range(200)], scene.add_node((7, 7, 7))
    for node in old:
        node.position, node.scale, node.rotation, node.parent = (9, 9, 9), 5, (1, 0, 0, 0), other
        node.age, node.speed, node.paused, node.visible = 50, 3, True, False
        node.stop(), node.dispose()
    scene.update(1)
    assert all(node.alive and node.age == 1 and np.array_equal(node.world_matrix, np.eye(4)) for node in new)
    assert other.children == ()
    assert scene.spawn(BOX, parent=new[0]).world_position == (0, 0, 0)


def test_on_detonate_fires_once_on_time(scene):
    log, node = log_events(scene), scene.spawn(lasting(8, detonates_at=2, speed=2), seed=1)
    run(scene, 59 / 60, 59)
    assert log == []
    scene.update(1 / 60)
    node.age = 0
    scene.update(2)
    assert log == [("detonate", 1)]


def test_an_effect_that_starts_paused_detonates_when_it_goes_on(scene):
    log, parent = log_events(scene), scene.add_node()
    parent.paused = True
    scene.spawn("explosion", parent=parent, seed=1)
    scene.update(1)
    assert log == []
    parent.paused = False
    scene.update(0)
    assert log == [("detonate", 1)]


def test_a_detonation_after_the_last_layer_still_fires(scene):
    log = log_events(scene)
    scene.spawn(lasting(1, detonates_at=2), seed=1)
    run(scene, 2, 120)
    assert log == [("detonate", 1), ("finish", 1)]


def test_a_stopped_fuse_neither_detonates_nor_shakes(scene):
    log = log_events(scene)
    scene.spawn(lasting(8, detonates_at=0.1, shake=1), seed=1).stop()
    scene.update(0.2)
    assert scene.shake((0, 0, 0)) == (0, 0, 0)
    scene.update(9)
    assert log == [("finish", 1)]


def test_an_effect_added_to_a_model_detonates(scene):
    barrel = scene.spawn(BOX, seed=1)
    scene.update(5)
    log = log_events(scene)
    barrel.add(lasting(1, detonates_at=0.5))
    scene.update(0.4)
    assert log == []
    scene.update(0.1)
    assert log == [("detonate", 1)]
    assert [type(component) for component in barrel.components] == [fx.Model, fx.ExplodingSphere]


def test_a_node_that_keeps_adding_effects_does_not_grow(scene):
    gun = scene.spawn(BOX)
    for shot in range(2500):
        gun.add(lasting(0.1 + shot * 1e-6))
        scene.update(0.06)
    assert len(gun.components) <= 3
    assert scene._graph.layers.count < 300
    assert scene._graph.parts.count < 1200


def test_only_live_effects_count_toward_the_limit_of_layers(scene, monkeypatch):
    monkeypatch.setattr(parts, "MAX_PARTS", 1300)
    effects = [fx.Effect([fx.Layer(fx.ExplodingSphere(radius=size), copies=250)]) for size in range(1, 7)]
    first, *_ = [scene.spawn(effect) for effect in effects[:5]]
    with pytest.raises(ValueError, match="at most 1,300 layers"):
        scene.spawn(effects[5])
    assert scene.active == 5
    first.dispose()
    assert scene.spawn(effects[5]).alive
