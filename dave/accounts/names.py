"""What may be a name, and when two names are the same."""

import re
import unicodedata

from dave.errors import Problem

_NAME = re.compile(r"\w[\w.@+' -]{0,63}")


def account_name(typed: str) -> str:
    """There is no slash in it: that marks the players of a game's back end."""
    name = unicodedata.normalize("NFC", typed).strip()
    letters = "".join(character for character in name if not unicodedata.category(character).startswith("M"))
    if len(name) > 64 or not _NAME.fullmatch(letters):
        raise Problem(
            "invalid_request",
            "A name has 1 to 64 letters, digits, spaces or any of _ . @ + ' - and starts with a letter or digit.",
        )
    return name


def handle(name: str) -> str:
    """The form in which names are compared. Case does not count, but in a back end's player id, which is exact."""
    own, slash, player_id = name.strip().partition("/")
    return unicodedata.normalize("NFKC", own).casefold() + slash + player_id


def label(text: str, what: str, *, shortest: int = 1, longest: int = 128) -> str:
    """A line of free text that a client chose."""
    if not (shortest <= len(text) <= longest and text.isprintable()):
        raise Problem("invalid_request", f"{what} should be {shortest} to {longest} printable characters.")
    return text
