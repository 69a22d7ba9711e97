"""Names what a word processor or a web page put into a typed file, and the eye does not catch."""

import unicodedata


def stray_character(character: str) -> str | None:
    """Advice on a curly quote, a no-break space or the like, at the place where a parser stopped."""
    if character.isascii() or character.isalnum():
        return None
    name = unicodedata.name(character, "control character").lower()
    return f"The line has a {name} (U+{ord(character):04X}). Type the plain character in its place."
