"""How a circuit writes down poker cards and the strength of a hand."""

from typing import NamedTuple

WILD = -1
SUIT_SHIFT = 12
MOST_RANKS = 2047

CATEGORIES = (
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
    "royal flush",
    "five of a kind",
)


def card_code(rank: int | None, suit: int | None) -> int:
    """The code of a card that is not wild, from the places of its rank and suit; 0 adds nothing."""
    return (0 if rank is None else rank + 1) | (0 if suit is None else suit + 1) << SUIT_SHIFT


class Rules(NamedTuple):
    """What decides a showdown.

    A strength is the category's place in `categories`, then five digits: the ranks that break ties,
    counted from 1, with 0 for a missing card.
    """

    ranks: int
    suits: int
    ace: int  # the rank, counted from 1, that also plays below the lowest; 0 if none does
    short: bool

    @property
    def digit_bits(self) -> int:
        return max(4, self.ranks.bit_length())

    @property
    def category_step(self) -> int:
        """A strength divided by this, rounded down, is the category's place."""
        return 1 << 5 * self.digit_bits

    @property
    def categories(self) -> tuple[str, ...]:
        """The categories from weak to strong."""
        return (*CATEGORIES[:5], "full house", "flush", *CATEGORIES[7:]) if self.short else CATEGORIES
