"""Interval arithmetic on a tape: what a gate may still come to, from what its args may."""

from collections.abc import Sequence
from itertools import pairwise

from deckodds.circuit.node import Op
from deckodds.circuit.problem import Gate
from deckodds.engines.lanes.tape import Tape, Value
from deckodds.engines.lanes.translate import apply

# The least and the most. They are the same Value where the gate is known to be decided.
Span = tuple[Value, Value]


def span_of(tape: Tape, gate: Gate, args: Sequence[Span]) -> Span:
    """For any gate but a count, sum, minimum or maximum."""
    lows, highs = [lo for lo, _ in args], [hi for _, hi in args]
    if lows == highs:
        value = apply(tape, gate, lows)
        return value, value
    if gate.op is Op.WITHIN:
        (lo, hi), (first, last) = args[0], gate.param
        surely = tape.minimum(tape.at_least(lo, first), tape.at_most(hi, last))
        return surely, tape.minimum(tape.at_least(hi, first), tape.at_most(lo, last))
    if gate.op is Op.WHERE:
        (surely, maybe), then, otherwise = args
        either = tape.minimum(then[0], otherwise[0]), tape.maximum(then[1], otherwise[1])
        lo, hi = (
            tape.where(surely, then[end], tape.where(maybe, either[end], otherwise[end])) for end in (0, 1)
        )
        return lo, hi
    if _rises(gate, args):
        return apply(tape, gate, lows), apply(tape, gate, highs)
    known, value = tape.all([tape.equal(lo, hi) for lo, hi in args]), apply(tape, gate, lows)
    return tape.where(known, value, tape.constant(gate.lo)), tape.where(known, value, tape.constant(gate.hi))


def _rises(gate: Gate, args: Sequence[Span]) -> bool:
    if gate.op is Op.LOOKUP:
        return all(a <= b for a, b in pairwise(gate.param[1]))
    if gate.op is Op.QUOTIENT:
        return args[1][0] is args[1][1]
    return all(lo.lo >= 0 for lo, _ in args)
