"""Sets, holdings and game terms, against values worked out from the cards."""

import random
from fractions import Fraction
from itertools import combinations, product

import pytest

from deckodds.circuit.bitsets import bitset
from deckodds.circuit.problem import count_deals
from language.table import Evaluator, Table, outcome_of


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hcp(hand), controls(hand), losers(hand)", "15, 5, 6"),
        ("pattern(hand), longest(hand), shortest(hand), balanced(hand)", "5-4-3-1, 5, 1, false"),
        ("of_a_kind(hand), run(hand), run(hand & spades)", "2, 6, 3"),
        ("count(hand & red), count(hand - faces), count(hand & ~(aces | twos))", "7, 9, 9"),
        ('count(hand & rank("A", 10)), count(hand & cards("As Kd", "7 of clubs"))', "3, 1"),
        ("first(hand, hearts), first(hand[5:], twos), first(hand[:3], hearts)", "6, 4, 4"),
        ("has(hand[-1] & clubs), count(hand[::2] & spades), count(hand[10:99]), len(hand)", "true, 3, 3, 13"),
        ("count(hand[:4] | hand[2:6]), count(hand - hand[0]), count(hand[::-1][:2] & diamonds)", "6, 12, 1"),
        ("count((hand & aces) | (hand & spades)), count(hand[: first(hand, hearts)])", "6, 6"),
        ("count(spades), hcp(spades), count(~aces), has(aces & kings), len(ranks)", "13, 10, 48, false, 13"),
        ("count((hand[:5] if has(hand[0] & aces) else hand[5:]) & spades)", "5"),
        ("count(hand & (hearts if hcp(hand) > 20 else diamonds))", "3"),
        ("hcp(hand & next(s for s in suits if count(hand & s) == 4))", "5"),
        ("[count(hand & s) for s in suits if s != hearts]", "5-3-1"),
    ],
)
def test_terms_on_one_bridge_hand(text, expected):
    cards = "As Ks Qs 4s 2s Ah Jh 9h 2h Jd Td 5d 3c"
    assert Table({"hand": 13}).outcome(text, cards) == expected
    assert Table({"hand": cards}).outcome(text) == expected
    assert Table({"hand": {"size": 13, "known": cards[:11]}}).outcome(text, cards[11:]) == expected


@pytest.mark.parametrize(
    ("cards", "expected"),
    [("As Kd", "21, true"), ("As Ah 9c", "21, true"), ("As 6h Tc", "17, false"), ("Qs Jh 2c", "22, false")],
)
def test_blackjack_totals(cards, expected):
    assert Table({"hand": len(cards.split())}).outcome("blackjack(hand), soft(hand)", cards) == expected


def test_shapes_and_balance_on_every_pattern():
    table = Table({"hand": 13})
    lowered = table.lower('balanced(hand), shape(hand, "any 4333 + 5xxx + ANY 0xxx - xxx0 + 5440 - x1xx")')
    for lengths in product(range(14), repeat=4):
        if sum(lengths) == 13:
            cards = [13 * suit + rank for suit, length in enumerate(lengths) for rank in range(length)]
            pattern = sorted(lengths)
            added = (pattern == [3, 3, 3, 4] or lengths[0] == 5 or 0 in lengths) and lengths[3] != 0
            fits = (added or lengths == (5, 4, 4, 0)) and lengths[1] != 1
            balanced = pattern in ([3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5])
            assert outcome_of(lowered, cards) == f"{balanced}, {fits}".lower()


def test_twelve_cards_are_not_balanced():
    assert Table({"hand": 12}).outcome("balanced(hand)", "2s3s4s 2h3h4h 2d3d4d 2c3c4c") == "false"


@pytest.mark.parametrize(
    ("text", "combos"),
    [
        ("QQ+", 18),
        ("22-55, 44", 24),
        ("AK", 16),
        ("aks; KAo", 16),
        ("A10o+", 48),
        ("A5s - A2s", 16),
        ("65s-T9s", 20),
        ("3c3d A♠K♥ KK", 8),
        ("AKs+ K9+", 68),
        ("AKo, AsKs, AhQh, AdQh", 15),
    ],
)
def test_ranges_hold_their_number_of_combinations(text, combos):
    lowered = Table({"hole": 2}).lower(f'in_range(hole, "{text}")')
    assert sum(outcome_of(lowered, pair) == "true" for pair in combinations(range(52), 2)) == combos


def test_ranges_with_copies():
    table = Table({"hole": 2}, deck={"ranks": ["Q", "K", "A"], "copies": 2})
    for text, pairs in {"AA": 28, "AsAs": 1, "AsAh": 4, "AKs": 16, "AKo": 48}.items():
        assert table.odds(f'in_range(hole, "{text}")')["true"] == Fraction(pairs, 276)


def test_scores_add_where_they_overlap():
    scores = {"pips": {"A": 1.5, "10": -1, "spades": 2, "Kd": 7, "trumps": 100}}
    table = Table({"hand": 4}, scores=scores, define={"trumps": "jacks"})
    assert table.outcome("pips(hand)", "As Th Kd Jc") == "219/2"


