from fractions import Fraction
from math import comb

import pytest

import deckodds
from deckodds.errors import InputError
from deckodds.results.store import Result

SIX_PLUS = {"remove": ["twos", "threes", "fours", "fives"]}


def rows(**job):
    return Result.of(deckodds.run({"deal": {"h": 5}, **job})).rows


def test_the_ace_plays_below_the_lowest_rank_left():
    (row,) = rows(deck=SIX_PLUS, events={"e": 'poker(h) == "straight"'})
    assert row.fraction == Fraction(6 * (4**5 - 4), comb(36, 5))


def test_that_straight_wins_a_showdown():
    deal = {"low": "As 6d 7c 8h 9s", "trips": "Ks Kd Kc Qh Js"}
    assert rows(deck=SIX_PLUS, deal=deal, events={"e": "poker(low) > poker(trips)"})[0].fraction == 1


@pytest.mark.parametrize(
    ("removed", "cards", "category"),
    [("aces", "9s Ts Js Qs Ks", "royal flush"), ("tens", "7s 8d 9s Js Qs", "high card")],
)
def test_an_end_rank_goes_and_a_middle_one_leaves_a_gap(removed, cards, category):
    (row,) = rows(deck={"remove": removed}, deal={"h": cards}, distributions={"d": "poker(h)"})
    assert row.outcome == category


def test_a_card_with_no_copies_holds_a_gap_open():
    cards = {"One": {"rank": 1}, "Two": {"rank": 2, "count": 0}, "Three": {"rank": 3}}
    assert rows(deck={"cards": cards}, deal={"h": 2}, means={"m": "run(h)"})[0].fraction == 1


@pytest.mark.parametrize(
    ("values", "expr"),
    [(["yes", "no"], "x == true"), (["play", "draw"], "False != x"), (["yes", "no"], "x == has(h & aces)")],
)
def test_a_text_is_not_compared_with_a_condition(values, expr):
    with pytest.raises(InputError, match="never equal to a condition"):
        rows(sweep={"x": values}, events={"e": expr})


@pytest.mark.parametrize(
    ("expr", "advice"),
    [("1e400", "the number to average"), ("count(c for c in h if has(c & aces))", r"sum\(1 for")],
)
def test_the_message_names_the_cause(expr, advice):
    with pytest.raises(InputError, match=advice):
        rows(means={"m": expr})
