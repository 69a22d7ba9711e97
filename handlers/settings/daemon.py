from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

Seconds = Annotated[float, Meta(gt=0)]
Count = Annotated[int, Meta(ge=1)]


@dataclass(frozen=True)
class LibrarySettings:
    path: str = "papers"


@dataclass(frozen=True)
class DaemonSettings:
    workers: Annotated[int, Meta(ge=0)] = 0
    polling: bool = False
    rescan_seconds: Seconds = 2
    settle_seconds: Seconds = 0.15
    incomplete_seconds: Seconds = 60
    max_file_mb: Count = 1000
    max_file_seconds: Seconds = 300
    max_memory_mb: Count = 2000


@dataclass(frozen=True)
class LogSettings:
    format: Literal["text", "json"] = "text"
    max_mb: Count = 10
    keep: Count = 3
