import pytest

from deckodds.cards.notation import UnknownCardError, read_cards
from deckodds.cards.presets import PRESETS, preset
from deckodds.cards.sets import find_rank, named_set, set_names
from deckodds.errors import InputError, Place

HERE = Place("job.yaml", 3)


def names(text, deck="standard"):
    return [preset(deck).cards[card].name for card in read_cards(text, preset(deck), HERE)]


def size_of(deck, name):
    bits = named_set(preset(deck), name)
    return None if bits is None else sum(n for i, n in enumerate(preset(deck).copies) if bits >> i & 1)


def test_presets_have_their_published_sizes():
    sizes = {name: preset(name).size for name in PRESETS}
    assert sizes == {
        "standard": 52,
        "short": 36,
        "piquet": 32,
        "skat": 32,
        "euchre": 24,
        "pinochle": 48,
        "spanish": 40,
        "tarot": 78,
    }


@pytest.mark.parametrize("deck", PRESETS)
def test_every_card_reads_back_from_its_name(deck):
    every = [card.name for card in preset(deck).cards]
    assert names(" ".join(every), deck) == every


@pytest.mark.parametrize(
    "text",
    [
        "As Th",
        "AS TH",
        "as th",
        "AsTh",
        "As10h",
        "A♠ 10♥",
        "A♠️T♡",
        " As,  10h ",
        "As; Th",
        "ace of Spades, 10 of hearts",
        "A.10..",
        "A.T.-.-",
    ],
)
def test_every_way_to_write_two_cards(text):
    assert names(text) == ["As", "Th"]


def test_order_and_repeats_are_kept():
    assert names("Kd As Kd") == ["Kd", "As", "Kd"]


def test_a_bridge_hand_goes_spades_first():
    assert " ".join(names("AKQ2.T98.543.J76")) == "As Ks Qs 2s Th 9h 8h 5d 4d 3d Jc 7c 6c"


def test_other_packs():
    assert names("7 of cups k of Clubs", "spanish") == ["7 of cups", "K of clubs"]
    assert names("Trump21 excuse 1s Ch", "tarot") == ["trump21", "excuse", "1s", "Ch"]


@pytest.mark.parametrize(
    ("text", "deck", "blamed"),
    [
        ("As 1h", "standard", "1h"),
        ("As 2s", "short", "2s"),
        ("AsK", "standard", "AsK"),
        ("7c", "spanish", "7c"),
        ("8 of cups", "spanish", "8 of cups"),
        ("A2...", "skat", "2s"),
        ("Joker", "standard", "Joker"),
    ],
)
def test_what_is_not_a_card_is_named(text, deck, blamed):
    with pytest.raises(UnknownCardError, match=f"job.yaml:3: `{blamed}` is not a card"):
        names(text, deck)


def test_a_spot_card_must_be_named():
    with pytest.raises(InputError, match="size"):
        names("AKxx.xxx.xxx.xxx")


@pytest.mark.parametrize(
    ("deck", "name", "size"),
    [
        ("standard", "faces", 12),
        ("standard", "red", 26),
        ("standard", "sixes", 4),
        ("standard", "jokers", None),
        ("short", "fives", None),
        ("pinochle", "aces", 8),
        ("spanish", "cups", 10),
        ("spanish", "faces", 12),
        ("spanish", "black", None),
        ("tarot", "faces", 16),
        ("tarot", "trumps", 21),
        ("tarot", "excuse", 1),
        ("tarot", "tens", 4),
    ],
)
def test_named_sets(deck, name, size):
    assert size_of(deck, name) == size
    assert (name in set_names(preset(deck))) == (size is not None)


def test_ranks_in_any_spelling():
    found = [find_rank(preset("standard"), text) for text in ("10", "t", "a", "Queen", "1", "")]
    assert found == ["T", "T", "A", "Q", None, None]
