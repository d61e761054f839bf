"""`Node`: the handle that games hold."""

# Some annotations name what is imported late, and `inspect.signature` would evaluate them.
from __future__ import annotations

import itertools
import random
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from pyglet.event import EventDispatcher
from pyglet.math import Vec3

from pyrofx_scene import checks
from pyrofx_scene.checks import Vector, VectorLike
from pyrofx_scene.effects.component import Component, Effect, Layer
from pyrofx_scene.effects.params import ENDLESS
from pyrofx_scene.effects.presets import EffectLike, resolve
from pyrofx_scene.errors import ArgumentError, ArgumentTypeError
from pyrofx_scene.graph import rotation as rotations
from pyrofx_scene.graph.flashes import Calm
from pyrofx_scene.graph.graph import TIME_SLACK, Graph
from pyrofx_scene.graph.parts import Template
from pyrofx_scene.graph.shake import SHAKE_DURATION
from pyrofx_scene.graph.tables import ROOT, SEED

if TYPE_CHECKING:
    import pyrr

MAX_SCALE = 1e9
# Our own generator, so that spawning never disturbs a game's seeded `random`.
_seeds = random.Random()
_serials = itertools.count()


def _scale(value: Any) -> Vector:
    if hasattr(value, "__len__") and getattr(value, "ndim", 1) != 0 and not isinstance(value, str):
        return checks.vector("scale", value, 0, MAX_SCALE)
    factor = checks.number("scale", value, 0, MAX_SCALE)
    return factor, factor, factor


