"""Writes a file whole or not at all."""

import contextlib
import os
import stat

from pushcheck.errors import cannot

_MOST_LINKS = 40


def replace(path: str, content: bytes) -> None:
    """Replace or create a file. It keeps its mode and owner, and links to it stay links."""
    try:
        status = os.stat(path) if os.path.exists(path) else None
        descriptor = _descriptor(path, status) if status else None
        if descriptor is not None:  # it may lead to a log file, which must keep its content
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(content)
        elif status is None or stat.S_ISREG(status.st_mode):
            _swap(os.path.realpath(path), content, status)
        else:
            with open(path, "wb") as device:
                device.write(content)
    except OSError as error:
        raise cannot("write", path, error) from error


def _descriptor(path: str, status: os.stat_result) -> int | None:
    """The open file that a path stands for: our own output, or one named as in /dev/fd/3."""
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name)
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    for output in (1, 2):
        with contextlib.suppress(OSError):  # it is closed
            if os.path.samestat(os.fstat(output), status):
                return output
    return None


def _swap(path: str, content: bytes, status: os.stat_result | None) -> None:
    draft = os.path.join(os.path.dirname(path), f".pushcheck-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if status:
                if hasattr(os, "chown"):
                    with contextlib.suppress(PermissionError):
                        os.chown(draft, status.st_uid, status.st_gid)
                os.chmod(draft, stat.S_IMODE(status.st_mode))
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(draft)