def test_names_that_only_another_deck_knows_are_empty():
    decks = {"short": "short", "jokers": {"jokers": 1}}
    table = Table({"hand": 2}, decks=decks, scores={"pips": {"2": 5, "Joker": 9, "A": 1}})
    text = 'count(hand & (twos | jokers | rank(3))), count(hand & cards("2s As")), pips(hand)'
    assert table.outcome(text, "As 6d") == "0, 1, 1"


def test_own_names_hide_built_ins_but_not_from_game_terms():
    table = Table({"first": 2}, define={"suits": "7", "count(x)": "-1", "aces": "kings"})
    text = "suits, count(first), has(first & aces), longest(first), blackjack(first)"
    assert table.outcome(text, "As 5s") == "7, -1, false, 2, 16"


def test_piles_lists_and_rest():
    table = Table({"up": "As", "hands": {"piles": 2, "size": 1}}, deck={"ranks": ["K", "A"], "suits": 2})
    text = "[count(p & aces) for p in piles], has(hands[1] & kings), count(rest & kings), count(rest | up)"
    assert table.outcome(text, "Ah Ks Kh") == "1-1-0, true, 1, 2"


def test_replaced_draws_count_separately():
    table = Table({"up": "As", "draw": 2}, replace=True, deck={"ranks": ["K", "A"], "suits": 1})
    assert table.odds("count((up | draw) & aces)") == {
        "1": Fraction(1, 4),
        "2": Fraction(1, 2),
        "3": Fraction(1, 4),
    }


def test_unions_stay_within_one_shuffle():
    table = Table({"up": "As", "one": 2, "two": {"size": 2, "reshuffle": True}})
    assert table.outcome("count(up | two), count(up | one), count(two | rest)") == "3, 3, 51"
    assert "reshuffle" in table.refusal("count(one | two)")
    assert "reshuffle" in table.refusal("count(one | rest)")


def test_cuts_belong_to_the_question_that_makes_them():
    table = Table(define={"top": "has(hand[0] & aces)", "at(i)": "hand[i]"})
    for _ in range(2):
        assert table.lower("top").cuts == {1}
        assert table.lower("has(at(2))", given="has(hand[3:] & kings)").cuts == {4, bitset([3, 4])}
        assert count_deals(table.deal, table.lower("hcp(hand), len(hand)").cuts) == 2_598_960
        for text in "first(hand, aces)", "any(has(card & aces) for card in hand)":
            assert count_deals(table.deal, table.lower(text).cuts) == 2_598_960 * 120
    assert Table(given="has(hand[1] & aces)").lower("hcp(hand)").cuts == {2}


@pytest.mark.parametrize(
    "text",
    [
        "1 / n if n > 0 else 0",
        "0 if n == 0 else 1 / n",
        "n != 2 and 1 / (n - 2) > 0",
        "sum(1 / k for k in [n, n + 1] if k >= 1)",
        "1 / (n + 1)",
        "next(k for k in range(5) if n <= k)",
        "[1, 2, 3][n % 3]",
        '1 / count(hand & cards("As")) if has(hand & cards("As")) else 0',
    ],
)
def test_guarded_faults_vanish(text):
    assert Table(define={"n": "count(hand & aces)"}).lower(text).fault.hi == 0


def test_faults_allow_for_both_conditions():
    define = {"a": "count(hand & aces)", "k": "count(hand & kings)", "q": "count(hand & queens)"}
    table = Table({"hand": 3}, define=define, given="1 / a == 1")
    lowered = table.lower("1 / q", given="1 / k == 1")
    rng = random.Random(1)
    for _ in range(100):
        names = rng.sample(["As", "Ah", "Ks", "Kh", "Qs", "2c", "3c"], 3)
        a, k, q = ("".join(names).count(rank) for rank in "AKQ")
        value = Evaluator(table.cards(" ".join(names)))
        assert (value(table.lowering.given), value(lowered.given)) == (a < 2, k < 2)
        assert bool(value(lowered.fault)) == (a == 0 or (a == 1 and (k == 0 or (k == 1 and q == 0))))


def test_means_are_a_numerator_and_a_denominator():
    table = Table({"hand": 2})
    value = Evaluator(table.cards("As Kd"))
    top, bottom = map(value, table.lower("0.1 * hcp(hand) / (count(hand & aces) - 3)", "mean").values)
    assert (Fraction(top, bottom), bottom > 0) == (Fraction(-7, 20), True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"zero" if n == 0 else "all" if n == 2 else 10 if has(hand & kings) else 9', "9; 10; zero; all"),
        ('"fold" if n == 0 else poker(hand)', "high card; pair; fold"),
        ("(5 * n, n == 1)", "0, false; 5, true; 10, false"),
        ("sorted([n, 1])[: n + 1]", "0; 1-1; 1-2"),
    ],
)
def test_outcomes_are_ordered(text, expected):
    table = Table(
        {"hand": 2}, deck={"ranks": ["Q", "K", "A"], "suits": 2}, define={"n": "count(hand & aces)"}
    )
    lowered = table.lower(text)
    outcomes = {lowered.decode(tuple(map(Evaluator(deal), lowered.values))) for deal in table.deals()}
    assert "; ".join(outcome.text for outcome in sorted(outcomes)) == expected
