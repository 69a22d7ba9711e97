import re
import subprocess
import sys
import zlib
from dataclasses import replace

import pypdfium2 as pdfium
import pytest
from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import FloatObject, NameObject
from reportlab.lib.pdfencrypt import StandardEncryption

from papersd.handlers.convert import convert, looks_whole, render_pages
from papersd.library.errors import Incomplete, Refusal
from tests.handlers.convert.pages import PROSE, SETTINGS, Pages
from tests.typeset import FILLER, typeset


@pytest.fixture
def pdf(tmp_path):
    return typeset(tmp_path / "a.pdf")


def linearized(data, missing):
    head, _, rest = data.partition(b"\n")
    return b"%s\n99 0 obj <</Linearized 1/L %d>> endobj\n%s" % (head, len(data) + missing, rest)


def packed_without_table(data):
    """With every dictionary in an object stream, and neither table nor trailer."""
    plain = re.compile(rb"(\d+) 0 obj\n((?:(?!stream).)*?)endobj\n", re.DOTALL)
    objects, index, content = plain.findall(data), b"", b""
    for number, body in objects:
        index += b"%s %d " % (number, len(content))
        content += body
    packed = zlib.compress(index + content)
    keys = b"/Type/ObjStm/Filter/FlateDecode/N %d/First %d/Length %d" % (
        len(objects),
        len(index),
        len(packed),
    )
    rest = plain.sub(b"", data[: data.index(b"xref")])
    return rest + b"99 0 obj <<%s>> stream\n%s\nendstream endobj\n%%%%EOF\n" % (keys, packed)


@pytest.mark.parametrize(
    ("change", "whole"),
    [
        (lambda data: data, True),
        (lambda data: data + b"<html>served by a proxy</html>" * 100, True),
        (lambda data: data + bytes(500), True),
        (lambda data: b"<html>Sign in</html>", True),
        (lambda data: linearized(data, 0), True),
        (lambda data: linearized(data, 5000), False),
        (lambda data: b"", False),
        (lambda data: data[:3], False),
        (lambda data: data[:-200], False),
        (lambda data: bytes(len(data)), False),
        (lambda data: data + bytes(20_000), False),
        (lambda data: data + b"12 0 obj\n<< /Length 900 >>\nstream\n", False),
    ],
)
def test_file_that_is_still_arriving_is_told_from_a_whole_one(pdf, change, whole):
    pdf.write_bytes(change(pdf.read_bytes()))
    assert looks_whole(pdf) is whole


@pytest.mark.parametrize(
    ("change", "error", "reason"),
    [
        (lambda data: b"", Incomplete, "empty"),
        (lambda data: data[:600], Incomplete, "truncated"),
        (lambda data: data[: data.rindex(b"endstream") - 50], Incomplete, "truncated"),
        (lambda data: b"\n<!DOCTYPE html><title>Sign in</title>", Refusal, "HTML"),
        (lambda data: b"\r\n", Incomplete, "empty"),
        (lambda data: data + b"12 0 obj\n<< /Length 900 >>\nstream\n", Incomplete, "truncated"),
        (lambda data: "<title>Вход</title>".encode("utf-16"), Refusal, "HTML"),
        (lambda data: b'<div><script>is("%PDF-1.4")</script></div>', Refusal, "HTML"),
        (lambda data: b"PK\x03\x04" + data, Refusal, "ZIP"),
        (lambda data: b"% Zotero\n@article{okafor2021,\n title = {A}}", Refusal, "BibTeX"),
        (lambda data: b"Dear Ada,", Refusal, "not a PDF"),
        (lambda data: b"%PDF-1.4\nnonsense\n%%EOF\n", Refusal, "damaged"),
    ],
)
def test_each_unreadable_file_has_its_own_reason(pdf, change, error, reason):
    pdf.write_bytes(change(pdf.read_bytes()))
    with pytest.raises(Refusal, match=reason) as raised:
        convert(pdf, SETTINGS)
    assert raised.type is error


@pytest.mark.parametrize(
    "change",
    [
        lambda data: b"HTTP/1.1 200 OK\r\n" * 10 + data,
        lambda data: b"HTTP/1.1 200 OK\r\n" * 9000 + data,
        lambda data: data + b"junk" * 2000,
        lambda data: data.replace(b"startxref\n", b"startxref\n9"),
        lambda data: re.sub(rb"\d{10}( 00000 n \ntrailer)", rb"0000000099\1", data),
        lambda data: re.sub(rb"(?s)trailer.*>>", b"(junk", data),
        lambda data: data.replace(b"%%EOF", b""),
        packed_without_table,
    ],
    ids=[
        "junk before",
        "much junk before",
        "junk after",
        "table lost",
        "one entry wrong",
        "no trailer",
        "no end mark",
        "packed",
    ],
)
def test_damage_around_a_paper_changes_nothing(pdf, change):
    clean = convert(pdf, SETTINGS).markdown
    pdf.write_bytes(change(pdf.read_bytes()))
    assert convert(pdf, SETTINGS).markdown == clean


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_rotation_changes_nothing(tmp_path, angle):
    pages = Pages(tmp_path / "a.pdf")
    for row in range(6):
        x = 72
        for word in PROSE.split()[row : row + 12]:  # each an object of its own, which pdfium sorts
            x = pages.line(f"{word} ", x, 200 + 12 * row)
    clean, turned = pages.convert().markdown, PdfWriter(clone_from=pages.path)
    turned.pages[0].rotate(angle)
    turned.write(pages.path)
    assert convert(pages.path, SETTINGS).markdown == clean


def test_page_in_a_unit_of_its_own_is_read_and_drawn_at_full_size(pdf, tmp_path):
    clean, scaled = convert(pdf, SETTINGS).markdown, PdfWriter(clone_from=pdf)
    scaled.pages[0].scale_by(0.1)
    scaled.pages[0][NameObject("/UserUnit")] = FloatObject(10)
    scaled.write(pdf)
    assert convert(pdf, SETTINGS).markdown == clean
    render_pages(pdf, tmp_path, SETTINGS, range(1))
    with Image.open(tmp_path / "page-000.png") as image:
        assert image.height > 1000


def test_only_a_user_password_keeps_a_paper_shut(tmp_path):
    owned = typeset(tmp_path / "a.pdf", encrypt=StandardEncryption("", "owner", canCopy=0))
    assert FILLER in convert(owned, SETTINGS).markdown
    with pytest.raises(Refusal, match="password"):
        convert(typeset(tmp_path / "b.pdf", encrypt="secret"), SETTINGS)


def test_too_many_pages_are_refused_with_the_limit(tmp_path):
    pdf = typeset(tmp_path / "a.pdf", sections=[("Introduction", FILLER * 60)])
    with pytest.raises(Refusal, match=r"limit is 1\..*max_pages"):
        convert(pdf, replace(SETTINGS, max_pages=1))


def test_importing_the_package_loads_no_reader():
    code = (
        "import sys, papersd.handlers.convert; print({'numpy', 'pypdfium2', 'pdfplumber'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_file_cut_short_is_not_filed_with_blank_pages(pdf):
    data = pdf.read_bytes()
    trailer = data[data.rindex(b"trailer") : data.rindex(b"startxref")]
    pdf.write_bytes(data[: data.rindex(b"<<\n/Filter")].rpartition(b"endobj")[0] + b"endobj\n" + trailer)
    assert len(pdfium.PdfDocument(pdf)) == 1
    with pytest.raises(Incomplete, match="truncated"):
        convert(pdf, SETTINGS)
