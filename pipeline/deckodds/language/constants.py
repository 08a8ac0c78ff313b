"""Expressions of the parameters alone, such as the size of a pile or a sweep's `where`."""

from collections.abc import Mapping
from fractions import Fraction

from deckodds.cards.deal import Deal
from deckodds.cards.deck import Deck
from deckodds.cards.wording import listed, quoted, suggestion
from deckodds.circuit.build import Circuit
from deckodds.errors import InputError, Source
from deckodds.language import interpreter
from deckodds.language.functions import GENERAL
from deckodds.language.program import Parameter
from deckodds.language.scanning import line_of
from deckodds.language.syntax import parse
from deckodds.language.values import Value, kind_of, plain
from deckodds.language.work import NoValueError, Scope, Work

_NO_CARDS = Circuit(Deal(Deck((), ()), ()))


def evaluate(source: Source, parameters: Mapping[str, Parameter]) -> Parameter:
    """The value of an expression that knows no cards. A whole number is an int."""
    tree, names = parse(source)
    variables: dict[str, Value] = {}
    for name, line in names.items():
        if name in parameters:
            value = parameters[name]
            variables[name] = plain(value) if type(value) is Fraction else value
        elif name not in GENERAL:
            raise InputError(line_of(source.place, line), _unknown(name, parameters))
    work = Work(_NO_CARDS)
    work.begin(source.place)
    scope = Scope(variables, GENERAL.__getitem__, source.place)
    try:
        result = interpreter.within_limits(work, lambda: interpreter.evaluate(work, tree, scope))
    except NoValueError:
        # No deal is in sight here, so it is a point that has to be ruled out.
        raise InputError(work.faults[0].place, work.faults[0].message.replace("`given`", "`where`")) from None
    if not isinstance(result, int | str | Fraction):
        raise InputError(source.place, f"{quoted(source.text)} is {kind_of(result)}; write a single value")
    return result


def _unknown(name: str, parameters: Mapping[str, Parameter]) -> str:
    advice = (
        f"the parameters are {listed(parameters)}" if parameters else "write a number, or add it to `sweep`"
    )
    return f"{quoted(name)} is not a parameter{suggestion(name, [*parameters, *GENERAL])}; {advice}"
