"""`Node`: the handle that games hold."""

from __future__ import annotations

import random
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, cast

from pyglet.event import EventDispatcher
from pyglet.math import Vec3

from pyrofx_scene import checks
from pyrofx_scene.checks import Vector, VectorLike
from pyrofx_scene.effects.component import Component, Effect, Layer
from pyrofx_scene.effects.params import ENDLESS
from pyrofx_scene.effects.presets import EffectLike, resolve
from pyrofx_scene.errors import ArgumentError, ArgumentTypeError
from pyrofx_scene.graph import rotation as rotations
from pyrofx_scene.graph.graph import TIME_SLACK, Graph
from pyrofx_scene.graph.parts import Template
from pyrofx_scene.graph.tables import ROOT

if TYPE_CHECKING:
    import pyrr

MAX_SCALE = 1e9
# Our own generator, so that spawning never disturbs a game's seeded `random`.
_seeds = random.Random()


def _scale(value: Any) -> Vector:
    if hasattr(value, "__len__") and getattr(value, "ndim", 1):
        return checks.vector("scale", value, 0, MAX_SCALE)
    factor = checks.number("scale", value, 0, MAX_SCALE)
    return factor, factor, factor


class Node(EventDispatcher):
    """A place in the scene that plays components. Get one from `Scene.spawn` or `Scene.add_node`.

    A node finishes once its components have ended and its children have finished. After that it can still be read
    and set, but controls nothing.

    Events:
        on_detonate(): The effect reached its moment of detonation. Fires at most once, during `Scene.update`.
        on_finish(): The node ended, for whatever reason. Fires exactly once.
    """

    # Class-level defaults keep a spawn from writing them all.
    _effects: tuple[Component | Effect, ...] = ()
    _children: dict[Node, None] | None = None
    _paused = False
    _speed = 1.0
    _visible = True
    _ends_at = ENDLESS
    _stopped_at = ENDLESS
    _detonates_at = ENDLESS
    _linger = 0.0
    _final_age = 0.0
    _final_world: Any = None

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
        self._graph = graph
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
        graph.handles.append(self)
        nodes.seed[row] = self._seed % 16_777_213  # the largest prime that a float32 holds exactly
        (right, up, back), nodes.changed = rotations.basis(self._rotation, self._scale), True
        nodes.local[row].flat = (*right, 0, *up, 0, *back, 0, *self._position, 1)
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
        self._set("local", position, 3, slice(3))

    @property
    def rotation(self) -> pyrr.Quaternion:
        """Relative to the parent. Takes a pyrr, pyglet or PyGLM quaternion, or four numbers xyzw."""
        import pyrr

        return pyrr.Quaternion(self._rotation)

    @rotation.setter
    def rotation(self, value: Any) -> None:
        self._rotation = rotations.IDENTITY if value is None else rotations.rotation(value)
        self._set("local", rotations.basis(self._rotation, self._scale), slice(3), slice(3))

    @property
    def scale(self) -> float | Vec3:
        """Relative to the parent: one number, or one per axis. Only meshes stretch; fire takes the largest."""
        x, y, z = self._scale
        return x if x == y == z else Vec3(x, y, z)

    @scale.setter
    def scale(self, value: float | VectorLike) -> None:
        self._scale = _scale(value)
        self._set("local", rotations.basis(self._rotation, self._scale), slice(3), slice(3))

    @property
    def world_matrix(self) -> pyrr.Matrix44:
        """From the node's own space to the world."""
        import pyrr

        return pyrr.Matrix44(self._world().copy())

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
        """Seconds played. Set it to seek; a node sought past its end finishes at the next update."""
        return float(self._graph.nodes.age[self._row]) if self.alive else self._final_age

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
    def components(self) -> tuple[Component, ...]:
        """What the node plays, with effects unpacked."""
        return tuple(
            cast(Layer, entry).component if isinstance(effect, Effect) else effect
            for effect in self._effects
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
        """Start playing another component, effect or preset on this node now, and return the node."""
        if not self.alive:
            raise ArgumentError("cannot add to a node that has finished; spawn a new one")
        effect = resolve(component)
        self._play(effect, self._graph.parts.template(effect), self.age)
        return self

    def stop(self) -> None:
        """Let the node and its children die down and then finish."""
        nodes = self._graph.nodes
        for node in self._subtree():
            nodes.stopped_at[node._row] = node._stopped_at = min(node._stopped_at, node.age)
            if node._detonates_at > node._stopped_at + TIME_SLACK:
                node._detonates_at, nodes.shake[node._row] = ENDLESS, 0
            node._set_alarm()

    def dispose(self) -> None:
        """Remove the node and its children now."""
        self._remove_subtree()
        self._graph.settle()

    def _world(self) -> Any:
        if not self.alive:
            return self._final_world
        self._graph.nodes.propagate()
        return self._graph.nodes.world[self._row]

    def _set(self, column: str, value: Any, *within: int | slice) -> None:
        if row := self._row:
            nodes = self._graph.nodes
            getattr(nodes, column)[row, *within] = value
            nodes.dirty[row] = nodes.changed = True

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
            parent._set_alarm()  # it may have been waiting for this child

    def _subtree(self) -> Iterator[Node]:
        """This node and its descendants, parents first. A loop, because chains can be deeper than the stack."""
        pending = [self] if self.alive else []
        while pending:
            node = pending.pop()
            yield node
            pending += node._children or ()

    def _play(self, effect: Component | Effect, template: Template, age: float) -> None:
        graph, row, plan = self._graph, self._row, template.plan
        nodes, layers = graph.nodes, graph.layers
        first = layers.append(len(plan.parts))
        span = slice(first, layers.count)
        layers.node[span] = row
        layers.part[span] = template.rows
        layers.start[span] = plan.starts + age if age else plan.starts
        layers.duration[span] = plan.durations
        bounds, cost, ends_at = plan.bounds, plan.cost, age + plan.lifetime
        if self._effects:
            radius, drift, trail = map(max, bounds, (nodes.radius[row], nodes.drift[row], nodes.trail[row]))
            bounds, cost = (radius, drift, trail), (cost[0] + nodes.area[row], cost[1] + nodes.vertices[row])
            ends_at = max(ends_at, self._ends_at)
        else:
            graph.active += 1
            self._detonates_at = age + plan.detonates_at
        nodes.radius[row], nodes.drift[row], nodes.trail[row] = bounds
        nodes.area[row], nodes.vertices[row] = cost
        if plan.shake:
            nodes.shake[row], nodes.shakes_at[row] = plan.shake, age + plan.detonates_at
        if plan.flashes_at != ENDLESS and not graph.flashes.grant(plan.flashes_at):
            nodes.calm[row] = True
        self._effects += (effect,)
        self._ends_at, self._linger = ends_at, max(self._linger, plan.linger)
        self._set_alarm()

    def _set_alarm(self) -> None:
        self._graph.nodes.alarm[self._row] = min(self._detonates_at, self.lifetime)

    def _wake(self) -> None:
        """Act on an alarm, then on the ancestors that were only waiting for this node."""
        node: Node | None = self
        while node is not None:
            now = node.age + TIME_SLACK
            if now >= node._detonates_at:
                node._detonates_at = ENDLESS
                node._graph.events.append(("on_detonate", node))
            if now < node.lifetime:
                node._set_alarm()
                return
            if node._children:
                node._graph.nodes.alarm[node._row] = node._detonates_at
                return
            parent = node._parent
            node._remove()
            node = parent

    def _remove_subtree(self) -> None:
        for node in reversed(list(self._subtree())):
            node._remove()

    def _remove(self) -> None:
        graph = self._graph
        self._final_age = self.age
        # A node with no parent needs no propagation, which would make disposing many of them quadratic.
        self._final_world = (graph.nodes.local[self._row] if self._parent is None else self._world()).copy()
        self._unlink()
        graph.release(self._row)
        graph.active -= bool(self._effects)
        graph.events.append(("on_finish", self))
        self._row = ROOT


Node.register_event_type("on_detonate")
Node.register_event_type("on_finish")
