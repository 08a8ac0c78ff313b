"""Poker by trying every five cards, and every card for each wild one."""

import operator
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

CATEGORIES = [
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
]
SHORT_CATEGORIES = [*CATEGORIES[:5], "full house", "flush", *CATEGORIES[7:]]
WILD = (-1, "wild")


class Rules(NamedTuple):
    """A card is (rank, suit). Ranks count from 1, with 0 for none; no suit is the empty text."""

    ranks: int
    suits: tuple[str, ...]
    ace: int
    short: bool

    @property
    def categories(self):
        return SHORT_CATEGORIES if self.short else CATEGORIES


class PokerHand:
    def __init__(self, cards, rules):
        self.rules = rules
        self.strength = _best(tuple(sorted(cards)), rules)
        self.category = rules.categories[self.strength[0]]

    def _compared(test):
        def compare(self, other):
            if isinstance(other, str):
                return test(self.strength[0], self.rules.categories.index(other))
            return test(self.strength, other.strength)

        return compare

    __eq__, __ne__ = _compared(operator.eq), _compared(operator.ne)
    __lt__, __le__ = _compared(operator.lt), _compared(operator.le)
    __gt__, __ge__ = _compared(operator.gt), _compared(operator.ge)


@cache
def _best(cards, rules):
    if len(cards) > 5:
        return max(_best(five, rules) for five in combinations(cards, 5))
    natural = [card for card in cards if card != WILD]
    # Suits matter only to a flush, so wild cards lose nothing by all taking the same one.
    return max(
        _strength([*natural, *[(rank, suit) for rank in ranks]], rules)
        for ranks in combinations_with_replacement(range(1, rules.ranks + 1), cards.count(WILD))
        for suit in (rules.suits if WILD in cards else [""])
    )


def _strength(cards, rules):
    """The category's place, then the ranks that break ties. A shorter list lacks a kicker, and loses."""
    return max((rules.categories.index(name), ties) for name, ties in _readings(cards, rules))


def _readings(cards, rules):
    ranks = sorted((rank for rank, _ in cards if rank), reverse=True)
    held = Counter(ranks)
    grouped = sorted(held, key=lambda rank: (held[rank], rank), reverse=True)
    most, next_most = [*sorted(held.values(), reverse=True), 0, 0][:2]
    by_groups = {(2, 2): "two pair", (3, 2): "full house"}.get((most, next_most))
    alike = {2: "pair", 3: "three of a kind", 4: "four of a kind", 5: "five of a kind"}
    yield by_groups or alike.get(most, "high card"), grouped
    is_flush = len(cards) == 5 and all(suit and suit == cards[0][1] for _, suit in cards)
    if is_flush:
        yield "flush", ranks
    for line in (set(ranks), {0 if rank == rules.ace else rank for rank in ranks}):
        if len(line) == 5 and max(line) - min(line) == 4:
            suited = "royal flush" if max(line) == rules.ranks else "straight flush"
            yield suited if is_flush else "straight", [max(line)]
