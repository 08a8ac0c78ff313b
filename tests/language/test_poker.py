"""Poker hands: the category from counts must be that of the best five cards."""

import random

import pytest

from language.table import Table, outcome_of

SEVEN_RANKS = ["8", "9", "T", "J", "Q", "K", "A"]


@pytest.mark.parametrize(
    ("deck", "options", "cards", "category"),
    [
        ("standard", "", "As 2d 3c 4h 5s Kd Kc", "straight"),
        ("standard", "", "Qs Kd Ac 2h 3s", "high card"),
        ("standard", "", "As Ks Qs Js Ts 9s", "royal flush"),
        ("standard", "", "As 2s 3s 4s 5s", "straight flush"),
        ("standard", "", "As Ad Ac Ks Kd Kc 2h", "full house"),
        ("standard", "", "As Ks Qs Js", "high card"),
        ("standard", ", wild=twos", "2s 2d As Ks Ts", "royal flush"),
        ("short", "", "As 6d 7c 8h 9s", "straight"),
        ("short", "", "As Ks 9s 7s 6s Ad Ac Kd", "flush"),
        ("short", ", short=False", "As Ks 9s 7s 6s Ad Ac Kd", "full house"),
        ({"jokers": 2}, ", wild=jokers", "Joker As Ad Ac Ah", "five of a kind"),
        ({"jokers": 2}, ", wild=jokers", "Joker Joker", "pair"),
        ({"jokers": 2}, ", wild=None", "Joker Joker As Ks Qs", "high card"),
        ({"copies": 2}, "", "As As Ks Ks 2s", "flush"),
        ({"ranks": 10}, "", "10s 1d 2c 3h 4s", "high card"),
        ({"ranks": ["J", "Q", "K", "A"]}, "", "Js Qs Ks As Ad", "pair"),
    ],
)
def test_categories_of_named_hands(deck, options, cards, category):
    table = Table({"hand": len(cards.split())}, deck=deck)
    lowered = table.lower(f"poker(hand{options})")
    for counted in False, True:
        assert outcome_of(lowered, table.cards(cards), counted=counted) == category
    assert Table({"hand": cards}, deck=deck).outcome(f"poker(hand{options})") == category


@pytest.mark.parametrize("size", [1, 4, 5, 7])
@pytest.mark.parametrize(
    ("keys", "options"),
    [
        ({"deck": {"ranks": SEVEN_RANKS, "suits": 2}}, ""),
        ({"deck": {"ranks": SEVEN_RANKS, "suits": 5}}, ""),
        ({"deck": {"ranks": SEVEN_RANKS, "suits": 2, "copies": 3}}, ", short=True"),
        ({"deck": {"ranks": SEVEN_RANKS, "suits": 3, "jokers": 4}}, ", wild=jokers"),
        ({"deck": {"ranks": SEVEN_RANKS, "suits": 2, "jokers": 2, "copies": 2}}, ", wild=tens, short=True"),
        ({"deck": {"ranks": 6, "suits": 2, "jokers": 1}, "replace": True}, ", wild=jokers"),
        ({"deck": {"ranks": 3, "suits": 4}}, ', wild=cards("1s")'),
    ],
)
def test_counted_category_is_that_of_the_best_five(keys, options, size):
    table, rng = Table({"hand": size}, **keys), random.Random(size)
    lowered = table.lower(f'poker(hand{options}), poker(hand{options}) >= "flush"')
    stock = [card for card, copies in enumerate(table.deal.stock) for _ in range(copies)]
    for _ in range(60):
        cards = rng.choices(stock, k=size) if table.deal.replace else rng.sample(stock, size)
        assert outcome_of(lowered, cards, counted=True) == outcome_of(lowered, cards), cards


def test_counts_follow_hands_that_are_chosen():
    table, rng = Table({"a": 2, "b": 2, "board": 3}, deck="euchre"), random.Random(0)
    hands = "[poker(a | board), poker(b | board)]"
    lowered = table.lower(f"max({hands}), min({hands}), sorted({hands})[0], {hands}[has(a & aces)]")
    for _ in range(100):
        cards = rng.sample(range(24), 7)
        assert outcome_of(lowered, cards, counted=True) == outcome_of(lowered, cards)


def test_showdowns_go_by_kickers():
    table = Table({"a": 2, "b": 2, "board": "Ah 7d 2c"})
    text = 'poker(a | board) > poker(b | board), poker(a | board) == "Pair", poker(a) > poker(a[0])'
    assert table.outcome(text, "As Kd Ad Qc") == "true, true, true"
    assert table.outcome(text, "As Kd Ad Kc") == "false, true, true"


def test_omaha_takes_exactly_two_from_the_hole():
    table = Table({"hole": 4, "board": 5})
    text = "omaha(hole, board), poker(hole | board), omaha(hole, board, wild=queens)"
    assert table.outcome(text, "As Qd Jd 9c Ks 8s 4s 2s 7h") == "high card, flush, flush"
