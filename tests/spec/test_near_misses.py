import pytest

from deckodds.errors import InputError
from deckodds.spec.load import load_job

DEAL = "deal: {h: 1}\n"


@pytest.mark.parametrize(
    ("written", "ranks"),
    [
        ("[2..10, J, Q, K, A]", "2 3 4 5 6 7 8 9 T J Q K A"),
        ("2..9", "2 3 4 5 6 7 8 9"),
        ("9..A", "9 T J Q K A"),
        ("[7 8 9 T J Q K A]", "7 8 9 T J Q K A"),
        ("[0-0, 0-1, 1-1]", "0-0 0-1 1-1"),
    ],
)
def test_ranks_written_together(deal_of, written, ranks):
    assert deal_of(f"{DEAL}deck: {{ranks: {written}}}").deck.ranks == tuple(ranks.split())


def test_only_known_names_are_parted(deal_of):
    deck = deal_of(f"{DEAL}deck: {{ranks: [1, draw two], suits: [spades hearts, red dragons]}}").deck
    assert (deck.ranks, deck.suits) == (("1", "draw two"), ("spades", "hearts", "red dragons"))


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (DEAL + "deck: {ranks: [2-10, J]}", "`2..10`"),
        (DEAL + "deck: {ranks: 9..2}", "low to high"),
        (DEAL + "deck: {ranks: 1..999999}", "limit"),
        (DEAL + "deck: {remove: [2, 3]}", "`twos`"),
        (DEAL + "events: {e: {expr: x, claim: [1 in 649,740]}}", "`649,740` separates two claims"),
        (DEAL + "events: {e: {expr: x, claim: [1%, 4,164 to 1]}}", "`4,164` separates two claims"),
        (DEAL + "events: {e: {expr: x, claim: 1 to 7}}", "`87.5%` for something likely"),
        ("deal: {h: 2, replace: true}", "top-level key"),
        ("deal: {h: 40 // n}\nsweep: {n: 0..2}", "rule it out with `where`"),
        ("deal: {h: AKQ2.T98.543}", "needs four"),
    ],
)
def test_the_message_says_what_to_write(refusal, text, advice):
    assert advice in refusal(text)


def test_a_figure_in_quotes_keeps_its_comma(load):
    (question,) = load(DEAL + 'events: {e: {expr: x, claim: ["1 in 649,740", 1 in 13, 100%]}}').questions
    assert [claim.figure.text for claim in question.claims] == ["1 in 649,740", "1 in 13", "100%"]


def test_a_parameter_is_set_through_the_sweep(refusal):
    assert "`--set sweep.n=5`" in refusal("deal: {h: n}\nsweep: {n: 1..2}", "n=5")


@pytest.mark.parametrize("source", [None, ["job.yaml"]])
def test_a_job_is_a_path_or_a_mapping(source):
    with pytest.raises(InputError, match="or a mapping"):
        load_job(source)
