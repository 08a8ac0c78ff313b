"""Full-size jobs whose shape small random ones seldom reach."""

from fractions import Fraction
from itertools import combinations
from math import comb

from phevaluator import evaluate_omaha_cards

import deckodds

PACK = [rank + suit for rank in "23456789TJQKA" for suit in "shdc"]


def test_omaha_against_an_unknown_hand_matches_phevaluator():
    hero, board = ["As", "Ks", "Qh", "Jh"], ["2c", "7d", "Td", "9s"]
    left = [card for card in PACK if card not in hero + board and card[0] in "2789TA"]
    wins = 0
    for river in left:
        mine = evaluate_omaha_cards(*board, river, *hero)
        others = combinations([card for card in left if card != river], 4)
        wins += sum(mine < evaluate_omaha_cards(*board, river, *hole) for hole in others)
    deck = {"remove": [card for card in PACK if card not in hero + board + left]}
    deal = {"hero": hero, "villain": 4, "board": {"size": 5, "known": board}}
    found = deckodds.ask("omaha(hero, board) > omaha(villain, board)", deck=deck, deal=deal)
    assert found == Fraction(wins, len(left) * comb(len(left) - 1, 4))


def test_a_category_and_a_showdown_may_cut_the_piles_differently():
    # To beat three twos with four cards takes three of a kind, and only aces count from b.
    expr = "poker(a | (b & aces)) >= 'three of a kind' and poker(a | b) > poker(c)"
    aces_in_a, aces_in_b = comb(4, 2) * (2 * 44 + 1), 4 * 44 * comb(3, 2)
    found = deckodds.ask(expr, deal={"a": 2, "b": 2, "c": "2c 2d 2h 3s"})
    assert found == Fraction(aces_in_a + aces_in_b, comb(48, 2) * comb(46, 2))


def test_weights_near_the_limit_do_not_overflow():
    def chance(weight):
        expr = f"count(hand & red) * {weight} + count(hand & spades) >= 2 * {weight} + 2 and hcp(hand) >= 1"
        return deckodds.ask(expr, deck={"copies": 6}, deal={"hand": 5})

    assert chance(10**17) == chance(1000) > 0
