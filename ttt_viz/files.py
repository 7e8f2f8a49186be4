"""Write a file so that a failure leaves the earlier one as it was."""

import os
import shutil
import uuid
from collections.abc import Collection
from pathlib import Path

from ttt_viz.wording import listed

FilePath = str | os.PathLike[str]


def format_for(path: FilePath, formats: Collection[str]) -> str:
    """The format that a path's name asks for, once it is clear that a file can be saved there."""
    named = Path(path).expanduser()
    if (format := named.suffix[1:].lower()) not in formats:
        suffixes = listed((f".{format}" for format in formats), "or")
        raise ValueError(f"Cannot save {path}: its name must end in {suffixes}.")
    if not named.parent.is_dir():
        raise ValueError(f"Cannot save {path}: there is no folder {named.parent}.")
    if named.is_dir():
        raise ValueError(f"Cannot save {path}: it is a folder.")
    return format


def write(path: FilePath, content: str | bytes) -> Path:
    """Write beside the file, then swap the finished copy in. Text is written as UTF-8."""
    named = Path(path).expanduser()
    target = named.resolve()  # through a link, to the file that it stands for
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    if not target.parent.is_dir():
        raise ValueError(f"Cannot save {path}: there is no folder {named.parent}.")
    try:
        try:
            draft.write_bytes(content.encode() if isinstance(content, str) else content)
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ValueError(f"Cannot save {path}: {error.strerror}.") from error
    return named


def read(path: FilePath) -> bytes:
    """The bytes of a file, or a `ValueError` that says why not."""
    try:
        return Path(path).expanduser().read_bytes()
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from error


def make_folder(path: FilePath) -> Path:
    """A folder, made along with those above it if it is not there."""
    folder = Path(path).expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(f"Cannot make the folder {path}: {error.strerror}.") from error
    return folder
