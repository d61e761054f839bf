"""Random sequences of operations on the scene graph, checked against a model with no tables and no cleverness."""

import math
from collections import Counter

import numpy as np
import pytest
import trimesh
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import pyrofx_scene as fx
from pyrofx_scene.graph.tables import BASIS

# Times and speeds are powers of two, so that the model's arithmetic is exact.
BOX = fx.Model(trimesh.creation.box())
EFFECTS = {  # lifetime, linger, detonation
    fx.Effect([fx.ExplodingSphere(speed=16)]): (0.5, 0.5, 0),
    fx.Effect([fx.ExplodingSphere(speed=8), fx.Layer(fx.ExplodingSphere(speed=8), delay=1)]): (2, 0.5, 0),
    fx.Effect([fx.ExplodingSphere(speed=2)], detonates_at=1): (4, 0.5, 1),
    fx.Effect([BOX], detonates_at=math.inf): (math.inf, 0, math.inf),
}
effects = st.sampled_from(list(EFFECTS))
picks = st.integers(0, 50)
times = st.sampled_from([0, 0.125, 0.25, 0.5, 1, 3])
positions = st.tuples(*[st.integers(-9, 9)] * 3)
scales = st.sampled_from([(1, 1, 1), (2, 2, 2), (0.5, 1, 2), (0, 0, 0)])
turns = st.sampled_from([(0, 0, 0, 1), (1, 0, 0, 1), (1, 2, 3, 4)])


class Twin:
    """What a node should be."""

    def __init__(self, node, position, parent):
        self.node, self.position, self.parent = node, position, parent
        self.scale, self.turn, self.speed, self.paused, self.visible = (1, 1, 1), (0, 0, 0, 1), 1, False, True
        self.age, self.stopped_at, self.linger, self.alive = 0, math.inf, 0, True
        self.playing, self.pending, self.expected, self.seen = [], [], Counter(), Counter()
        for name in ("on_detonate", "on_finish"):
            node.set_handler(name, lambda name=name: self.seen.update([name]))

    def play(self, effect):
        lifetime, linger, detonation = EFFECTS[effect]
        self.playing = [entry for entry in self.playing if entry[2] >= self.age]
        self.playing.append((effect, self.age, self.age + lifetime))
        self.pending.append(self.age + detonation)
        self.linger = max(self.linger, linger)

    def lifetime(self):
        return min(max((end for *_, end in self.playing), default=math.inf), self.stopped_at + self.linger)

    def chain(self):
        return [self, *(self.parent.chain() if self.parent else ())]

    def world(self):
        x, y, z, w = self.turn
        local = trimesh.transformations.quaternion_matrix([w, x, y, z]) @ np.diag([*self.scale, 1])
        local[:3, 3] = self.position
        return self.parent.world() @ local if self.parent else local

    def end(self):
        self.alive, self.last_world, self.parent = False, self.world(), None
        self.expected["on_finish"] += 1


