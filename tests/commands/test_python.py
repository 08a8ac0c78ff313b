from fractions import Fraction
from math import comb, factorial

import pytest

import deckodds

BRIDGE = {"hands": {"piles": 4, "size": 13}}


def simulated(**keys):
    job = {"deal": {"hand": 5}, "events": {"e": "hcp(hand) > 5"}, "method": "simulate", "trials": 50_000}
    return deckodds.run({key: value for key, value in (job | keys).items() if value is not None}).to_pylist()


def test_ask_gives_fractions():
    assert deckodds.ask("count(hand & aces) == 2", deal={"hand": 2}) == Fraction(1, 221)
    aces = deckodds.ask("count(hand & aces)", deck="short", deal={"hand": 2})
    assert aces == {n: Fraction(comb(4, n) * comb(32, 2 - n), comb(36, 2)) for n in range(3)}
    assert deckodds.ask("poker(hand)", deal={"hand": 5})["full house"] == Fraction(3744, comb(52, 5))


def test_ask_refuses_a_condition_that_never_holds():
    with pytest.raises(deckodds.InputError, match="no deal meets"):
        deckodds.ask("has(hand & aces)", deal={"hand": 1}, given="count(hand) == 2")


def test_run_without_out_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(simulated()) == 1
    assert not list(tmp_path.iterdir())


def test_a_point_keeps_its_numbers_when_points_and_decks_are_added():
    (alone,) = simulated(sweep={"n": [2]})
    among = simulated(sweep={"n": [1, 2, 2.5]}, decks={"other": "short", "usual": "standard"})
    assert among[4]["hits"] == alone["hits"]
    assert len({row["hits"] for row in among[3:]}) == 3
    assert simulated(sweep={"n": [2]}, seed=1)[0]["hits"] != alone["hits"]


def test_a_number_keeps_its_deals_beside_texts_and_equal_decks_get_their_own():
    (alone,) = simulated(sweep={"n": [10]})
    first, _, twin, _ = simulated(sweep={"n": [10, "A"]}, decks={"a": "standard", "b": "standard"})
    assert first["hits"] == alone["hits"] != twin["hits"]


def test_precision_waits_for_every_prize_to_come_up(caplog):
    bet = {"expr": "poker(hand)", "pays": {"five of a kind": 10**6, "pair": 1, "else": 2}}
    rows = simulated(events=None, distributions={"bet": bet}, precision="5%")
    assert rows[-1]["trials"] == 50_000 and "reached the cap" in caplog.text


def test_all_questions_of_a_point_see_the_same_deals():
    high, low = simulated(events={"high": "hcp(hand) > 5", "low": "hcp(hand) <= 5"})
    assert high["hits"] + low["hits"] == 50_000


def test_precision_stops_early_or_warns_at_the_cap(caplog):
    (row,) = simulated(precision="1%", trials=10**9)
    assert row["trials"] < 200_000 and (row["high"] - row["low"]) / 2 <= 0.01 * row["value"]
    assert not caplog.records
    (row,) = simulated(precision="0.01%")
    assert row["trials"] == 50_000 and "reached the cap" in caplog.text


def test_a_given_of_one_in_ten_to_the_27_is_sampled_directly():
    job = {"deal": BRIDGE, "given": "all(longest(h) == 13 for h in hands)", "trials": 20_000}
    (row,) = simulated(**job, events={"e": "has(hands[0] & spades)"})
    assert row["given_probability"] == pytest.approx(24 * factorial(13) ** 4 / factorial(52))
    assert row["trials"] == 20_000 and abs(row["value"] - 1 / 4) < 0.015


def test_a_given_that_never_holds_gives_null_and_a_warning(caplog):
    rows = simulated(given="count(hand & aces) == 3 and count(hand & kings) == 3", method="both")
    assert [row["value"] for row in rows] == [None, None]
    assert "given" in caplog.text


def test_a_showdown_that_never_happens_is_null_under_both():
    rows = simulated(deal={"hand": 2, "other": "As Ad Ah"}, given="poker(hand) > poker(other)", method="both")
    assert [row["value"] for row in rows] == [None, None]


def test_a_rare_given_that_cannot_be_counted_stops_with_a_message():
    given = "poker(a) == poker(b) and poker(b) == poker(c) and poker(a) >= 'straight flush'"
    with pytest.raises(deckodds.InputError, match="too rare to sample"):
        simulated(deal={"a": 5, "b": 5, "c": 5}, given=given, events={"e": "has(a & aces)"})


def test_counts_stay_exact_in_a_deck_of_thousands():
    deck = {"size": 5200, "cards": {"A": 400, "B": 400}}
    both = deckodds.ask("has(hand & cards('A')) and has(hand & cards('B'))", deck=deck, deal={"hand": 300})
    assert both == 1 - Fraction(2 * comb(4800, 300) - comb(4400, 300), comb(5200, 300))
