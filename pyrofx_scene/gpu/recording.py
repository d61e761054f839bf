"""GL calls that are worked out once and made in many frames. Deciding on a call costs Python more than making it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

Command = tuple[Callable[..., object], Sequence[Any]]
"""A function and its arguments."""
Inputs = Sequence[Sequence[int]]
"""The numbers that differ from one playing of a recording to the next, in groups that are never altered."""


def run(commands: Iterable[Command]) -> None:
    """Make the calls."""
    for function, arguments in commands:
        function(*arguments)


class Variable(int):
    """Stands for one of the inputs while recording. Pass it on untouched: arithmetic would give a constant."""

    source: tuple[int, int]


def variables(inputs: Inputs) -> list[list[Variable]]:
    """A stand-in for each input."""
    groups = [list(map(Variable, numbers)) for numbers in inputs]
    for group, numbers in enumerate(groups):
        for index, number in enumerate(numbers):
            number.source = group, index
    return groups


class Recording:
    """It holds the names of GL objects, and does not keep them alive."""

    def __init__(self) -> None:
        self.textures: dict[tuple[int, int], int] = {}
        """What to bind before it runs, for each unit and kind of texture that it uses."""
        self._commands: list[Command] = []
        self._blanks: dict[int, list[tuple[list[Any], int, int]]] = {}
        self._filled: dict[int, Sequence[int]] = {}

    def append(self, command: Command) -> None:
        """Add a call to the end."""
        function, arguments = command
        if Variable in map(type, arguments):
            arguments = list(arguments)
            for at, each in enumerate(arguments):
                if type(each) is Variable:
                    group, index = each.source
                    self._blanks.setdefault(group, []).append((arguments, at, index))
        self._commands.append((function, arguments))

    def run(self, inputs: Inputs) -> None:
        """Make the calls, with these numbers for the variables."""
        for group, blanks in self._blanks.items():
            if (numbers := inputs[group]) is not self._filled.get(group):
                for arguments, at, index in blanks:
                    arguments[at] = numbers[index]
                self._filled[group] = numbers
        run(self._commands)
