from dataclasses import dataclass

from papersd.handlers.settings.daemon import Count


@dataclass(frozen=True)
class ConvertSettings:
    page_images: bool = True
    dpi: Count = 130
    tables: bool = True
    ocr: bool = True
    ocr_languages: str = "eng"
    max_pages: Count = 5000
    max_pixels: Count = 25_000_000
