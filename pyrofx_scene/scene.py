"""`Scene`: what a game talks to."""

from typing import TYPE_CHECKING, Any, NamedTuple

from pyglet.event import EventDispatcher
from pyglet.math import Vec3

from pyrofx_scene import checks
from pyrofx_scene.checks import VectorLike
from pyrofx_scene.effects import presets
from pyrofx_scene.effects.presets import EffectLike
from pyrofx_scene.errors import ArgumentError, ArgumentTypeError
from pyrofx_scene.graph import rotation as rotations
from pyrofx_scene.graph.graph import Graph
from pyrofx_scene.graph.node import Node
from pyrofx_scene.graph.shake import shake_offset
from pyrofx_scene.render import registry
from pyrofx_scene.render.camera import Camera
from pyrofx_scene.render.environment import Environment

if TYPE_CHECKING:
    from pyrofx_scene.render.painter import Painter


class Hit(NamedTuple):
    """A point on a surface, in the world."""

    position: Vec3
    normal: Vec3


class Scene(Environment, EventDispatcher):
    """Holds, ages and draws effects. Making one needs no GL context.

    Args:
        window: A pyglet window, whose `view` and `projection` are the default camera.
        quality: "low", "medium", "high" or "ultra".
        up: The direction in which fire rises.
    """

    def __init__(self, window: Any = None, *, quality: str = "high", up: VectorLike = (0, 1, 0)) -> None:
        if window is not None and not (hasattr(type(window), "view") or hasattr(window, "view")):
            raise ArgumentTypeError(f"window must be a pyglet window or None, not {window!r:.100}")
        super().__init__(quality, up)
        self._window = window
        self._graph = Graph(self.dispatch_event, registry.draws_for)
        self._painter: Painter | None = None
        self._last_camera: Camera | None = None

    @property
    def active(self) -> int:
        """How many spawned effects are still alive."""
        return self._graph.active

    @property
    def children(self) -> tuple[Node, ...]:
        """The live nodes that have no parent, oldest first."""
        return tuple(node for node in self._graph.oldest_first() if node.parent is None)

    def spawn(
        self,
        effect: EffectLike,
        position: VectorLike = (0, 0, 0),
        *,
        scale: float | VectorLike = 1,
        rotation: Any = None,
        normal: VectorLike | None = None,
        seed: int | None = None,
        parent: Node | None = None,
    ) -> Node:
        """Start an effect, and return its node. Makes no GL call.

        Args:
            effect: A component, an `Effect`, a preset's name or a preset file's path.
            position: Relative to the parent, or in the world.
            scale: At 1, an effect's body is about one unit in radius.
            rotation: A pyrr, pyglet or PyGLM quaternion, or four numbers xyzw.
            normal: In place of `rotation`: turns the effect's up to this direction, as for a hit on a wall.
            seed: The same seed gives the same pictures. By default each spawn differs.
            parent: A node to follow.
        """
        if normal is not None:
            if rotation is not None:
                raise ArgumentError("give rotation or normal, not both")
            rotation = rotations.between(self._up, checks.direction("normal", normal))
        return Node(self._graph, presets.resolve(effect), position, scale, rotation, seed, parent)

    def add_node(
        self,
        position: VectorLike = (0, 0, 0),
        *,
        scale: float | VectorLike = 1,
        rotation: Any = None,
        parent: Node | None = None,
    ) -> Node:
        """Make an empty node, to move effects together. It stays until it is stopped or disposed."""
        return Node(self._graph, None, position, scale, rotation, None, parent)

    def update(self, dt: float) -> None:
        """Advance by `dt` seconds, and deliver events. Needs no GL context."""
        self._graph.update(checks.number("dt", dt, 0))

    def draw(self, view: Any = None, projection: Any = None) -> None:
        """Draw into the bound framebuffer and viewport, against its depth. Call it once per camera.

        The matrices default to the window's. pyglet, pyrr and PyGLM matrices work, as do 16 numbers in GL order.
        """
        self._last_camera = camera = self._camera(view, projection)
        if self._graph.active:
            self._ready_painter().draw(camera)

    def pick(self, x: float, y: float, view: Any = None, projection: Any = None) -> Hit | None:
        """The surface under a pixel of the frame last drawn, or None for the sky.

        Args:
            x: From the left, as pyglet's mouse events give it; in a game's own framebuffer, its pixels.
            y: From the bottom.
            view: Defaults, like `projection`, to that of the last `draw`, or else to the window's.
            projection: See `view`.
        """
        x, y = checks.number("x", x), checks.number("y", y)
        last = self._last_camera if view is None and projection is None else None
        camera = last or self._camera(view, projection)
        window, pixel_ratio = self._window, 1.0
        if window is not None:
            window.switch_to()
            pixel_ratio = window.get_framebuffer_size()[0] / max(window.width, 1)
        found = self._ready_painter().pick(camera, x, y, pixel_ratio)
        return None if found is None else Hit(Vec3(*found[0]), Vec3(*found[1]))

    def shake(self, at: VectorLike) -> Vec3:
        """The offset by which recent detonations shake a camera that is at this world position."""
        return Vec3(*shake_offset(self._graph.nodes, checks.vector("at", at)).tolist())

    def warm_up(self, *effects: EffectLike) -> None:
        """Compile every shader and allocate for the bound viewport, so that the first explosion does not stall.

        Args:
            effects: Effects of the game's own to prepare too, such as those with meshes.
        """
        plain = [kind() for kind in registry.registered() if kind.params().keys() <= kind.defaults().keys()]
        for effect in [*map(presets.resolve, (*effects, *presets.preset_names())), *plain]:
            self._graph.parts.template(effect)
        self._ready_painter().rehearse()

    def clear(self) -> None:
        """End all effects now. Empty nodes stay."""
        for node in self._graph.oldest_first():
            if node._effects:
                node._remove_subtree()
        self._graph.settle()

    def delete(self) -> None:
        """End all effects and free the scene's GL objects. It is safe after the window has closed."""
        self._painter = None
        self.clear()

    def on_detonate(self, node: Node) -> None:
        """Event: an effect reached its moment of detonation."""

    def on_finish(self, node: Node) -> None:
        """Event: a node ended."""

    def _camera(self, view: Any, projection: Any) -> Camera:
        if self._window is None and (view is None or projection is None):
            raise ArgumentError("a Scene without a window needs both a view and a projection")
        return Camera(
            self._window.view if view is None else view, self._window.projection if projection is None else projection
        )

    def _ready_painter(self) -> Painter:
        if self._painter is None:
            from pyrofx_scene.render.painter import Painter

            self._painter = Painter(self._graph, self)
        return self._painter


Scene.register_event_type("on_detonate")
Scene.register_event_type("on_finish")
