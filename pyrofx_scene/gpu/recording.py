"""GL calls that are worked out once and made in many frames."""

from collections.abc import Iterable, Sequence
from typing import Any

from pyrofx_scene.gpu.commands import Command, run
from pyrofx_scene.gpu.texture_units import TextureUnits

Inputs = Sequence[Sequence[int]]
"""The numbers that differ from one playing of a recording to the next, in groups that are never altered."""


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

    def __init__(self, commands: Iterable[Command], textures: TextureUnits) -> None:
        self._textures = textures
        self._commands: list[Command] = []
        self._blanks: dict[int, list[tuple[list[Any], int, int]]] = {}
        self._filled: dict[int, Sequence[int]] = {}
        for command in commands:
            self._append(command)

    def run(self, inputs: Inputs = ()) -> None:
        """Make the calls, with these numbers for the variables. Do it inside a `Guest`."""
        for group, blanks in self._blanks.items():
            if (numbers := inputs[group]) is not self._filled.get(group):
                for arguments, at, index in blanks:
                    arguments[at] = numbers[index]
                self._filled[group] = numbers
        give_back = self._textures.take()
        try:
            run(self._commands)
        finally:
            run(give_back)

    def _append(self, command: Command) -> None:
        function, arguments = command
        if Variable in map(type, arguments):
            arguments = list(arguments)
            for at, each in enumerate(arguments):
                if type(each) is Variable:
                    group, index = each.source
                    self._blanks.setdefault(group, []).append((arguments, at, index))
        self._commands.append((function, arguments))
