"""GL calls as data. Deciding on a call costs Python more than making it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

Command = tuple[Callable[..., object], Sequence[Any]]
"""A function and its arguments."""


def run(commands: Iterable[Command]) -> None:
    """Make the calls."""
    for function, arguments in commands:
        function(*arguments)
