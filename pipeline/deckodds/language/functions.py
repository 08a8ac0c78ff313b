"""The built-in functions that know nothing of cards."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from deckodds.circuit.node import Node
from deckodds.language import arithmetic, holdings, ordering
from deckodds.language.choices import condition, either, first_of, number, spread, whole
from deckodds.language.lists import gathered, items_of, settled, values_of
from deckodds.language.values import CardSet, Function, Holding, Items, Ratio, Value, truth
from deckodds.language.work import MOST_TERMS, Work


def _sum(work: Work, row: Value, /, start: Value = 0) -> Value:
    terms = [(1, number(work, start))]
    for guard, value in items_of(work, row):
        if guard.lo:
            terms.append((1, number(work, value)))
        elif (amount := work.guarded(guard, partial(number, work, value))) is not None:
            terms.append((1, number(work, either(work, guard, amount, 0))))
    return arithmetic.total(work, terms)


def _any(work: Work, row: Value, /) -> Value:
    tests = (_if_there(work, guard, value, work.circuit.false) for guard, value in items_of(work, row))
    return truth(work.some(tests))


def _all(work: Work, row: Value, /) -> Value:
    tests = (_if_there(work, guard, value, work.circuit.true) for guard, value in items_of(work, row))
    return truth(work.every(tests))


def _if_there(work: Work, guard: Node, value: Value, otherwise: Node) -> Node:
    if guard.lo:
        return condition(work, value)
    return work.circuit.where(
        guard, work.guarded(guard, partial(condition, work, value)) or otherwise, otherwise
    )


def _next(work: Work, row: Value, /, default: Value | None = None) -> Value:
    circuit = work.circuit
    cases = work.until(items_of(work, row))
    if not cases or not cases[-1][0].lo:
        if default is None:
            exhausted = circuit.negate(circuit.any([guard for guard, _ in cases]))
            work.fault(exhausted, "`next` finds no item; give it a default, as in `next((...), 0)`")
        else:
            cases.append((circuit.true, default))
    return first_of(work, cases)


def _abs(work: Work, value: Value, /) -> Value:
    return arithmetic.absolute(work.circuit, number(work, value))


def _len(work: Work, row: Value, /) -> Value:
    if isinstance(row, Holding | CardSet):
        return holdings.count(work, row)
    if isinstance(row, range):
        return len(row)
    guards = [guard for guard, _ in items_of(work, row)]
    return arithmetic.total(work, [(1, 1 if guard.lo else Ratio(guard)) for guard in guards if guard.hi])


def _range(work: Work, first: Value, stop: Value | None = None, step: Value = 1, /) -> Value:
    def fixed(start: int, stop: int, step: int) -> Value:
        if not step:
            raise work.error("the step of `range` cannot be 0; leave it out")
        if range(start, stop, step)[MOST_TERMS:]:
            raise work.too_many_terms()
        return range(start, stop, step)

    ends = (0, first, step) if stop is None else (first, stop, step)
    return spread(work, fixed, *[whole(work, end) for end in ends])


def _zip(work: Work, /, *rows: Value) -> Value:
    return spread(
        work,
        lambda *fixed: _zipped(work, [values_of(work, row) for row in fixed]),
        *[settled(work, row) for row in rows],
    )


def _zipped(work: Work, columns: Sequence[Sequence[Value]]) -> Value:
    work.spend(len(columns) * min(map(len, columns), default=0))
    return Items(tuple([Items(values, is_tuple=True) for values in zip(*columns, strict=False)]))


def _enumerate(work: Work, row: Value, /, start: Value = 0) -> Value:
    items = list(items_of(work, row))
    work.spend(2 * len(items))
    place, pairs = number(work, start), []
    for guard, value in items:
        pairs.append((guard, Items((place, value), is_tuple=True)))
        place = arithmetic.total(work, [(1, place), (1, number(work, truth(guard)))])
    return gathered(pairs)


def _counting(ways: Callable[[int, int], int], is_ordered: bool) -> Callable[..., Value]:
    def fixed(work: Work, n: int, k: int) -> Value:
        if n < 0 or k < 0:
            raise work.fail(f"`{ways.__name__}` is given a number below zero; guard it with `if`")
        factors = 0 if k > n else k if is_ordered else min(k, n - k)
        # Each factor at least doubles the result, and so do most bits of n beyond those of k.
        if factors * max(1, n.bit_length() - factors.bit_length() - 1) > arithmetic.MOST_BITS:
            raise arithmetic.too_long(work)
        return arithmetic.checked(work, ways(n, k))

    def apply(work: Work, n: Value, k: Value, /) -> Value:
        return spread(work, partial(fixed, work), whole(work, n), whole(work, k))

    return apply


def described(usage: str, apply: Callable[..., Value], *, remembered: bool = False) -> tuple[str, Function]:
    """A built-in function under the name that its usage begins with."""
    name = usage.partition("(")[0]
    return name, Function(name, usage, apply, remembered)


GENERAL: dict[str, Value] = dict(
    [
        described("sum(list)", _sum),
        described("min(list)", partial(ordering.extreme, False)),
        described("max(list)", partial(ordering.extreme, True)),
        described("any(list)", _any),
        described("all(list)", _all),
        described("abs(number)", _abs),
        described("len(list)", _len),
        described("sorted(list, reverse=False)", ordering.in_order),
        described("range(start, stop, step)", _range),
        described("zip(list, list)", _zip),
        described("enumerate(list, start=0)", _enumerate),
        described("next(generator, default)", _next),
        described("comb(n, k)", _counting(math.comb, is_ordered=False)),
        described("perm(n, k)", _counting(math.perm, is_ordered=True)),
        ("true", True),
        ("false", False),
    ]
)
