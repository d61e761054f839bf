"""Parameter descriptions: each is written once, and drives validation, shaders, preset files, the editor and docs."""

import dataclasses
import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self, cast, dataclass_transform, get_type_hints

from pyrofx_scene import checks
from pyrofx_scene.effects.color import Color, Gradient, color, linear_color, tinted, written_color
from pyrofx_scene.errors import ArgumentError, ArgumentTypeError, PyrofxError, unknown_name

ENDLESS = math.inf
# TOML has no null.
NONE_IN_FILES = "none"


class Param(ABC):
    """What one parameter accepts and means."""

    glsl_type: ClassVar[str | None] = None
    """Its type in the shaders' `Params` struct; None keeps it off the GPU."""
    unit = ""
    optional = False
    """Whether None is accepted."""

    def __init__(self, doc: str) -> None:
        self.doc = doc

    @property
    @abstractmethod
    def range(self) -> str:
        """The accepted values, in words."""

    @abstractmethod
    def check(self, name: str, value: Any) -> Any:
        """Return the value in its one hashable form, or raise an error that names the parameter."""

    def floats(self, value: Any) -> Sequence[float]:
        """The checked value as shaders read it."""
        return (float(value),)

    def tinted(self, value: Any, tint: Color) -> Any:
        """The checked value in an effect whose fire has another hue."""
        return value

    def to_file(self, value: Any, folder: Path) -> Any:
        """The checked value as a preset file in `folder` holds it."""
        return NONE_IN_FILES if value is None else value

    def from_file(self, value: Any, folder: Path) -> Any:
        """What `check` should be given for a value from a preset file in `folder`."""
        return None if self.optional and isinstance(value, str) and value.strip().lower() == NONE_IN_FILES else value


class FileParam(Param):
    """A parameter for which text is a path. In a preset file it is relative to that file, with either slash."""

    def __init__(self, doc: str, *, optional: bool = False) -> None:
        super().__init__(doc)
        self.optional = optional

    def from_file(self, value: Any, folder: Path) -> Any:
        value = super().from_file(value, folder)
        return folder / value.replace("\\", "/") if isinstance(value, str) else value


class Number(Param):
    """A real number. With `endless`, infinity is accepted too."""

    glsl_type = "float"

    def __init__(self, low: float, high: float, unit: str, doc: str, *, endless: bool = False) -> None:
        super().__init__(doc)
        self.low, self.high, self.unit, self.endless = low, high, unit, endless

    @property
    def range(self) -> str:
        return f"{self.low:.10g} to {self.high:.10g}" + (", or inf" if self.endless else "")

    def check(self, name: str, value: Any) -> float:
        if self.endless and isinstance(value, float) and value == ENDLESS:
            return ENDLESS
        return checks.number(name, value, self.low, self.high)

    def floats(self, value: float) -> Sequence[float]:
        return (min(value, checks.LARGEST),)  # GLSL does not promise infinities


class Integer(Number):
    """A whole number."""

    glsl_type = "int"

    def check(self, name: str, value: Any) -> int:
        return checks.integer(name, value, self.low, self.high)


class Triple(Number):
    """Three numbers."""

    glsl_type = "vec3"

    @property
    def range(self) -> str:
        return f"three of {super().range}"

    def check(self, name: str, value: Any) -> Any:
        return checks.vector(name, value, self.low, self.high)

    def floats(self, value: Any) -> Sequence[float]:
        return tuple(value)


class Flag(Param):
    """On or off."""

    glsl_type = "bool"
    range = "true or false"

    def check(self, name: str, value: Any) -> bool:
        return checks.flag(name, value)


class Choice(Param):
    """One of a few words. Shaders get its index."""

    glsl_type = "int"

    def __init__(self, options: tuple[str, ...], doc: str) -> None:
        super().__init__(doc)
        self.options = options

    @property
    def range(self) -> str:
        return " or ".join(self.options)

    def check(self, name: str, value: Any) -> str:
        return checks.choice(name, value, self.options)

    def floats(self, value: str) -> Sequence[float]:
        return (self.options.index(value),)


class Text(Param):
    """One line of text."""

    def __init__(self, longest: int, doc: str) -> None:
        super().__init__(doc)
        self.longest = longest

    @property
    def range(self) -> str:
        return f"up to {self.longest} characters"

    def check(self, name: str, value: Any) -> str:
        if not isinstance(value, str):
            raise ArgumentTypeError(f"{name} must be text, not {value!r:.100}")
        line = " ".join(value.split())
        # It gets printed, and a terminal would obey control characters.
        if len(line) > self.longest or re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", line):
            raise ArgumentError(f"{name} must be plain text of {self.range}, not {value!r:.100}")
        return line


class Paint(Param):
    """A colour. Shaders get it in linear light. One that is `fiery` follows its effect's tint."""

    glsl_type = "vec3"
    range = "hex, name or list"
    unit = "sRGB"

    def __init__(self, doc: str, *, fiery: bool = False, optional: bool = False) -> None:
        super().__init__(doc)
        self.fiery, self.optional = fiery, optional

    def check(self, name: str, value: Any) -> Color | None:
        return None if value is None and self.optional else color(name, value)

    def floats(self, value: Color) -> Sequence[float]:
        return linear_color(value)[:3]

    def tinted(self, value: Color, tint: Color) -> Color:
        return tinted(value, tint) if self.fiery else value

    def to_file(self, value: Color | None, folder: Path) -> Any:
        return NONE_IN_FILES if value is None else written_color(value)


