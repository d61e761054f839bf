"""Notices when files are saved."""

from collections.abc import Iterable
from pathlib import Path

from pyrofx_scene.errors import ArgumentError
from pyrofx_scene.files import Stamp, checked_stamp

_ANY_SIZE = 1 << 62


class Watch:
    """Polls a few files, which also works on network drives and with editors that save by renaming."""

    def __init__(self, files: Iterable[Path] = ()) -> None:
        self._known = self._latest = _stamps(files)

    def add(self, files: Iterable[Path]) -> None:
        """Watch these too."""
        self._known = _stamps(files) | self._known

    def changed(self) -> bool:
        """Whether a file has changed and then stayed the same since the last call, so that it is not half written."""
        previous, self._latest = self._latest, _stamps(self._known)
        if self._latest != previous or self._latest == self._known:
            return False
        self._known = self._latest
        return True


def _stamps(files: Iterable[Path]) -> dict[Path, Stamp]:
    return {file: _stamp(file) for file in files}


def _stamp(file: Path) -> Stamp:
    try:
        return checked_stamp("file", file, _ANY_SIZE)
    except ArgumentError:
        return ()