class Node(EventDispatcher):
    """A place in the scene that plays components. Get one from `Scene.spawn` or `Scene.add_node`.

    A node finishes once its components have ended and its children have finished. After that it can still be read
    and set, but controls nothing. Its pyglet events are `on_detonate` and `on_finish`.
    """

    # Class-level defaults keep a spawn from writing them all.
    _effects: tuple[tuple[Component | Effect, float, float, Calm], ...] = ()
    """Each with the ages at which it starts and ends."""
    _detonations: Sequence[float] = ()
    _children: dict[Node, None] | None = None
    _paused = False
    _speed = 1.0
    _visible = True
    _ends_at = ENDLESS
    _stopped_at = ENDLESS
    _linger = 0.0
    _final_age = 0.0
    _final_world = b""

    def __init__(
        self,
        graph: Graph,
        effect: Component | Effect | None,
        position: VectorLike,
        scale: float | VectorLike,
        rotation: Any,
        seed: int | None,
        parent: Node | None,
    ) -> None:
        self._graph, self._spawned = graph, effect
        self._position = checks.vector("position", position)
        self._scale = _scale(scale)
        self._rotation = rotations.IDENTITY if rotation is None else rotations.rotation(rotation)
        self._seed = _seeds.getrandbits(32) if seed is None else checks.integer("seed", seed)
        self._parent = self._checked_parent(parent)
        if effect is not None:
            template = graph.parts.template(effect)
        # Everything is checked; the scene changes from here on.
        nodes = graph.nodes
        self._row = row = nodes.append()
        self._serial = next(_serials)
        graph.handles.append(self)
        nodes.cells.record[row, SEED] = self._seed % 16_777_213  # the largest prime that a float32 holds exactly
        self._place()
        if parent is not None:
            self._link(parent)
        if effect is not None:
            self._play(effect, template, 0.0)

    def __repr__(self) -> str:
        return f"<Node at {self._position}, {f'age {self.age:.2f}' if self.alive else 'finished'}>"

    @property
    def alive(self) -> bool:
        """False once the node has finished or been disposed."""
        return self._row != ROOT

    @property
    def seed(self) -> int:
        """Spawning the same effect with this seed gives the same pictures."""
        return self._seed

    @property
    def position(self) -> Vec3:
        """Relative to the parent."""
        return Vec3(*self._position)

    @position.setter
    def position(self, value: VectorLike) -> None:
        self._position = position = checks.vector("position", value)
        if self._row:
            self._graph.nodes.move(self._row, position, not (self._parent or self._children))

    @property
    def rotation(self) -> pyrr.Quaternion:
        """Relative to the parent. Takes a pyrr, pyglet or PyGLM quaternion, or four numbers xyzw."""
        import pyrr

        # pyrr's constructors set an array's shape, which numpy has deprecated.
        return np.array(self._rotation).view(pyrr.Quaternion)

    @rotation.setter
    def rotation(self, value: Any) -> None:
        self._rotation = rotations.IDENTITY if value is None else rotations.rotation(value)
        self._place()

    @property
    def scale(self) -> float | Vec3:
        """Relative to the parent: one number, or one per axis. Only meshes stretch; fire takes the largest."""
        x, y, z = self._scale
        return x if x == y == z else Vec3(x, y, z)

    @scale.setter
    def scale(self, value: float | VectorLike) -> None:
        self._scale = _scale(value)
        self._place()

    @property
    def world_matrix(self) -> pyrr.Matrix44:
        """From the node's own space to the world."""
        import pyrr

        return self._world().copy().view(pyrr.Matrix44)

    @property
    def world_position(self) -> Vec3:
        """Where the node is in the world, or where it was when it finished."""
        return Vec3(*self._world()[3, :3].tolist())

    @property
    def visible(self) -> bool:
        """A hidden node hides its children too, and goes on ageing."""
        return self._visible

    @visible.setter
    def visible(self, value: bool) -> None:
        self._visible = checks.flag("visible", value)
        self._set("local_visible", self._visible)

    @property
    def speed(self) -> float:
        """How fast the node and its children age."""
        return self._speed

    @speed.setter
    def speed(self, value: float) -> None:
        self._speed = checks.number("speed", value, 0, 1000)
        self._set("local_rate", 0.0 if self._paused else self._speed)

    @property
    def paused(self) -> bool:
        """A paused node and its children do not age."""
        return self._paused

    @paused.setter
    def paused(self, value: bool) -> None:
        self._paused = checks.flag("paused", value)
        self.speed = self._speed

    @property
    def age(self) -> float:
        """Seconds played. Set it to seek this node alone; sought past its end, it finishes at the next update."""
        return float(self._graph.nodes.cells.age[self._row]) if self.alive else self._final_age

    @age.setter
    def age(self, value: float) -> None:
        age = checks.number("age", value, 0)
        if self.alive:
            self._graph.nodes.age[self._row] = age

    @property
    def lifetime(self) -> float:
        """The age at which its own components end; infinite if they run until stopped."""
        return min(self._ends_at, self._stopped_at + self._linger)

    @property
    def effect(self) -> Component | Effect | None:
        """What was spawned, with a preset's name resolved; None for a node from `Scene.add_node`."""
        return self._spawned

    @property
    def components(self) -> tuple[Component, ...]:
        """What the node plays, with effects unpacked."""
        return tuple(
            cast(Layer, entry).component if isinstance(effect, Effect) else effect
            for effect, *_ in self._effects
            for entry in (effect.layers if isinstance(effect, Effect) else (effect,))
        )

    @property
    def children(self) -> tuple[Node, ...]:
        """The live nodes whose parent this is."""
        return tuple(self._children or ())

    @property
    def parent(self) -> Node | None:
        """The node this one follows. Changing it keeps the position, rotation and scale as numbers."""
        return self._parent

    @parent.setter
    def parent(self, value: Node | None) -> None:
        ancestor = self._checked_parent(value)
        while ancestor is not None:
            if ancestor is self:
                raise ArgumentError("parent would make a cycle: a node cannot be its own ancestor")
            ancestor = ancestor._parent
        if self.alive:
            self._unlink()
            self._link(value)

    def add(self, component: EffectLike) -> Node:
        """Start playing another component, effect or preset on this node now, and return the node.

        The node forgets its effects that have already ended, so seeking back does not show them again.
        """
        if not self.alive or self._stopped_at != ENDLESS:
            raise ArgumentError("cannot add to a node that has finished or been stopped; spawn a new one")
        effect = resolve(component)
        self._play(effect, self._graph.parts.template(effect), self.age)
        self._forget_effects_ended_by(self.age)
        return self

    def stop(self) -> None:
        """Let the node and its children die down and then finish."""
        nodes = self._graph.nodes
        for node in self._subtree():
            nodes.stopped_at[node._row] = node._stopped_at = min(node._stopped_at, node.age)
            node._detonations = [age for age in node._detonations if age <= node._stopped_at + TIME_SLACK]
            if nodes.shakes_at[node._row] > node._stopped_at + TIME_SLACK:
                nodes.shake[node._row] = 0
            node._set_alarm()

    def dispose(self) -> None:
        """Remove the node and its children now."""
        self._remove_subtree()
        self._graph.settle()

    def on_detonate(self) -> None:
        """An effect reached its moment of detonation. It fires at most once for each effect, in `Scene.update`."""

    def on_finish(self) -> None:
        """The node ended, for whatever reason. It fires exactly once."""

    def _world(self) -> Any:
        if not self._row:
            return np.frombuffer(self._final_world).reshape(4, 4)
        if self._parent is None:
            return self._graph.nodes.local[self._row]
        self._graph.nodes.propagate()
        return self._graph.nodes.world[self._row]

    def _world_scale(self) -> float:
        """At most. A loop over the ancestors is far quicker than `propagate`."""
        scale, node = max(self._scale), self._parent
        while node is not None:
            scale, node = scale * max(node._scale), node._parent
        return scale

    def _place(self) -> None:
        if self._row:
            basis, alone = rotations.basis(self._rotation, self._scale), not (self._parent or self._children)
            self._graph.nodes.place(self._row, basis, self._position, max(self._scale), alone)

    def _set(self, column: str, value: Any) -> None:
        if row := self._row:
            nodes = self._graph.nodes
            getattr(nodes, column)[row] = value
            nodes.touch(row)

    def _checked_parent(self, parent: Any) -> Node | None:
        if parent is None:
            return None
        if not isinstance(parent, Node):
            raise ArgumentTypeError(f"parent must be a Node or None, not {parent!r:.100}")
        if parent._graph is not self._graph:
            raise ArgumentError("parent belongs to another scene")
        if not parent.alive:
            raise ArgumentError("parent has finished")
        return parent

    def _link(self, parent: Node | None) -> None:
        self._parent = parent
        if parent is not None:
            if not parent._children:
                self._graph.nodes.touch(parent._row)  # its world matrix is needed from now on
            parent._children = parent._children or {}
            parent._children[self] = None
        self._set("parent", ROOT if parent is None else parent._row)
        depth = self._graph.nodes.depth
        for node in self._subtree():
            depth[node._row] = 1 if node._parent is None else depth[node._parent._row] + 1

    def _unlink(self) -> None:
        parent, self._parent = self._parent, None
        if parent is not None and parent._children:
            del parent._children[self]
            if not parent._children:
                parent._set_alarm()  # it may have been waiting for its children

    def _subtree(self) -> Iterator[Node]:
        """This node and its descendants, parents first. A loop, because chains can be deeper than the stack."""
        pending = [self] if self.alive else []
        while pending:
            node = pending.pop()
            yield node
            pending += node._children or ()

    def _play(self, effect: Component | Effect, template: Template, start: float) -> None:
        graph, row, plan = self._graph, self._row, template.plan
        cells = graph.nodes.cells
        graph.active += not self._effects
        ends_at = start + plan.lifetime
        if plan.detonates_at != ENDLESS:
            detonates_at = start + plan.detonates_at
            self._detonations = sorted([*self._detonations, detonates_at]) if self._detonations else (detonates_at,)
            ends_at = max(ends_at, detonates_at)
            if plan.shake:
                cells.shake[row], cells.shakes_at[row] = plan.shake, detonates_at
                cells.shakes_for[row] = min(ends_at - detonates_at, SHAKE_DURATION)
        self._ends_at = max(ends_at, self._ends_at) if self._effects else ends_at
        self._linger = max(self._linger, plan.linger)
        calm = graph.flashes.admit(plan, self._world_scale()) if plan.flashes_at else False
        self._lay_out(effect, template, start, ends_at, calm)
        self._set_alarm()

    def _lay_out(
        self, effect: Component | Effect, template: Template, start: float, ends_at: float, calm: Calm
    ) -> None:
        """Give an effect its layers, and count it in the node's bounds and cost."""
        cells, layers, row, plan = self._graph.nodes.cells, self._graph.layers, self._row, template.plan
        span = slice(layers.append(len(plan.parts)), layers.count)
        layers.node[span] = row
        layers.cells.part[span] = template.rows
        layers.cells.start[span] = plan.starts + start if start else plan.starts
        layers.cells.duration[span] = plan.durations
        if calm is not False:
            layers.calm[span] = calm
        bounds, cost = plan.bounds, plan.cost
        if self._effects:
            earlier = cells.radius[row], cells.drift[row], cells.trail[row]
            radius, drift, trail = map(max, bounds, earlier, strict=True)
            bounds, cost = (radius, drift, trail), (cost[0] + cells.area[row], cost[1] + cells.vertices[row])
        cells.radius[row], cells.drift[row], cells.trail[row] = bounds
        cells.area[row], cells.vertices[row] = cost
        self._effects += ((effect, start, ends_at, calm),)

    def _forget_effects_ended_by(self, age: float) -> None:
        """Without this, a gun that adds a flash with each shot would grow for ever."""
        kept = [played for played in self._effects if played[2] + TIME_SLACK >= age]
        if len(kept) < len(self._effects):
            self._graph.drop_layers(self._row)
            self._effects = ()
            for effect, start, ends_at, calm in kept:
                self._lay_out(effect, self._graph.parts.template(effect), start, ends_at, calm)

    def _set_alarm(self) -> None:
        """No detonation is pending past the node's lifetime."""
        self._graph.nodes.cells.alarm[self._row] = self._detonations[0] if self._detonations else self.lifetime

    def _remove_subtree(self) -> None:
        for node in reversed(list(self._subtree())):
            self._graph.remove(node)


Node.register_event_type("on_detonate")
Node.register_event_type("on_finish")
