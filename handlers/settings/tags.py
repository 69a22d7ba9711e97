from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

Count = Annotated[int, Meta(ge=0)]


@dataclass(frozen=True)
class TagSettings:
    max_tags: Count = 5
    max_proposals: Count = 3
    approve_after: Count = 0
