"""The decks that have a name. They are data, in presets.json."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from deckodds.cards.deck import Card, Deck
from deckodds.cards.faces import SUIT_LETTERS, face_cards

_DATA: dict[str, dict[str, Any]] = json.loads(Path(__file__).with_name("presets.json").read_bytes())

PRESETS = tuple(_DATA)


@cache
def preset(name: str) -> Deck:
    """The deck called by one of PRESETS."""
    data = _DATA[name]
    ranks = tuple(data["ranks"].split())
    suits = tuple(data["suits"].split() if "suits" in data else SUIT_LETTERS)
    cards = face_cards(ranks, suits)
    for tag, names in data.get("sets", {}).items():
        cards += [Card(card, tags=frozenset({tag})) for card in names.split()]
    copies = (data.get("copies", 1),) * len(cards)
    return Deck(tuple(cards), copies, ranks, suits, data.get("flush_beats_full_house", False))
