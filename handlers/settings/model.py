from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

Provider = Literal["none", "openai", "anthropic", "command"]
Tokens = Annotated[int, Meta(ge=256)]


@dataclass(frozen=True)
class ModelSettings:
    provider: Provider = "none"
    name: str = ""
    url: str = ""
    key_variable: str = ""
    command: str | tuple[str, ...] = ""
    context_tokens: Tokens = 32_000
    reply_tokens: Tokens = 6000
    images: bool = False
    attempts: Annotated[int, Meta(ge=1, le=10)] = 3
    timeout_seconds: Annotated[float, Meta(gt=0)] = 600
    daily_tokens: Annotated[int, Meta(ge=0)] = 500_000
