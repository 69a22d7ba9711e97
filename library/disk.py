"""Writes that survive a crash: a file is whole and durable, or as it was."""

import contextlib
import errno
import fcntl
import os
import signal
import stat
import sys
from io import BufferedReader
from pathlib import Path

MEGABYTE = 2**20
SCRATCH_SUFFIX = ".papersd-tmp"
# Errors that no single file is to blame for.
TROUBLE = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EIO, errno.EFBIG, errno.ESTALE, errno.EMFILE)
_AT_FDCWD = -100
_SWAP = 2  # RENAME_EXCHANGE on Linux and RENAME_SWAP on macOS


def sha256(path: Path) -> str:
    import hashlib

    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def open_without_waiting(path: Path) -> BufferedReader:
    """A plain `open` of a pipe would block until someone wrote to it."""
    return open(path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK))


def sync(path: Path) -> None:
    """Makes a file's content, or a folder's entries, durable."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        if sys.platform == "darwin":
            with contextlib.suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # some network disks cannot sync a folder
            raise
    finally:
        os.close(descriptor)


def move(source: Path, target: Path) -> None:
    """Renames a file. Between two disks the source goes only once its copy is durable."""
    try:
        source.replace(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        _copy_durably(source, target)
        source.unlink()


def replace(path: Path, data: bytes) -> None:
    _write_scratch(path, data).replace(path)


def replace_if_unchanged(path: Path, expected: bytes | None, data: bytes) -> bool:
    """Replaces the file unless someone is writing it or it no longer holds `expected` (None: no file)."""
    scratch = _write_scratch(path, data)
    try:
        if expected is None:
            return _create(scratch, path)
        if is_being_written(path) or path.read_bytes() != expected:
            return False
        if not _swap(scratch, path):
            scratch.replace(path)
            return True
        # The old file is now the scratch file, so a save that slipped in can still be put back.
        if is_being_written(scratch) or scratch.read_bytes() != expected:
            _swap(scratch, path)
            return False
        return True
    except FileNotFoundError:
        return False
    finally:
        scratch.unlink(missing_ok=True)


def clear_scratch(path: Path) -> None:
    """Removes what a crash left of an earlier write to this file."""
    with contextlib.suppress(OSError):
        _scratch(path).unlink()


def is_being_written(path: Path) -> bool:
    """Whether a process holds the file open for writing. Only Linux can tell, on local disks."""
    if sys.platform != "linux":
        return False
    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    try:
        # A broken lease sends a signal, and SIGURG is one that is ignored.
        fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGURG)
        fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_UNLCK)
    except OSError as error:
        # Network file systems answer EAGAIN for every file, and have no block device of their own.
        return error.errno == errno.EAGAIN and not _is_remote(os.fstat(descriptor).st_dev)
    finally:
        os.close(descriptor)
    return False


def _copy_durably(source: Path, target: Path) -> None:
    import shutil

    if source.is_symlink():
        target.symlink_to(source.readlink())
    elif source.is_file():
        scratch = target.with_name(f".moving{SCRATCH_SUFFIX}")
        shutil.copyfile(source, scratch)
        sync(scratch)
        scratch.replace(target)
    else:  # a pipe or socket holds nothing, and an empty file keeps its name on record
        target.touch()
    sync(target.parent)


def _is_remote(device: int) -> bool:
    number = f"{os.major(device)}:{os.minor(device)}"
    with contextlib.suppress(OSError):
        for mount in Path("/proc/self/mountinfo").read_text(errors="replace").splitlines():
            if mount.split()[2] == number:
                return mount.partition(" - ")[2].startswith(("nfs", "cifs", "smb"))
    return False


def _scratch(path: Path) -> Path:
    return path.with_name(f".{path.name[:60]}{SCRATCH_SUFFIX}")


def _write_scratch(path: Path, data: bytes) -> Path:
    scratch = _scratch(path)
    scratch.unlink(missing_ok=True)  # a crash can leave it as a second name of the file itself
    try:
        with scratch.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            scratch.chmod(stat.S_IMODE(path.stat().st_mode))
    except BaseException:
        with contextlib.suppress(OSError):
            scratch.unlink()
        raise
    return scratch


def _create(scratch: Path, path: Path) -> bool:
    try:
        os.link(scratch, path)
    except FileExistsError:
        return False
    except OSError:  # a file system without hard links
        if os.path.lexists(path):
            return False
        scratch.rename(path)
    return True


def _swap(one: Path, other: Path) -> bool:
    """Exchanges two files in one step. False where the system cannot."""
    import ctypes

    libc = ctypes.CDLL(None)
    if hasattr(libc, "renameat2"):
        return bool(libc.renameat2(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _SWAP) == 0)
    return hasattr(libc, "renamex_np") and libc.renamex_np(bytes(one), bytes(other), _SWAP) == 0
