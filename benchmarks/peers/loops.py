"""The loops that a Python user writes. phevaluator gets its quickest public call: seven cards as integers."""

import random
from fractions import Fraction
from itertools import combinations
from math import comb

import numpy as np
from phevaluator.card import Card  # type: ignore[import-untyped]
from phevaluator.evaluator import evaluate_7cards  # type: ignore[import-untyped]


def _cards(text: str) -> tuple[list[int], list[int]]:
    """The cards named, and the rest of the deck."""
    known = [Card.to_id(card) for card in text.split()]
    return known, [card for card in range(52) if card not in known]


def all_in() -> dict[str, Fraction]:
    (a, b, c, d), stock = _cards("As Ks Qd Qh")
    wins = ties = 0
    for v, w, x, y, z in combinations(stock, 5):
        mine, theirs = evaluate_7cards(a, b, v, w, x, y, z), evaluate_7cards(c, d, v, w, x, y, z)
        wins += mine < theirs
        ties += mine == theirs
    return {"win": Fraction(wins, comb(48, 5)), "tie": Fraction(ties, comb(48, 5))}


def showdown_wins(deals: int) -> int:
    """How often As Ks beats five random hands. A deal ends at the first hand that it does not beat."""
    (a, b), stock = _cards("As Ks")
    sample, wins = random.Random(1).sample, 0
    for _ in range(deals):
        v, w, x, y, z, *holes = sample(stock, 15)
        mine = evaluate_7cards(a, b, v, w, x, y, z)
        for seat in range(0, 10, 2):
            if evaluate_7cards(holes[seat], holes[seat + 1], v, w, x, y, z) <= mine:
                break
        else:
            wins += 1
    return wins


def trips_hits(deals: int) -> int:
    rng, ranks = np.random.default_rng(1), np.repeat(np.arange(10), 4)
    hands = (rng.choice(ranks, 13, replace=False) for _ in range(deals))
    return sum(int(np.unique(hand, return_counts=True)[1].max() >= 3) for hand in hands)
