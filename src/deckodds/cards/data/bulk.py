"""Reads a bulk file as a stream: a JSON array or JSON Lines, gzipped or not."""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from typing import Any, TextIO

from deckodds.cards.data.source import NAMESAKES, Source
from deckodds.cards.data.store import Row
from deckodds.model.words import quoted

_CHUNK = 1 << 18
_LAST_RANK = 1 << 60
_BETWEEN = re.compile(r"[\s,\ufeff\x1a]*")


class BadBulkFileError(Exception):
    """The bulk file cannot be read. The message finishes the sentence "The file ..."."""


class BulkFile:
    def __init__(self, stream: io.BufferedReader, source: Source) -> None:
        self._source = source
        self._namesakes: dict[str, dict[str, None]] = {}
        self._stream = stream
        self.cards = self.sets = 0
        self.skipped = 0
        """How many entries were left out: tokens, art cards and their like."""

    def __iter__(self) -> Iterator[Row]:
        try:
            with _as_text(self._stream) as text:
                for value in _values(text, self._source):
                    for card in self._source.cards_in(value):
                        yield from self._rows(card)
        except (OSError, EOFError, zlib.error, UnicodeError, RecursionError) as error:
            raise BadBulkFileError(f"is damaged or cut short ({error})") from None
        if not self.cards + self.sets:
            raise BadBulkFileError("holds no cards")
        for short, names in self._namesakes.items():
            yield self._source.name_key(short), _LAST_RANK, {"name": short, NAMESAKES: [*names]}

    def _rows(self, card: Any) -> Iterator[Row]:
        source, number = self._source, self.cards + self.sets + self.skipped + 1
        if not (isinstance(card, dict) and source.is_card(card)):
            item = quoted(str(card))
            raise BadBulkFileError(f"has no {source.service} card as item {number}: {item}")
        record = source.record_of(card)
        if record is None:
            self.skipped += 1
            return
        is_set = source.is_set(card)
        self.cards, self.sets = self.cards + (not is_set), self.sets + is_set
        if short := source.short_name(record):
            self._namesakes.setdefault(short, {})[record["name"]] = None
        for key, rank in source.keys_of(card, record, number):
            key.encode(), record["name"].encode()  # SQLite refuses half a surrogate pair
            yield key, rank, record


def _as_text(stream: io.BufferedReader) -> TextIO:
    # A server may gzip a file that is gzipped already.
    for _ in range(2):
        if stream.peek(2)[:2] == b"\x1f\x8b":
            stream = io.BufferedReader(gzip.GzipFile(fileobj=stream, mode="rb"))
    is_wide = stream.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return io.TextIOWrapper(stream, "utf-16" if is_wide else "utf-8", newline="")


def _values(text: TextIO, source: Source) -> Iterator[Any]:
    """The items of an array, or values that follow one another."""

    def trimmed(value: dict[str, Any]) -> dict[str, Any]:
        for key in source.bulky_keys:
            value.pop(key, None)
        return value

    decode = json.JSONDecoder(object_hook=trimmed if source.bulky_keys else None).raw_decode
    buffer, at, count, in_array = "", 0, 0, False
    while True:
        gap = _BETWEEN.match(buffer, at)
        at = gap.end() if gap else at
        if buffer[at : at + 1] == ("]" if in_array else "["):
            at, in_array = at + 1, not in_array
            continue
        try:
            value, at = decode(buffer, at)
        except ValueError as error:
            more = text.read(max(_CHUNK, len(buffer) - at))  # a long value is tried few times
            if more and len(buffer) - at < source.largest_value:
                buffer, at = buffer[at:] + more, 0
                continue
            if at == len(buffer) and not in_array:
                return
            reason = getattr(error, "msg", error)
            raise BadBulkFileError(
                f"is damaged or cut short at item {count + 1} ({reason})"
            ) from None
        count += 1
        yield value
