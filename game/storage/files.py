"""Versioned JSON files, written whole or not at all."""

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

from game.storage.codec import from_json, to_json
from game.storage.system import retry_while_held
from game.words import sentence

T = TypeVar("T")
Fields = dict[str, Any]

MAX_BYTES = 4_000_000


class UnusableFileError(Exception):
    """The file is damaged or too new. The message says which, in a sentence."""


class FileFormat(ABC, Generic[T]):
    """How one kind of value is read from a file, and written to it."""

    @abstractmethod
    def parse(self, content: bytes) -> T:
        """Raises `UnusableFileError`."""

    @abstractmethod
    def serialise(self, value: T) -> bytes: ...

    def read(self, path: Path) -> T:
        """Raises OSError or `UnusableFileError`."""
        if path.stat().st_size > MAX_BYTES:
            raise _damaged(sentence("it is far too large"))
        return self.parse(retry_while_held(path, path.read_bytes))

    def write(self, path: Path, value: T) -> None:
        """Raises OSError, and then leaves the file as it was."""
        content = self.serialise(value)
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            retry_while_held(draft, lambda: draft.replace(path))
        except BaseException:
            with suppress(OSError):  # The first error is the one to report.
                draft.unlink()
            raise


@dataclass(frozen=True)
class Format(FileFormat[T]):
    """The name, version and conversions of one kind of JSON file.

    `decode` is given the fields of any version up to `version`, and raises ValueError, TypeError
    or LookupError on what it cannot accept. The player is shown a ValueError's message.
    """

    name: str
    version: int
    encode: Callable[[T], Fields]
    decode: Callable[[Fields], T]

    @staticmethod
    def of(name: str, version: int, kind: type[T]) -> "Format[T]":
        """The format of a dataclass or a named tuple, as the codec writes it."""
        return Format(name, version, to_json, partial(from_json, kind))

    def pack(self, value: T) -> Fields:
        return {"format": self.name, "version": self.version, **self.encode(value)}

    def unpack(self, fields: Fields) -> T:
        """Raises as `decode` does, or `UnusableFileError`."""
        if field(fields, "format", str) != self.name or field(fields, "version", int) < 1:
            raise ValueError(sentence("it is not a {kind} file", kind=self.name))
        if fields["version"] > self.version:
            raise UnusableFileError(sentence("The file comes from a newer version of the game."))
        return self.decode(fields)

    def parse(self, content: bytes) -> T:
        with reporting_damage():
            return self.unpack(parse_json(content))

    def serialise(self, value: T) -> bytes:
        return json.dumps(self.pack(value)).encode() + b"\n"


@contextmanager
def reporting_damage() -> Iterator[None]:
    """Turn the errors of decoding into `UnusableFileError`."""
    try:
        yield
    except ValueError as error:
        raise _damaged(str(error)) from error
    except (TypeError, LookupError, AttributeError, RecursionError) as error:
        raise _damaged(sentence("a part is missing or of the wrong kind")) from error


def _damaged(cause: str) -> UnusableFileError:
    # Translators: {cause} is a whole clause, such as "it is empty".
    return UnusableFileError(sentence("The file is damaged ({cause}).", cause=cause))


def parse_json(content: bytes) -> Any:
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise ValueError(
            sentence("it is cut short or garbled") if content else sentence("it is empty")
        ) from error


def field(fields: object, name: str, kind: type[T]) -> T:
    """A field that must be present and of exactly this JSON type."""
    value = fields.get(name) if isinstance(fields, dict) else None
    if type(value) is not kind:
        raise ValueError(sentence('"{name}" is missing or of the wrong kind', name=name))
    return value


def describe(error: OSError | UnusableFileError) -> str:
    """Why a file did not open, in a sentence."""
    if isinstance(error, OSError):
        return sentence("The file cannot be read ({cause}).", cause=error.strerror)
    return str(error)


def set_aside(path: Path) -> Path:
    """Rename a file to a name that nothing will overwrite."""
    names = (path.with_name(f"{path.name}.kept-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    return retry_while_held(kept, lambda: path.rename(kept))
