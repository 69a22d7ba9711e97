from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

Count = Annotated[int, Meta(ge=1)]


@dataclass(frozen=True)
class ConvertSettings:
    page_images: bool = True  # write pngs/page-000.png and so on
    dpi: Count = 130  # resolution of the page images
    tables: bool = True  # turn tables into Markdown tables
    ocr: bool = True  # read scans with Tesseract, where it is installed
    ocr_languages: str = "eng"  # Tesseract's names, joined by +
    max_pages: Count = 5000  # a longer PDF is refused
    max_pixels: Count = 25_000_000  # a larger page is drawn at a lower resolution
