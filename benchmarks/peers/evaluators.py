"""Evaluators for icepool, written for speed: like cards are one outcome, and a state forgets all it can."""

from collections import Counter
from fractions import Fraction
from math import comb, factorial
from typing import Any

from icepool import Deck, MultisetEvaluator, Order, Reroll, UnsupportedOrder  # type: ignore[import-untyped]

# Neighbouring ranks up to this one; whether an ace would complete 2-3-4-5; whether there is a straight.
Run = tuple[int, bool, bool]


class _Ascending(MultisetEvaluator[Any, Any]):  # type: ignore[misc]
    start: tuple[Any, ...]

    def initial_state(self, order: Order, *_: Any, **__: Any) -> Any:
        if order != Order.Ascending:
            raise UnsupportedOrder
        return self.start


class _LongSuits(_Ascending):
    """Which hands have had a long suit."""

    start = (False,) * 4

    def next_state(self, state: Any, order: Order, suit: int, /, *lengths: Any) -> Any:
        # A hand has room for one long suit, so four of them take every suit.
        if max(lengths[0]) < 7:
            return Reroll
        return tuple(had or length >= 7 for had, length in zip(state, lengths[0], strict=True))


def four_long_suits() -> dict[str, Fraction]:
    found = _LongSuits().evaluate(Deck(dict.fromkeys(range(4), 13)).deal_groups((13, 4)))
    return {"all_long": Fraction(found.quantity((True,) * 4), factorial(52) // factorial(13) ** 4)}


class _GameInAMajor(_Ascending):
    """Outcomes are (suit, points), so the ace ends each suit. Suits 0 and 1 are the majors."""

    start = (0, 0, 0, 0, False, False)

    def next_state(self, state: Any, order: Order, card: tuple[int, int], /, *counts: Any) -> Any:
        north, south, length, joint, has_doubleton, has_fit = state
        (suit, points), (to_north, to_south) = card, counts[0]
        north, south = north + points * to_north, min(south + points * to_south, 10)
        length, joint = length + to_north, joint + to_north + to_south
        has_fit = has_fit or joint >= 8
        if north > 17 or length > 5:
            return Reroll
        if points < 4:
            return north, south, length, 0 if has_fit else joint, has_doubleton, has_fit
        if length < 2 + has_doubleton or (suit == 1 and not has_fit):
            return Reroll
        return north, south, 0, 0, has_doubleton or length == 2, has_fit

    def final_outcome(self, final_state: Any, *_: Any, **__: Any) -> bool:
        return bool(final_state[0] >= 15 and final_state[1] >= 10)


def game_in_a_major() -> dict[str, Fraction]:
    deck = Deck({(suit, points): 1 if points else 9 for suit in range(4) for points in range(5)})
    found = _GameInAMajor().evaluate(deck.deal((13, 13)))
    return {"game": Fraction(found.quantity(True), comb(52, 13) * comb(39, 13))}


class _Poker(_Ascending):
    """The category by ranks alone, and that of the spades if they make a flush.

    Outcomes are (rank, is a spade), so the spade ends each rank.
    """

    start = (0, (0, 0), 0, (0, False, False), (0, False, False))

    def next_state(self, state: Any, order: Order, card: tuple[int, bool], /, *counts: Any) -> Any:
        held, groups, spades, run, spade_run = state
        (rank, is_spade), count = card, counts[0]
        if not is_spade:
            return count, groups, spades, run, spade_run
        held += count
        if held > 1:
            groups = tuple(sorted((*groups, held))[1:])
        return 0, groups, min(spades + count, 5), _grown(run, rank, held), _grown(spade_run, rank, count)

    def final_outcome(self, final_state: Any, *_: Any, **__: Any) -> tuple[str, str]:
        _, groups, spades, run, spade_run = final_state
        plain = "straight" if run[2] else _BY_GROUPS["four" if 4 in groups else groups]
        flush = "royal flush" if spade_run[0] == 5 else "straight flush" if spade_run[2] else "flush"
        return plain, flush if spades == 5 else ""


_BY_GROUPS = {
    (0, 0): "high card",
    (0, 2): "pair",
    (2, 2): "two pair",
    (0, 3): "three of a kind",
    (2, 3): "full house",
    (3, 3): "full house",
    "four": "four of a kind",
}


def _grown(run: Run, rank: int, held: int) -> Run:
    length, awaits_ace, has_straight = run
    length = min(length + 1, 5) if held else 0
    has_straight = has_straight or length == 5 or (awaits_ace and rank == 14 and held > 0)
    return length, not has_straight and (awaits_ace or (rank, length) == (5, 4)), has_straight


def seven_card_poker() -> dict[str, Fraction]:
    """Seven cards hold at most one flush, so the flushes in spades, times four, are all of them."""
    deck = Deck(
        {(rank, is_spade): 1 if is_spade else 3 for rank in range(2, 15) for is_spade in (False, True)}
    )
    ways: Counter[str] = Counter()
    for (plain, flush), count in _Poker().evaluate(deck.deal(7)).items():
        ways[plain] += count
        if flush:
            ways[plain] -= 4 * count
            ways[flush] += 4 * count
    return {category: Fraction(count, comb(52, 7)) for category, count in ways.items()}
