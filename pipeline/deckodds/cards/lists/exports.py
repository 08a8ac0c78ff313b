"""The two formats that only programs write: `.ydk` for Yu-Gi-Oh! and MTGO's `.dek`."""

import re
from collections.abc import Sequence
from xml.parsers import expat

from deckodds.cards.lists.entries import MAIN, Entry
from deckodds.cards.wording import quoted
from deckodds.errors import InputError, Place, Source

_YDK_PARTS = {"#main": MAIN, "#extra": "extra deck", "!side": "sideboard", "#side": "sideboard"}
_YDK_CARD = re.compile(r"([0-9]{1,12})(?:\s*(?:--|#).*)?")


def is_ydk(lines: Sequence[Source]) -> bool:
    texts = [line.text.strip().lower() for line in lines]
    return "#main" in texts and any(_YDK_CARD.fullmatch(text) for text in texts)


def read_ydk(lines: Sequence[Source]) -> list[Entry]:
    """One card a line, named by its number."""
    entries = []
    part = None
    for line in lines:
        text = line.text.strip()
        if text.lower() in _YDK_PARTS:
            part = _YDK_PARTS[text.lower()]
        elif card := _YDK_CARD.fullmatch(text):
            if part is None:
                raise InputError(line.place, "this card is in no part of the deck; move it below `#main`")
            entries.append(Entry(card[1], 1, line.place, part))
        elif part and text and not text.startswith("#"):
            raise InputError(line.place, f"{quoted(text)} is not a card's number; write one number a line")
    return entries


def is_dek(text: str) -> bool:
    return text.lstrip()[:5].lower() in ("<?xml", "<deck")


def read_dek(text: str, file: str) -> list[Entry]:
    """Each `<Cards Quantity="4" Sideboard="false" Name="Bolt"/>`."""
    entries = []
    parser = expat.ParserCreate()

    def read_element(tag: str, attributes: dict[str, str]) -> None:
        if tag.lower() == "cards":
            values = {key.lower(): value.strip() for key, value in attributes.items()}
            entries.append(_dek_entry(values, Place(file, parser.CurrentLineNumber)))

    def refuse_doctype(*_: object) -> None:
        raise InputError(Place(file, parser.CurrentLineNumber), "a deck has no DOCTYPE; export it again")

    parser.StartElementHandler, parser.StartDoctypeDeclHandler = read_element, refuse_doctype
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        message = f"this is not a whole MTGO deck ({expat.ErrorString(error.code)}); export it again"
        raise InputError(Place(file, error.lineno), message) from None
    return entries


def _dek_entry(values: dict[str, str], place: Place) -> Entry:
    count, is_side = values.get("quantity", ""), values.get("sideboard", "false").lower()
    if not re.fullmatch("[0-9]{1,9}", count) or is_side not in ("true", "false"):
        raise InputError(place, 'write a card like <Cards Quantity="4" Sideboard="false" Name="Bolt"/>')
    return Entry(values.get("name", ""), int(count), place, "sideboard" if is_side == "true" else MAIN)
