"""What is known about a paper, as plain data. `Structure` is the content of structure.json."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Author:
    """A person, or a consortium with an empty `given`."""

    given: str
    family: str

    @property
    def display(self) -> str:
        return f"{self.given} {self.family}".strip()


@dataclass(frozen=True, slots=True)
class Header:
    """The bibliographic record."""

    title: str | None = None
    authors: tuple[Author, ...] = ()
    year: int | None = None
    doi: str | None = None
    arxiv_id: str | None = None  # without the version
    abstract: str | None = None
    venue: str | None = None
    volume: str | None = None
    first_page: str | None = None  # or the article number
    keywords: tuple[str, ...] = ()
    url: str | None = None
    pdf_url: str | None = None


@dataclass(frozen=True, slots=True)
class Section:
    title: str  # without its number
    level: int  # 1 at the top
    page: int  # pages count from 1 everywhere, by position in the PDF
    number: str | None = None  # as printed, without the last dot: "3.2", "IV", "A"


@dataclass(frozen=True, slots=True)
class Caption:
    label: str  # "Figure 2", "Table S1"
    text: str
    page: int


@dataclass(frozen=True, slots=True)
class Mention:
    """A sentence that cites a reference."""

    page: int
    sentence: str


@dataclass(frozen=True, slots=True)
class Reference:
    raw: str  # as printed, without the label
    label: str | None = None  # "12" or "ABC04"
    authors: tuple[Author, ...] = ()
    title: str | None = None
    venue: str | None = None
    year: int | None = None
    volume: str | None = None
    first_page: str | None = None
    doi: str | None = None
    arxiv_id: str | None = None
    mentions: tuple[Mention, ...] = ()


@dataclass(frozen=True, slots=True)
class Structure:
    """What papersd read from a paper. A field of metadata.json that differs from `header` is a correction."""

    header: Header = Header()
    confidence: dict[str, float] = field(default_factory=dict)  # by header field, from 0 to 1
    pages: int = 0
    sections: tuple[Section, ...] = ()
    captions: tuple[Caption, ...] = ()
    references: tuple[Reference, ...] = ()
    keyphrases: tuple[str, ...] = ()  # candidates for new tags, best first
    hidden_text_pages: tuple[int, ...] = ()  # had text that a reader cannot see; it is left out
    needs_ocr: tuple[int, ...] = ()  # pages that have no usable text yet
    ocr_pages: tuple[int, ...] = ()  # pages whose text came from OCR
    pending_tables: tuple[int, ...] = ()  # pages whose tables are not yet Markdown tables
    sha256: str | None = None  # of the PDF
    text_sha256: str | None = None  # of extracted.md as we wrote it; any other text is a person's
    trusted: tuple[str, ...] = ()  # header fields that came with the paper, which no reading replaces
    source_name: str | None = None  # the name under which it arrived
    added: str | None = None  # ISO time in UTC
    wrote_metadata: bool = False  # metadata.json was made from `header`, so a new reading may update it


@dataclass(frozen=True, slots=True)
class Document:
    """A converted paper: the content of extracted.md, and its structure."""

    markdown: str
    structure: Structure


@dataclass(frozen=True, slots=True)
class Fault:
    """Something wrong in a file that a person can mend."""

    file: str
    line: int | None
    message: str  # the cause and the remedy

    def __str__(self) -> str:
        return f"{self.file}{f':{self.line}' if self.line else ''}: {self.message}"


@dataclass(frozen=True, slots=True)
class Paper:
    """A folder as it stands, with a person's corrections applied."""

    id: str
    header: Header = Header()
    one_line: str | None = None
    tags: tuple[str, ...] = ()  # the user's
    auto_tags: tuple[str, ...] = ()  # ours
    proposed_tags: tuple[str, ...] = ()  # not in the vocabulary until approved
    pdf: str | None = None  # file name in the folder
    sha256: str | None = None
    version_hashes: tuple[str, ...] = ()  # of the further PDFs in the folder
    pages: int = 0
    added: str | None = None
    full_text: bool = False  # extracted.md is there
    doubtful_title: bool = False
    hidden_text: bool = False
    needs_ocr: bool = False
    faults: tuple[Fault, ...] = ()

    @property
    def title(self) -> str:
        return self.header.title or self.id

    @property
    def all_tags(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.tags + self.auto_tags))

    @property
    def broken_files(self) -> set[str]:
        """Their names within the folder."""
        return {fault.file.rpartition("/")[2] for fault in self.faults}


@dataclass(frozen=True, slots=True)
class Change:
    """A folder that differs from what the index last saw. A rename is one removal and one arrival."""

    id: str
    before: Paper | None  # None where it is new
    after: Paper | None  # None where it is gone
    files: frozenset[str]  # names of the files that were written, added or removed
