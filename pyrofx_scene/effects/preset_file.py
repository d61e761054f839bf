"""Reads and writes preset files: TOML that describes an `Effect`. Nothing in one is ever executed."""

import io
import json
import os
import pkgutil
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, cast

from pyrofx_scene import checks, effects
from pyrofx_scene.effects.component import MAX_LAYERS, Component, Effect, Layer, as_effect
from pyrofx_scene.effects.params import Parameters
from pyrofx_scene.errors import ArgumentError, PyrofxError, unknown_name
from pyrofx_scene.files import PathLike, as_path, cause, checked_stamp, replacing

FORMAT_VERSION = 1
MAX_FILE_BYTES = 1 << 20

# tomllib takes time quadratic in the number of parts of a dotted key.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_DOTTED_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}\.){{16}}", re.MULTILINE)
# Headers that differ in case would be different tables to TOML.
_HEADER = re.compile(r"^[ \t]*+\[\[?[ \t]*+layers\b[ \t.\w]*+\]", re.MULTILINE | re.IGNORECASE)
_TOO_DEEP = "it is nested too deeply to be a preset"
_EFFECT_KEYS = ("version", *Effect.params())
_LAYER_KEYS = ("type", "parameters", *(name for name in Layer.params() if name != "component"))
_AT_THE_TOP = "at the top of the file, before the first [[layers]]"
_IN_THE_LAYER = "under [[layers]], before [layers.parameters]"


def load_preset(path: PathLike) -> Effect:
    """Read a preset file. Meshes and images that it names are found relative to it."""
    file = as_path(path)
    checked_stamp("preset", file, MAX_FILE_BYTES)
    with _located(str(path)):
        return _effect(_parse(file), _folder(file))


def save_preset(effect: Effect | Component, path: PathLike) -> None:
    """Write a preset file that loads as an equal effect. If that fails, a file already there is left as it was.

    Args:
        effect: An effect, or a component, which is saved as an effect of one layer.
        path: Where to write. Parameters that have their default value are left out.
    """
    effect, file = as_effect(effect), as_path(path)
    with _located(f"cannot write {path}"):
        data = _text(effect, _folder(file)).encode()
        if len(data) > MAX_FILE_BYTES:
            raise ArgumentError(f"it would be over the limit of {MAX_FILE_BYTES >> 20} MB")
    with replacing(file) as temporary:
        temporary.write_bytes(data)


def component_types() -> dict[str, type[Component]]:
    """Every component by name, the game's own included. Of two with one name, the library's or else the newer wins."""
    found = list(_subclasses(Component))
    return {kind.__name__: kind for kind in [*found, *built_in_components()]}


@cache
def built_in_components() -> list[type[Component]]:
    """The library's own components."""
    modules = [f"{effects.__name__}.{module.name}" for module in pkgutil.iter_modules(effects.__path__)]
    for module in modules:
        import_module(module)
    return [kind for kind in _subclasses(Component) if kind.__module__ in modules]


def folded(name: str) -> str:
    """The form that all spellings of a name share: `smoke_color`, `Smoke-Color` and `smokeColor` are one."""
    return re.sub(r"[\s_-]", "", name).casefold()


def _subclasses(base: type[Component]) -> Iterator[type[Component]]:
    for kind in base.__subclasses__():
        if kind.profile is not Component.profile:
            yield kind
        yield from _subclasses(kind)


def _folder(file: Path) -> Path:
    return Path(os.path.realpath(file)).parent


@contextmanager
def _located(place: str) -> Iterator[None]:
    """Say where in a file an error arose."""
    try:
        yield
    except (PyrofxError, ValueError, OSError) as error:
        raise ArgumentError(f"{place}: {cause(error)}") from error.__cause__
    except RecursionError:
        raise ArgumentError(f"{place}: {_TOO_DEEP}") from None


