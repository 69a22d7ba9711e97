from dataclasses import dataclass
from typing import Literal

Day = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


@dataclass(frozen=True)
class ReadingSettings:
    interests: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    automatic: bool = False
    model_pass1: bool = False
    weekly_digest: bool = False
    digest_day: Day = "monday"
