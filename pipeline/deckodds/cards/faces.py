"""The usual ranks and suits, and what a card with a rank and a suit is called."""

from collections.abc import Sequence

from deckodds.cards.deck import Card

SUIT_LETTERS = {"spades": "s", "hearts": "h", "diamonds": "d", "clubs": "c"}
SUIT_SYMBOLS = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
RANK_WORDS = {
    "ace": "A",
    "king": "K",
    "queen": "Q",
    "knight": "C",
    "jack": "J",
    "ten": "T",
    "nine": "9",
    "eight": "8",
    "seven": "7",
    "six": "6",
    "five": "5",
    "four": "4",
    "three": "3",
    "two": "2",
}
JOKER = Card("Joker", tags=frozenset({"jokers"}))


def usual_suits(suits: Sequence[str]) -> list[str]:
    """The suits that have a letter and a colour. The clubs beside cups and coins have neither."""
    usual = [suit for suit in SUIT_LETTERS if suit in suits]
    return usual if len(usual) > 1 or len(suits) == 1 else [suit for suit in usual if suit != "clubs"]


def face_name(rank: str, suit: str, usual: Sequence[str]) -> str:
    """`As` in one of the `usual` suits, else `7 of cups`."""
    is_short = suit in usual and (len(rank) == 1 or rank.isdecimal())
    return rank + SUIT_LETTERS[suit] if is_short else f"{rank} of {suit}"


def face_cards(ranks: Sequence[str], suits: Sequence[str]) -> list[Card]:
    """One card of each rank in each suit, suit by suit."""
    usual = usual_suits(suits)
    return [Card(face_name(rank, suit, usual), rank, suit) for suit in suits for rank in ranks]
