"""The built-in functions that count cards."""

from deckodds.cards.sets import rank_set
from deckodds.circuit.node import Node
from deckodds.language import holdings
from deckodds.language.arithmetic import as_node, ratio, split
from deckodds.language.values import CardSet, Holding, Value, kind_of, truth
from deckodds.language.work import Work


def held(work: Work, cards: Holding | CardSet, kinds: int) -> Node:
    """How many of some cards are of these kinds."""
    work.spend(4)
    part = CardSet(cards.cards & kinds) if isinstance(cards, CardSet) else holdings.filtered(cards, kinds)
    return as_node(work.circuit, split(holdings.count(work, part))[0])


def holds(work: Work, cards: Holding | CardSet, kinds: int) -> Node:
    return work.circuit.at_least(held(work, cards, kinds), 1)


def count(work: Work, cards: Value, /) -> Value:
    return holdings.count(work, holdings.cards_in(work, cards, "count"))


def has(work: Work, cards: Value, /) -> Value:
    found = split(holdings.count(work, holdings.cards_in(work, cards, "has")))[0]
    return found > 0 if isinstance(found, int) else truth(work.circuit.at_least(found, 1))


def first(work: Work, pile: Value, wanted: Value, /) -> Value:
    if not isinstance(pile, Holding) or not isinstance(wanted, CardSet):
        kinds = f"{kind_of(pile)} and {kind_of(wanted)}"
        raise work.error(f"`first` takes a pile and a set, not {kinds}; write `first(hand, aces)`")
    circuit, positions = work.circuit, holdings.one_by_one(work, pile)
    past = len(positions) + 1
    found = [
        circuit.add([(at - past, holds(work, card, wanted.cards))], past)
        for at, card in enumerate(positions, 1)
    ]
    return ratio(circuit, circuit.minimum([*found, circuit.constant(past)]))


def run(work: Work, cards: Value, /) -> Value:
    """The longest run of neighbouring ranks."""
    circuit, deck, found = work.circuit, work.deck, holdings.cards_in(work, cards, "run")
    if not deck.ranks:
        raise work.error("`run` goes by ranks, and this deck has none; give its cards a `rank`")
    ending_at = [circuit.false]
    for rank in deck.ranks:
        longer = circuit.add([(1, ending_at[-1])], 1)
        ending_at.append(circuit.where(holds(work, found, rank_set(deck, rank)), longer, circuit.false))
    return ratio(circuit, circuit.maximum(ending_at))
