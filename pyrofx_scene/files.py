"""Safe reading and writing of users' files."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pyrofx_scene.errors import ArgumentError, ArgumentTypeError

type PathLike = str | os.PathLike[str]
type Stamp = tuple[int, ...]


def as_path(value: Any) -> Path:
    """Return `value` as a path."""
    try:
        path = Path(value)
    except TypeError:
        raise ArgumentTypeError(f"expected a file's path, not {value!r:.100}") from None
    if "\0" in str(path):
        raise ArgumentError(f"{value!r:.100} is not a valid path")
    return path


def cause(error: Exception) -> str:
    """Why an operation failed, without the file name that an OSError repeats."""
    return getattr(error, "strerror", None) or str(error) or type(error).__name__


def checked_stamp(what: str, path: PathLike, max_bytes: int) -> Stamp:
    """Check with one `stat` that a file is fit to read, and return numbers that change whenever it does."""
    try:
        status = os.stat(path)  # noqa: PTH116  (on the spawn path, where making a Path would double the cost)
    except (OSError, ValueError) as error:
        raise ArgumentError(f"cannot read the {what} {path}: {cause(error)}") from error
    if not stat.S_ISREG(status.st_mode):
        problem = "it is a folder" if stat.S_ISDIR(status.st_mode) else "it is not a regular file"
    elif status.st_size == 0:
        problem = "it is empty"
    elif status.st_size > max_bytes:
        problem = f"it is over the limit of {max_bytes >> 20} MB"
    else:
        return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    raise ArgumentError(f"cannot read the {what} {path}: {problem}")


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a temporary file with the same suffix, which takes the place of `path` if the block succeeds.

    Readers see the old file or the new one, never a part. A symlink stays a symlink, and permissions are kept.
    """
    named = as_path(path)
    target = Path(os.path.realpath(named))
    temporary = target.parent / f".pyrofx-{os.urandom(6).hex()}{named.suffix}"
    try:
        exists = os.path.lexists(target)
        if exists and not target.is_file():
            raise OSError("it is a folder" if target.is_dir() else "it is not a regular file")
        if exists and not os.access(target, os.W_OK):
            raise OSError("it is read-only")
        temporary.touch(exist_ok=False)
        try:
            if exists:
                shutil.copymode(target, temporary)
            yield temporary
            with temporary.open("rb+") as written:
                os.fsync(written)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise ArgumentError(f"cannot write {path}: {cause(error)}") from error
