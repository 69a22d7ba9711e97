"""Finds a damaged cross-reference table, and makes a copy of the PDF that can be read without it.

pdfium looks for the objects itself where a table is missing. But it trusts one that is wrong in part, and
then leaves pages blank, and it needs a trailer and does not look into object streams.
"""

import re
import zlib
from mmap import mmap

_START = re.compile(rb"startxref\s+(\d{1,12})")
_TABLE = re.compile(rb"\s*xref\s([\d\sfn]*)trailer(.{0,4000}?)(?:startxref|$)", re.DOTALL)
_ENTRY = re.compile(rb"(\d{10}) \d{5} n")
_OBJECT = re.compile(rb"\s*\d+\s+\d+\s+obj")
_STREAM = re.compile(rb"(?<!\d)\d{1,10} \d+ obj\s*(<<(?:(?!obj\b).){0,4000}?>>)\s*stream\r?\n?", re.DOTALL)
_ROOT = re.compile(rb"/Root\s+(\d+ \d+) R")
_CATALOG = re.compile(rb"(?<!\d)(\d{1,10} \d+) obj\s*<<(?:(?!obj\b).){0,4000}?/Type\s*/Catalog", re.DOTALL)
_MAX_UNPACKED = 1 << 26  # bytes of one stream


def is_sound(data: mmap, header: int) -> bool:
    """Whether each table, from the last back, can be read and points at objects."""
    start = _START.match(data, max(data.rfind(b"startxref"), 0))
    offset, seen = int(start[1]) if start else 0, set[int]()
    while offset and offset not in seen:
        seen.add(offset)
        if table := _TABLE.match(data, header + offset):
            places = filter(None, map(int, _ENTRY.findall(table[1])))
            if not all(_OBJECT.match(data, header + place) for place in places):
                return False
            offset = _number(b"Prev", table[2])
        elif (stream := _STREAM.match(data, header + offset)) and _unpacked(data, stream):
            offset = _number(b"Prev", stream[1])
        else:
            return False
    return bool(seen)


def without_table(data: bytes) -> bytes:
    """The PDF with the contents of its object streams written out, and a trailer that points at no table."""
    parts, done = [], 0
    for stream in _STREAM.finditer(data):
        if b"/ObjStm" in stream[1]:
            parts += [data[done : stream.start()], _written_out(data, stream)]
            done = stream.start()
    plain = b"".join([*parts, data[done:]])
    roots = _ROOT.findall(plain) or _CATALOG.findall(plain)
    # The trailer goes first, where no unclosed bracket in the damage can swallow it.
    trailer = b"trailer <</Root %s R>>\n" % roots[-1] if roots else b""
    return b"%PDF-1.7\n" + trailer + plain + b"\nstartxref\n0\n%%EOF\n"


def _written_out(data: bytes, stream: re.Match[bytes]) -> bytes:
    content, first = _unpacked(data, stream), _number(b"First", stream[1])
    index = [int(figures) for figures in re.findall(rb"\d{1,10}", content[:first])]
    starts = [first + offset for offset in index[1::2]]
    return b"".join(
        b"%d 0 obj\n%s\nendobj\n" % (number, content[start:end])
        for number, start, end in zip(index[::2], starts, [*starts[1:], len(content)], strict=False)
    )


def _unpacked(data: bytes | mmap, stream: re.Match[bytes]) -> bytes:
    """Empty where it is damaged or encrypted."""
    packed = data[stream.end() : max(data.find(b"endstream", stream.end()), 0)]
    if b"/FlateDecode" not in stream[1]:
        return packed
    try:
        return zlib.decompressobj().decompress(packed, _MAX_UNPACKED)
    except zlib.error:
        return b""


def _number(key: bytes, dictionary: bytes) -> int:
    found = re.search(rb"/%s\s+(\d{1,12})" % key, dictionary)
    return int(found[1]) if found else 0
