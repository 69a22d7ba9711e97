import textwrap
from dataclasses import replace

import pypdfium2 as pdfium
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from papersd.handlers.convert import convert, ocr_available
from papersd.handlers.convert.legibility import is_garbled
from papersd.handlers.convert.page import Run, Sheet
from papersd.library.errors import Refusal
from tests.handlers.convert.pages import PROSE, SETTINGS, Pages

needs_tesseract = pytest.mark.skipif(not ocr_available(), reason="Tesseract is not installed")
SIZE = (320, 240)  # small, since OCR is slow
SENTENCE = "The two records part slowly"


def scan(tmp_path, angle=0, blank_pages=0):
    original = Pages(tmp_path / "original.pdf", titled=False, size=SIZE)
    original.line("Drift in Tide Gauges", 30, 50, 18, "Times-Bold")
    original.text(f"{PROSE} {PROSE}", 30, 90, characters=60)
    image = pdfium.PdfDocument(original.save())[0].render(scale=3).to_pil()
    image = image.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    size = (image.width / 3, image.height / 3)
    pages = Pages(tmp_path / "scan.pdf", titled=False, size=size)
    for picture in [image] + [Image.new("L", (32, 24), 250)] * blank_pages:
        pages.canvas.drawImage(ImageReader(picture), 0, 0, *size)
        pages.turn()
    return pages.save()


def test_scan_waits_for_ocr(tmp_path):
    document = convert(scan(tmp_path), SETTINGS)
    assert (document.structure.needs_ocr, document.markdown) == ((1,), "<!-- page 1 -->\n")


@needs_tesseract
@pytest.mark.parametrize("angle", [-6, 90, 180, 271])
def test_scan_is_read_whichever_way_it_lies(tmp_path, angle):
    document = convert(scan(tmp_path, angle), SETTINGS, ocr=True)
    assert SENTENCE in document.markdown
    assert (document.structure.needs_ocr, document.structure.ocr_pages) == ((), (1,))


@needs_tesseract
def test_limit_leaves_later_pages_waiting_and_a_blank_page_waits_no_more(tmp_path):
    structure = convert(scan(tmp_path, blank_pages=2), SETTINGS, ocr=True, ocr_limit=2).structure
    assert (structure.ocr_pages, structure.needs_ocr) == ((1, 2), (3,))


@needs_tesseract
def test_missing_language_is_named(tmp_path):
    with pytest.raises(Refusal, match="ocr_languages"):
        convert(scan(tmp_path), replace(SETTINGS, ocr_languages="nosuch"), ocr=True)


def test_nonsense_from_a_font_is_not_passed_off_as_text(tmp_path):
    pages = Pages(tmp_path / "a.pdf", titled=False)
    pages.text("".join(c if c == " " else chr(33 + ord(c) * 7 % 58) for c in PROSE * 3), 72, 200, 80)
    document = pages.convert()
    assert (document.structure.needs_ocr, document.markdown) == ((1,), "<!-- page 1 -->\n")


def garbles(text):
    return is_garbled(Sheet(612, 792, [Run(f"{text} " * 8, 0, 500, 100, 10)]))


@pytest.mark.parametrize(
    "text",
    [
        *("".join(chr(ord(c) + shift * c.isalpha()) for c in PROSE) for shift in (3, -29, 128, 0x3D0)),
        PROSE.translate(str.maketrans("etaoinshrbdgmpcwf", "bdgmpcwfketaoinsh")),
        "".join(chr(0x4E00 + 131 * ord(c)) for c in PROSE),
        "Каждая станция сообщает высоту воды".encode("cp1251").decode("latin-1"),
    ],
    ids=["+3", "-29", "+128", "as Cyrillic", "shuffled", "as ideographs", "wrong code page"],
)
def test_letters_under_other_codes_are_garbled(text):
    assert garbles(text)


@pytest.mark.parametrize(
    "text",
    [
        "Każda stacja podaje wysokość wody co minutę, a dozorca sprawdza łatę wzrokiem raz w tygodniu.",
        "Každá stanice hlásí výšku vody jednou za minutu a správce kontroluje lať čtyřikrát týdně.",
        "Her istasyon suyun yüksekliğini dakikada bir bildirir, bekçi de çubuğu haftada bir gözle denetler.",
        "Mỗi trạm báo cáo chiều cao của nước mỗi phút một lần, và người gác kiểm tra thước hằng tuần.",
        "Jede Messstelle meldet minütlich den Wasserstand, und der Wärter prüft wöchentlich die Latte.",
        "每个站点每分钟报告一次水位高度，管理员每周用肉眼检查一次水尺。",
        "每個觀測站每分鐘報告一次水位，管理員每週檢查一次水尺。",
        "各観測所は毎分水位を報告し、係員は週一回標尺を目視点検する。",
    ],
    ids=["pl", "cs", "tr", "vi", "de", "zh", "zh-TW", "ja"],
)
def test_other_languages_are_not_garbled(text):
    assert not garbles(text)


def image_under_text(tmp_path, text, size, mode):
    pages = Pages(tmp_path / "a.pdf", titled=False)
    pages.canvas.drawImage(ImageReader(Image.new("L", (8, 8), 250)), 0, 0, 612, 792)
    for row, line in enumerate(textwrap.wrap(text, 50)):
        pages.line(line, 72, 300 + 1.2 * size * row, size, mode=mode)
    return pages.convert()


@pytest.mark.parametrize(("size", "waiting"), [(8, (1,)), (20, ())], ids=["stamp", "slide"])
def test_few_words_on_an_image_are_a_stamp_if_they_are_small(tmp_path, size, waiting):
    assert image_under_text(tmp_path, PROSE, size, mode=0).structure.needs_ocr == waiting


@pytest.mark.parametrize(("slips", "waiting"), [("tbe", ()), ("tbe thc lhe tlie tho", (1,))])
def test_scanners_text_with_many_slips_is_kept_until_it_is_read_again(tmp_path, slips, waiting):
    document = image_under_text(tmp_path, f"{PROSE} {slips} {PROSE}", 10, mode=3)
    assert document.structure.needs_ocr == waiting
    assert SENTENCE in document.markdown


def test_figure_and_blank_page_among_text_need_no_ocr(tmp_path):
    pages = Pages(tmp_path / "a.pdf")
    pages.turn()
    pages.canvas.drawImage(ImageReader(Image.new("L", (8, 8), 90)), 72, 150, 460, 500)
    pages.turn()
    pages.turn()
    assert pages.convert().structure.needs_ocr == ()


def test_second_reader_parts_words_that_pdfium_runs_together(tmp_path):
    pages = Pages(tmp_path / "a.pdf", titled=False)
    words = PROSE.replace(",", "").replace(".", "").lower().split() * 2
    pages.canvas.setFont("Times-Roman", 10)
    for row in range(0, len(words), 10):
        kerned = " -115 ".join(f"({word})" for word in words[row : row + 10])
        pages.canvas.addLiteral(f"BT 72 {500 - 1.2 * row} Td [{kerned}] TJ ET")
    pdf = pages.save()
    assert "heightofthewater" in pdfium.PdfDocument(pdf)[0].get_textpage().get_text_range()
    assert "height of the water" in convert(pdf, SETTINGS).markdown
