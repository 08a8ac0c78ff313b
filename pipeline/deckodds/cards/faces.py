"""The usual ranks and suits, and what a card with a rank and a suit is called."""

from collections.abc import Sequence

from deckodds.cards.deck import Card
from deckodds.cards.wording import folded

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
_COURT_ORDER = {"T": (0, 10), "J": (1, 0), "C": (1, 1), "Q": (1, 2), "K": (1, 3), "A": (1, 4)}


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


def spell_rank(text: str, ranks: Sequence[str]) -> str:
    """How a deck with these ranks spells one of them: `a` and `ace` as `A`, a ten as `T` or `10`."""
    rank = " ".join(text.split())
    rank = RANK_WORDS.get(rank.lower(), rank.upper() if rank in "akqjt" else rank)
    if rank not in ("T", "10"):
        return rank
    others = {RANK_WORDS.get(other.lower(), other.upper()) for other in ranks} - {"T", "10"}
    if others & set("AKQJ"):
        return "T"
    return "10" if all(other.isdecimal() for other in others) else rank


def spell_suit(text: str, suits: Sequence[str]) -> str:
    """How a deck with these suits spells one of them: `Spades` and `♠` as `spades`."""
    word = folded(text)
    by_letter = {letter: suit for suit, letter in SUIT_LETTERS.items()}
    if word in by_letter and all(folded(suit) in by_letter for suit in suits):
        return by_letter[word]
    return word if word in SUIT_LETTERS else SUIT_SYMBOLS.get(word, " ".join(text.split()))


def in_usual_order(ranks: Sequence[str]) -> tuple[str, ...] | None:
    """Numbers, then court cards, then the ace; None if some rank is none of these."""
    if not all(rank in _COURT_ORDER or (rank.isdecimal() and len(rank) < 10) for rank in ranks):
        return None
    return tuple(sorted(ranks, key=lambda rank: _COURT_ORDER.get(rank) or (0, int(rank))))


def numbered_suits(count: int) -> tuple[str, ...]:
    """The first so many of spades, hearts, diamonds, clubs, suit5, suit6..."""
    return (*SUIT_LETTERS, *(f"suit{number}" for number in range(5, count + 1)))[:count]