class SceneGraph(RuleBasedStateMachine):
    @initialize()
    def start(self):
        self.scene, self.twins = fx.Scene(), []
        self.spawn(None, (1, 2, 3), None)

    def pick(self, index):
        """Finished nodes are picked too: they must control nothing."""
        return self.twins[-1 - index % len(self.twins)]

    def live(self, index):
        alive = [twin for twin in self.twins if twin.alive]
        return alive[-1 - index % len(alive)] if alive and index is not None else None

    def subtree(self, top):
        """Children first."""
        return sorted((t for t in self.twins if t.alive and top in t.chain()), key=lambda t: -len(t.chain()))

    @rule(effect=st.none() | effects, position=positions, parent=st.none() | picks)
    def spawn(self, effect, position, parent):
        parent = self.live(parent)
        place = {"position": position, "parent": parent and parent.node}
        node = self.scene.add_node(**place) if effect is None else self.scene.spawn(effect, **place)
        self.twins.append(Twin(node, position, parent))
        if effect is not None:
            self.twins[-1].play(effect)

    @rule(which=picks, effect=effects)
    def add(self, which, effect):
        twin = self.pick(which)
        if twin.alive and twin.stopped_at == math.inf:
            twin.node.add(effect)
            twin.play(effect)
        else:
            with pytest.raises(ValueError, match="finished or been stopped"):
                twin.node.add(effect)

    @rule(which=picks, parent=st.none() | picks)
    def reparent(self, which, parent):
        twin, parent = self.pick(which), self.live(parent)
        if parent and twin in parent.chain():
            with pytest.raises(ValueError, match="cycle"):
                twin.node.parent = parent.node
        else:
            twin.node.parent = parent and parent.node
            twin.parent = parent if twin.alive else None

    @rule(which=picks, position=positions, scale=scales, turn=turns)
    def move(self, which, position, scale, turn):
        twin = self.pick(which)
        twin.node.position = twin.position = position
        if position[0] % 2:
            twin.node.scale, twin.node.rotation = twin.scale, twin.turn = scale, turn

    @rule(which=picks, speed=st.sampled_from([0, 0.5, 1, 2]), paused=st.booleans(), visible=st.booleans())
    def control(self, which, speed, paused, visible):
        twin = self.pick(which)
        twin.node.speed, twin.node.paused, twin.node.visible = speed, paused, visible
        twin.speed, twin.paused, twin.visible = speed, paused, visible

    @rule(which=picks, age=times)
    def seek(self, which, age):
        twin = self.pick(which)
        twin.node.age = twin.age = age

    @rule(which=picks)
    def stop(self, which):
        self.pick(which).node.stop()
        for twin in self.subtree(self.pick(which)):
            twin.stopped_at = min(twin.stopped_at, twin.age)
            twin.pending = [age for age in twin.pending if age <= twin.stopped_at]

    @rule(which=picks)
    def dispose(self, which):
        self.pick(which).node.dispose()
        for twin in self.subtree(self.pick(which)):
            twin.end()

    @rule()
    def make_the_tables_move(self):
        """Enough comes and goes that the tables grow, and are then swept."""
        crowd = [self.scene.spawn(fx.ExplodingSphere(subdivisions=index % 3)) for index in range(300)]
        for node in crowd:
            node.dispose()

    @rule(dt=times)
    def update(self, dt):
        self.scene.update(dt)
        alive = sorted((twin for twin in self.twins if twin.alive), key=lambda twin: -len(twin.chain()))
        for twin in alive:
            rate = math.prod(0 if link.paused else link.speed for link in twin.chain())
            twin.age += dt * rate
            held = not rate and twin.stopped_at > twin.age
            due = [age for age in twin.pending if age < twin.age or (age == twin.age and not held)]
            twin.expected["on_detonate"] += len(due)
            twin.pending = [age for age in twin.pending if age not in due]
            if twin.age >= twin.lifetime() and not any(other.parent is twin for other in alive):
                twin.end()

    @invariant()
    def the_handles_agree(self):
        assert self.scene.active == sum(twin.alive and bool(twin.playing) for twin in self.twins)
        assert self.scene.children == tuple(twin.node for twin in self.twins if twin.alive and not twin.parent)
        for twin in self.twins:
            node = twin.node
            assert node.alive == twin.alive
            assert twin.seen == twin.expected
            assert node.parent is (twin.parent and twin.parent.node)
            assert set(node.children) == {other.node for other in self.twins if other.parent is twin}
            world = twin.world() if twin.alive else twin.last_world
            assert np.allclose(np.asarray(node.world_matrix).T, world)
            assert not twin.alive or (node.age, node.lifetime) == (twin.age, twin.lifetime())

    def teardown(self):
        """The tables, which drawing reads, agree too. Checking them only now lets changes pile up unpropagated."""
        graph = self.scene._graph
        nodes, layers = graph.nodes, graph.layers
        nodes.propagate()
        alive = [twin for twin in self.twins if twin.alive]
        assert nodes.alive[1 : nodes.count].sum() == len(alive)
        for twin in alive:
            row = twin.node._row
            assert np.allclose(nodes.position[row], twin.world()[:3, 3])
            assert nodes.size[row] == pytest.approx(np.linalg.norm(twin.world()[:3, :3], axis=0).max())
            assert nodes.visible[row] == all(link.visible for link in twin.chain())
            assert nodes.drawn[row] == (nodes.visible[row] and nodes.size[row] > 0)
            assert np.allclose(nodes.record[row, BASIS], twin.world()[:3, :3].T.ravel(), rtol=1e-5, atol=1e-6)
            own = np.flatnonzero(layers.node[: layers.count] == row)
            kinds = [graph.parts.kinds[number][0] for number in graph.parts.kind[layers.part[own]]]
            assert list(zip(kinds, layers.start[own], strict=True)) == [
                (type(layer.component), start + layer.delay)
                for effect, start, _ in twin.playing
                for layer in effect.layers
            ]


TestSceneGraph = SceneGraph.TestCase
TestSceneGraph.settings = settings(settings.default, max_examples=50, stateful_step_count=40)