class Ramp(FileParam):
    """A component's one gradient. Shaders read it with `gradient()`; in `Params` it says whether there is one."""

    glsl_type = "bool"
    range = "colours, stops or an image"
    unit = "sRGB"

    def check(self, name: str, value: Any) -> Gradient | None:
        if isinstance(value, Gradient) or (value is None and self.optional):
            return value
        try:
            return Gradient(value)
        except PyrofxError as error:
            raise type(error)(f"{name}: {error}") from error

    def floats(self, value: Gradient | None) -> Sequence[float]:
        return (value is not None,)

    def tinted(self, value: Gradient | None, tint: Color) -> Gradient:
        return Gradient([(1, 1, 1), tint, (*tint[:3], 0)]) if value is None else value.tinted(tint)

    def to_file(self, value: Gradient | None, folder: Path) -> Any:
        return NONE_IN_FILES if value is None else [[at, written_color(stop)] for at, stop in value.stops]


@dataclass_transform(frozen_default=True)
class Parameters:
    """A frozen dataclass whose fields are declared as `name: Annotated[type, Param] = default`.

    Only the values that are given get checked, so that making one per spawn stays cheap.
    """

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(frozen=True, init=False, eq=False, repr=False)(cls)

    def __init__(self, /, *positional: Any, **given: Any) -> None:
        params, defaults, positional_names, _ = _schema(type(self))
        if positional:
            named = dict(zip(positional_names, positional, strict=False))
            if len(positional) > len(positional_names) or named.keys() & given.keys():
                raise ArgumentTypeError(f"{type(self).__name__} takes by keyword, once each: {', '.join(params)}")
            given |= named
        self._fill(defaults.copy(), given)

    def _fill(self, values: dict[str, Any], given: dict[str, Any]) -> None:
        owner = type(self).__name__
        params, _, _, required_names = _schema(type(self))
        for name, value in given.items():
            if name not in params:
                raise ArgumentTypeError(unknown_name(f"{owner} parameter", name, params))
            values[name] = params[name].check(f"{owner}.{name}", value)
        for name in required_names:
            if values[name] is dataclasses.MISSING:
                raise ArgumentTypeError(f"{owner} needs its {name}")
        identity = (type(self), *values.values())
        self.__dict__.update(values, _identity=identity, _hash=hash(identity))
        self.validate()

    def validate(self) -> None:
        """Override to refuse values that are each in range but do not work together."""

    @classmethod
    def params(cls) -> dict[str, Param]:
        """The descriptions of the parameters, by name, in declaration order."""
        return _schema(cls).params

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        """The checked default of each parameter that has one."""
        return {name: value for name, value in _schema(cls).defaults.items() if value is not dataclasses.MISSING}

    def values(self) -> dict[str, Any]:
        """The checked value of each parameter."""
        return {name: self.__dict__[name] for name in self.params()}

    def changes(self) -> dict[str, Any]:
        """The checked value of each parameter that differs from its default."""
        defaults = _schema(type(self)).defaults
        return {name: value for name, value in self.values().items() if value != defaults[name]}

    def replace(self, /, **changes: Any) -> Self:
        """A copy with some parameters changed."""
        copy = object.__new__(type(self))
        copy._fill(self.values(), changes)
        return copy

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self.changes()), ()  # the stored hash holds only in this process

    def __hash__(self) -> int:
        return self.__dict__["_hash"]  # type: ignore[no-any-return]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Parameters) and self.__dict__["_identity"] == other.__dict__["_identity"]

    def __repr__(self) -> str:
        changed = (f"{name}={value!r}" for name, value in self.changes().items())
        return f"{type(self).__name__}({', '.join(changed)})"


class _Schema(NamedTuple):
    params: dict[str, Param]
    defaults: dict[str, Any]
    positional_names: tuple[str, ...]
    required_names: tuple[str, ...]


def _build_schema(cls: Any) -> _Schema:
    """Built on first use, to keep importing quick."""
    hints = get_type_hints(cls, include_extras=True)
    fields = dataclasses.fields(cls)
    params, defaults = {}, {}
    for field in fields:
        param = getattr(hints[field.name], "__metadata__", (None,))[0]
        if not isinstance(param, Param):
            raise ArgumentError(f"declare {cls.__name__}.{field.name} as Annotated[type, Number(...)] or the like")
        params[field.name] = param
        required = field.default is dataclasses.MISSING
        defaults[field.name] = field.default if required else param.check(field.name, field.default)
    positional = tuple(field.name for field in fields if not field.kw_only)
    return _Schema(
        params, defaults, positional, tuple(name for name in params if defaults[name] is dataclasses.MISSING)
    )


# Typed by hand, because mypy takes a class whose instances define `__hash__` for unhashable.
_schema = cast("Callable[[type], _Schema]", cache(_build_schema))