def _parse(file: Path) -> dict[str, Any]:
    import tomllib

    data = file.read_bytes()
    try:
        text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
        if _LONG_DOTTED_KEY.search(text):
            raise ArgumentError(_TOO_DEEP)
        return tomllib.loads(_HEADER.sub(lambda header: header[0].lower(), text))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ArgumentError(f"line {line} is not UTF-8 text; save the file as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        at = re.search(r"at line (\d+)", str(error))
        quoted = text.split("\n")[int(at[1]) - 1] if at else text.rstrip().rpartition("\n")[2]
        raise ArgumentError(f"not valid TOML: {error}: {quoted.strip()!r:.100}") from None


def _effect(document: dict[str, Any], folder: Path) -> Effect:
    # First, since a newer format may have keys that this one does not.
    _check_version(next((value for key, value in document.items() if folded(key) == "version"), None))
    misplaced = dict.fromkeys(_LAYER_KEYS, _IN_THE_LAYER) | {"parameters": "to a layer; write [layers.parameters]"}
    table = _known_keys(document, _EFFECT_KEYS, misplaced)
    del table["version"]
    entries = table.pop("layers", [])
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise ArgumentError("each layer starts with the line [[layers]], in double brackets")
    if not 1 <= len(entries) <= MAX_LAYERS:
        raise ArgumentError(f"a preset has 1 to {MAX_LAYERS} [[layers]], not {len(entries)}")
    types, layers = component_types(), []
    for number, entry in enumerate(entries, 1):
        with _located(f"layer {number}"):
            layers.append(_layer(entry, types, folder))
    return Effect(layers, **_arguments(Effect, table, folder))


def _check_version(version: Any) -> None:
    if version is None:
        raise ArgumentError(f"the format version is missing; make the first line: version = {FORMAT_VERSION}")
    if checks.integer("version", version, 1) > FORMAT_VERSION:
        raise ArgumentError(
            f"it has format version {version}, and this pyrofx_scene reads up to {FORMAT_VERSION}; upgrade pyrofx_scene"
        )


def _layer(entry: dict[str, Any], types: dict[str, type[Component]], folder: Path) -> Layer:
    misplaced = dict.fromkeys(_EFFECT_KEYS, _AT_THE_TOP)
    name = next((value for key, value in entry.items() if folded(key) == "type"), None)
    if not isinstance(name, str):
        _known_keys(entry, _LAYER_KEYS, misplaced)
        raise ArgumentError(f'it needs a type, such as type = "Fireball". Choose from: {", ".join(sorted(types))}')
    kind = types[_spelled("type", name, types)]
    table = _known_keys(entry, _LAYER_KEYS, misplaced | dict.fromkeys(kind.params(), "under [layers.parameters]"))
    del table["type"]
    parameters = table.pop("parameters", {})
    if not isinstance(parameters, dict):
        raise ArgumentError("parameters start with the line [layers.parameters], in single brackets")
    misplaced |= dict.fromkeys(_LAYER_KEYS, _IN_THE_LAYER)
    parameters = _known_keys(parameters, kind.params(), misplaced, f"{kind.__name__} parameter")
    return Layer(kind(**_arguments(kind, parameters, folder)), **_arguments(Layer, table, folder))


def _spelled(what: str, name: str, choices: Collection[str]) -> str:
    """The one of `choices` that `name` spells."""
    by_fold = {folded(choice): choice for choice in choices}
    if name not in choices and folded(name) not in by_fold:
        raise ArgumentError(unknown_name(what, name, choices))
    return name if name in choices else by_fold[folded(name)]


def _known_keys(
    table: dict[str, Any], keys: Collection[str], misplaced: Mapping[str, str], what: str = "key"
) -> dict[str, Any]:
    """Respell a table's keys as `keys`. `misplaced` says where the keys of neighbouring tables belong."""
    places = {folded(key): place for key, place in misplaced.items()}
    own = set(map(folded, keys))
    spellings: dict[str, str] = {}
    for written in table:
        if folded(written) in places.keys() - own:
            raise ArgumentError(f"{written!r} belongs {places[folded(written)]}")
        key = _spelled(what, written, keys)
        if key in spellings:
            raise ArgumentError(f"{spellings[key]!r} and {written!r} are the same key; keep one")
        spellings[key] = written
    return {key: table[written] for key, written in spellings.items()}


def _arguments(kind: type[Parameters], table: dict[str, Any], folder: Path) -> dict[str, Any]:
    return {key: kind.params()[key].from_file(value, folder) for key, value in table.items()}


def _text(effect: Effect, folder: Path) -> str:
    types = component_types()
    sections = [_toml({"version": FORMAT_VERSION} | _changes(effect, folder, skip="layers"))]
    for number, layer in enumerate(cast(Sequence[Layer], effect.layers), 1):
        with _located(f"layer {number}"):
            kind = type(layer.component)
            if types.get(kind.__name__) is not kind:
                raise ArgumentError(f"another component is also called {kind.__name__}; rename this one")
            section = "[[layers]]\n" + _toml({"type": kind.__name__} | _changes(layer, folder, skip="component"))
            parameters = _toml(_changes(layer.component, folder))
            sections.append(section + (parameters and "[layers.parameters]\n" + parameters))
    return "\n".join(sections)


def _changes(owner: Parameters, folder: Path, skip: str = "") -> dict[str, Any]:
    params = owner.params()
    return {name: params[name].to_file(value, folder) for name, value in owner.changes().items() if name != skip}


def _toml(table: dict[str, Any]) -> str:
    import tomli_w

    try:
        text = tomli_w.dumps(table)
    except TypeError as error:
        raise ArgumentError(f"{error}; give its Param a to_file method") from None
    # tomli-w gives every element of a list a line of its own, which makes a gradient a page long.
    return re.sub(r",\n +", ", ", re.sub(r"(?<=\[)\n +|,\n *(?=\])", "", text))
