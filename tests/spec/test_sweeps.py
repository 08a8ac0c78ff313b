import pickle
from fractions import Fraction
from itertools import product

import pytest

DEAL = "deal: {hand: 5}\n"


def typed(values):
    return [(type(value), value) for value in values]


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("5..7", [5, 6, 7]),
        ("-1 .. 1", [-1, 0, 1]),
        ("0..11 by 5", [0, 5, 10]),
        ("0..1 by 0.5", [0, Fraction(1, 2), 1]),
        ("7", [7]),
        ("1,000", [1000]),
        ("[1..2, 1e3, 010]", [1, 2, 1000, 10]),
        ("[100,200]", [100, 200]),
        ("[1.10, 1/3, 2.0]", [Fraction(11, 10), Fraction(1, 3), 2]),
        ("[False, TRUE]", [False, True]),
        ("[A, 10, no]", ["A", "10", "no"]),
        ('["7", "true", "5..7"]', ["7", "true", "5..7"]),
        ("4-4-3-2", ["4-4-3-2"]),
    ],
)
def test_values(load, written, values):
    job = load(f"{DEAL}sweep:\n  n: {written}")
    for each in (job, job.from_json(job.to_json())):
        assert typed(point.parameters["n"] for point in each.points()) == typed(values)


def test_points_go_deck_by_deck_with_the_last_parameter_fastest(load):
    job = load(DEAL + "decks: {x: short, y: skat}\nsweep: {a: 1..4, b: [3, 1, 2]}\nwhere: a <= b")
    expected = [(deck, a, b) for deck, a, b in product("xy", range(1, 5), [3, 1, 2]) if a <= b]
    for points in (job.points(), pickle.loads(pickle.dumps(job)).points()):
        assert [(point.deck, *point.parameters.values()) for point in points] == expected
        assert list(points) == [points[number] for number in range(len(points))] == points[:]


def test_a_union_has_each_point_once(load):
    points = load(DEAL + "sweep:\n- {a: 1..2, b: 1}\n- {b: [1, 5], a: 2}").points()
    assert [list(point.parameters.items()) for point in points] == [
        [("a", a), ("b", b)] for a, b in [(1, 1), (2, 1), (2, 5)]
    ]
    assert points[-1].parameters == {"a": 2, "b": 5}


def test_equal_decks_and_deals_are_one_object(load):
    job = load("deck: {jokers: a % 2}\ndeal: {hand: b // 5}\nsweep: {a: 1..10, b: 0..14, c: 1..3}")
    deals = [job.deal(point) for point in job.points()]
    assert (len({id(deal) for deal in deals}), len({id(deal.deck) for deal in deals})) == (6, 2)


def test_a_wide_sweep_makes_a_small_pickle(load):
    job = load("deal: {hand: a}\nsweep: {a: 1..50, b: 1..2000}")
    assert len(job.points()) == 100_000
    assert len(pickle.dumps(job)) < 10_000


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("sweep: {n: 13..5}", "`5..13`"),
        ("sweep: {n: 5-13}", "not a range"),
        ("sweep: {n: 5...13}", "not a range"),
        ("sweep: {n: 1..m}", "not a range"),
        ("sweep: {n: 1..5 by 0}", "step"),
        ("sweep: {n: 0.5..2}", "step"),
        ("sweep: {n: 5 7}", "[5, 7]"),
        ("sweep: {n: [1,000, 2,000]}", "`1000`"),
        ("sweep: {n: [1,500, 2,500]}", "`1500`"),
        ("sweep: {n: [1,000,2,000]}", "`1000`"),
        ("sweep: {n: []}", "no values"),
        ("sweep: {n: [5, 5.0]}", "twice"),
        ("sweep: {n: [1, true]}", "mixes"),
        ("sweep: {n: [[1, 2]]}", "a list"),
        ("sweep: [{a: 1}, {b: 1}]", "same parameters"),
        ("sweep: {ks: 1..2}", "reads as a card"),
        ("sweep: {Bolt: 1..2}\ndeck: {size: 9, cards: {Bolt: 4}}", "reads as a card"),
        ("sweep: {a: 1..100000, b: 1..100000}", "limit is 1,000,000 points"),
        ("sweep: {a: 1..1e300}", "limit is 1,000,000 points"),
        ("sweep: {a: 1..500001}\ndecks: [short, skat]", "limit is 1,000,000 points"),
        ("where: n > 5\nsweep: {n: 1..5}", "no point"),
        ("where: n + 1\nsweep: {n: 1..5}", "condition"),
    ],
)
def test_bad_sweeps(refusal, written, words):
    message = refusal(DEAL + written)
    assert message.startswith("job.yaml:2: ")
    assert words in message
