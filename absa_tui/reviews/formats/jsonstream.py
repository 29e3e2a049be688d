"""JSON and JSON Lines of any size in bounded memory."""

import json
import marshal
import re
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TextIO

from absa_tui.reviews import limits
from absa_tui.reviews.formats.table import FormatError

BUFFER = limits.RECORD_BYTES
_SPACE = re.compile(r"[\s\ufeff\x1e]*")
_decode = json.JSONDecoder(strict=False).raw_decode


class LongList:
    """A list too long for memory, kept in a file that has no name."""

    def __init__(self, items: Iterator[Any]) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as this object
        weakref.finalize(self, self._file.close)
        self._batches: list[tuple[int, int] | list[Any]] = []
        while batch := list(islice(items, 64)):
            try:
                self._batches.append((self._file.tell(), self._file.write(marshal.dumps(batch))))
            except ValueError:  # it holds long lists itself
                self._batches.append(batch)

    def __iter__(self) -> Iterator[Any]:
        for batch in self._batches:
            if isinstance(batch, list):
                yield from batch
            else:
                self._file.seek(batch[0])
                yield from marshal.loads(self._file.read(batch[1]))


def json_values(file: TextIO) -> Iterable[Any]:
    """Each top-level value, or each item where that is an array."""
    stream = _Stream(file)
    while mark := stream.peek():
        if mark == "[":
            yield from stream.items(1)
        else:
            yield stream.value(0)
        stream.take(",")


class _Stream:
    """The standard decoder reads whatever fits the buffer; larger values are taken apart."""

    def __init__(self, file: TextIO) -> None:
        self.file, self.text, self.at, self.lines, self.ended = file, "", 0, 1, False

    def peek(self) -> str:
        while True:
            if not self.ended and len(self.text) - self.at < BUFFER:
                more = self.file.read(BUFFER)
                self.lines += self.text.count("\n", 0, self.at)
                self.text, self.at = self.text[self.at :] + more, 0
                self.ended = len(more) < BUFFER
            if space := _SPACE.match(self.text, self.at):
                self.at = space.end()
            if self.ended or len(self.text) - self.at >= BUFFER:
                return self.text[self.at : self.at + 1]

    def take(self, mark: str) -> bool:
        found = self.peek() == mark
        if found:
            self.at += 1
        return found

    def value(self, depth: int) -> Any:
        mark = self.peek()
        if depth > limits.JSON_DEPTH:
            raise FormatError(limits.DEEP_JSON)
        try:
            value, self.at = _decode(self.text, self.at)
        except RecursionError:
            raise FormatError(limits.DEEP_JSON) from None
        except json.JSONDecodeError as error:
            ran_out = error.pos > len(self.text) - 8 or "Unterminated" in error.msg
            if self.ended or not ran_out:
                raise self._fault(error.pos, ran_out) from None
        except ValueError:
            raise FormatError("a number in the JSON has thousands of digits") from None
        else:
            return value
        if mark == "[":
            return LongList(self.items(depth + 1))
        if mark == "{":
            return dict(self._member(depth + 1) for _ in self._each("}"))
        raise FormatError(limits.LONG_RECORD)

    def items(self, depth: int) -> Iterator[Any]:
        return (self.value(depth) for _ in self._each("]"))

    def _member(self, depth: int) -> tuple[str, Any]:
        key = self.value(depth)
        if not isinstance(key, str) or not self.take(":"):
            raise self._fault(self.at, not self.peek())
        return key, self.value(depth)

    def _each(self, closer: str) -> Iterator[None]:
        self.at += 1
        while not self.take(closer):
            yield
            if not self.take(",") and self.peek() != closer:
                raise self._fault(self.at, not self.peek())

    def _fault(self, at: int, ran_out: bool) -> FormatError:
        line = self.lines + self.text.count("\n", 0, at)
        cause = "cut short" if ran_out else "not valid"
        return FormatError(f"the JSON is {cause} at line {line:,}")
