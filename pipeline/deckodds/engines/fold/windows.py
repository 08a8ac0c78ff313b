"""The range of each gate's values that its users can tell apart."""

from collections.abc import Iterator

from deckodds.circuit.node import Op
from deckodds.circuit.problem import Gate, Problem

Window = tuple[int, int]


def windows_of(problem: Problem) -> dict[int, Window]:
    """Clamping every gate to its window, all at once, changes neither the condition nor an output.

    Gates that nothing needs have no window.
    """
    gates = problem.gates
    windows = {root: (gates[root].lo, gates[root].hi) for root in (*problem.required, *problem.outputs)}
    for number in reversed(range(len(gates))):
        if number not in windows:
            continue
        for arg, wanted in zip(
            gates[number].args, _demands(gates[number], windows[number], gates), strict=True
        ):
            lo, hi = (min(max(end, gates[arg].lo), gates[arg].hi) for end in wanted)
            known_lo, known_hi = windows.get(arg, (lo, hi))
            windows[arg] = min(lo, known_lo), max(hi, known_hi)
    return windows


def _demands(gate: Gate, window: Window, gates: tuple[Gate, ...]) -> Iterator[Window]:
    args = [gates[arg] for arg in gate.args]
    if gate.op is Op.WITHIN:
        # A one-sided test cannot tell apart the values that pass it.
        lo, hi = gate.param
        yield (lo - 1 if lo > args[0].lo else hi), (hi + 1 if hi < args[0].hi else lo)
    elif gate.op in (Op.MIN, Op.MAX):
        yield from [window] * len(args)
    elif gate.op is Op.WHERE:
        yield from [(0, 1), window, window]
    elif gate.op is Op.SUM:
        yield from _demands_of_sum(gate, window, args)
    else:
        yield from [(arg.lo, arg.hi) for arg in args]


def _demands_of_sum(gate: Gate, window: Window, args: list[Gate]) -> Iterator[Window]:
    factors, constant = gate.param
    ends = [sorted((factor * arg.lo, factor * arg.hi)) for factor, arg in zip(factors, args, strict=True)]
    least, most = constant + sum([lo for lo, _ in ends]), constant + sum([hi for _, hi in ends])
    for factor, (lo, hi) in zip(factors, ends, strict=True):
        low, high = window[0] - (most - hi), window[1] - (least - lo)
        low, high = (low, high) if factor > 0 else (high, low)
        yield low // factor, -(-high // factor)
