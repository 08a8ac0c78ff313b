"""What the lines of a deck list say, and the deck they add up to."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from deckodds.cards.deck import MOST_CARDS
from deckodds.cards.wording import folded, quoted
from deckodds.errors import InputError, Place

MAIN = "main deck"

_PARTS = {
    MAIN: "deck|decklist|deck list|main|main deck|maindeck|mainboard|main board|library|mazo|mazzo|md",
    "sideboard": "sideboard|side board|side|side deck|sb|wishboard|banquillo|réserve|reserva",
    "maybeboard": "maybeboard|maybe board|maybe|considering|acquireboard|wishlist|scratchpad",
    "commander": "commander|commanders|cmdr|command zone|oathbreaker|signature spell|signature spells|"
    "leader|commandant|comandante|kommandeur",
    "companion": "companion|companions",
    "extra deck": "extra|extra deck|attractions|stickers|contraptions|planes|schemes",
    "tokens": "tokens|token|tokens & extras",
}
_PART_OF = {word: part for part, words in _PARTS.items() for word in words.split("|")}
_GROUP = re.compile(
    r"(?:(?:other|basic|non-?basic|non-?creature) )?(?:(?:creature|land|spell|instant|artifact|enchantment|"
    r"planeswalker|battle|monster|trap|trainer|item|supporter|stadium|other)s?|sorc\.?|sorcery|sorceries|"
    r"energy|energies|pok[eé]mon)(?: cards)?"
)


@dataclass(frozen=True, slots=True)
class Entry:
    """So many of a card. `part` is None until it is known which part of the list holds them."""

    name: str
    count: int
    place: Place
    part: str | None = None


@dataclass(frozen=True, slots=True)
class Heading:
    """A line that names a part of the list, or a group of cards. A `remark` is any other comment."""

    text: str
    place: Place
    remark: bool = False


@dataclass(frozen=True, slots=True)
class Unread:
    """A line with neither a count nor the look of a heading: a title if it is at the top."""

    text: str
    place: Place


# None is a blank line.
Line = Entry | Heading | Unread | None


def part_named(heading: str) -> str | None:
    """Which part of a list a heading begins."""
    return _PART_OF.get(folded(heading))


def is_group(heading: str) -> bool:
    """Whether a heading is a type of card, such as `Lands` or `Instants and Sorceries`."""
    return all(_GROUP.fullmatch(word) for word in re.split(r" and | ?[&/+,] ?", folded(heading)))


@dataclass(frozen=True)
class DeckList:
    """The main deck with each card once, the cards left out of it, and the title line passed over."""

    cards: tuple[Entry, ...]
    left_out: tuple[Entry, ...]
    title: str | None = None

    def absent(self) -> set[str]:
        """The folded names of the cards that are only in the parts left out."""
        return {folded(card.name) for card in self.left_out} - {folded(card.name) for card in self.cards}

    def summary(self) -> str:
        """How many cards were read and left out."""
        parts: Counter[str | None] = Counter()
        for card in self.left_out:
            parts[card.part] += card.count
        cards = sum(card.count for card in self.cards)
        said = f"read {cards} card{'s' * (cards != 1)} and left out {parts.total()}{_by_part(parts)}"
        return said + (f"; took {quoted(self.title)} for a title" if self.title else "")


def _by_part(parts: Mapping[str | None, int]) -> str:
    each = [f"{part}" if len(parts) == 1 else f"{part}: {count}" for part, count in parts.items()]
    return f" ({', '.join(each)})" if each else ""


def tally(entries: Iterable[Entry], file: str, title: str | None = None) -> DeckList:
    """Add up the lines of each card."""
    cards: dict[str, Entry] = {}
    left_out = []
    size = 0
    for entry in entries:
        if entry.part != MAIN:
            left_out.append(entry)
            continue
        first = cards.setdefault(name := folded(entry.name), replace(entry, count=0))
        cards[name] = replace(first, count=first.count + entry.count)
        size += entry.count
        if not name:
            raise InputError(entry.place, "this card has no name; write a count and a name, as in `4 Bolt`")
        if max(size, len(cards)) > MOST_CARDS:
            raise InputError(
                entry.place, f"the list has more than the limit of {MOST_CARDS:,} cards; use fewer"
            )
    if not size:
        where = " outside its sideboard and the like" if left_out else ""
        raise InputError(Place(file), f"the deck list has no cards{where}; write one a line, as in `4 Bolt`")
    return DeckList(tuple(cards.values()), tuple(left_out), title)
