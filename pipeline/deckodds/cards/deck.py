"""A deck: its kinds of card, and how many copies of each."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Card:
    """One kind of card. `name` is unique in its deck: `As`, `Td`, `7 of cups`, `Joker`, `Lightning Bolt`."""

    name: str
    rank: str | None = None
    suit: str | None = None
    tags: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Deck:
    """Kinds of card in a fixed order. A set of cards is an integer with bit i set for `cards[i]`.

    A kind that was removed stays, with no copies, so that its name is still known. Ranks run from low
    to high, and a ten is `T` beside court cards and `10` among numbered ranks. Jokers carry the tag
    `jokers`.
    """

    cards: tuple[Card, ...]
    copies: tuple[int, ...]
    ranks: tuple[str, ...] = ()
    suits: tuple[str, ...] = ()
    flush_beats_full_house: bool = False

    @property
    def size(self) -> int:
        return sum(self.copies)
