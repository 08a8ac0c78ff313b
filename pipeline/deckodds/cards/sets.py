"""The sets of cards that have a name in a deck. A set is an integer with bit i set for `deck.cards[i]`."""

from deckodds.cards.deck import Deck
from deckodds.cards.faces import RANK_WORDS, SUIT_SYMBOLS, usual_suits
from deckodds.cards.wording import folded

RANK_SETS = {
    word + ("es" if word == "six" else "s"): rank for word, rank in RANK_WORDS.items() if rank != "C"
}
COLOURS = {"red": ("hearts", "diamonds"), "black": ("spades", "clubs")}
_OTHER_TEN = {"t": "10", "10": "t"}


def find_rank(deck: Deck, text: str) -> str | None:
    """The deck's own spelling of a rank written as `A`, `a` or `ace`; `10` and `T` are the same."""
    word = folded(text)
    if word not in deck.folded_ranks:
        word = RANK_WORDS.get(word, word).lower()
    return deck.folded_ranks.get(word) or deck.folded_ranks.get(_OTHER_TEN.get(word, ""))


def find_suit(deck: Deck, text: str) -> str | None:
    """The deck's own spelling of a suit written as `spades`, `Spade`, `s` or `♠`."""
    word = folded(text)
    word = SUIT_SYMBOLS.get(word, word)
    named = deck.folded_suits.get(word)
    lettered = (suit for suit in usual_suits(deck.suits) if suit[0] == word)
    return named or next(lettered, None) or deck.folded_suits.get(word + "s")


def rank_set(deck: Deck, rank: str) -> int:
    """The cards of a rank as the deck spells it; none where it has no such rank."""
    return deck.by_rank.get(rank, 0)


def suit_set(deck: Deck, suit: str) -> int:
    """The cards of a suit as the deck spells it; none where it has no such suit."""
    return deck.by_suit.get(suit, 0)


def named_set(deck: Deck, name: str) -> int | None:
    """The cards called `name`, or None where this deck does not know it. Its tags and suits come first."""
    if name in deck.by_tag or name in deck.by_suit:
        return deck.by_tag.get(name, 0) | suit_set(deck, name)
    if name in RANK_SETS:
        rank = find_rank(deck, name.removesuffix("es" if name == "sixes" else "s"))
        return None if rank is None else rank_set(deck, rank)
    if name in COLOURS:
        return sum(suit_set(deck, suit) for suit in usual_suits(deck.suits) if suit in COLOURS[name]) or None
    if name == "faces" and any(rank in deck.by_rank for rank in "JQK"):
        return sum(rank_set(deck, rank) for rank in "JCQK")
    return None


def set_names(deck: Deck) -> list[str]:
    """Every name that `named_set` knows in this deck."""
    built_in = [name for name in (*COLOURS, *RANK_SETS, "faces") if named_set(deck, name) is not None]
    return list(dict.fromkeys([*deck.by_suit, *deck.by_tag, *built_in]))
