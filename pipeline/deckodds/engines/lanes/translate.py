"""From the gates of a problem to a tape, given some way to read the cards."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import reduce

from deckodds.circuit.bitsets import members, union
from deckodds.circuit.node import Op
from deckodds.circuit.problem import Gate, Problem
from deckodds.engines.lanes.tape import Tape, Value


def apply(tape: Tape, gate: Gate, args: Sequence[Value]) -> Value:
    """The value of any gate that does not look at cards."""
    match gate.op:
        case Op.CONST:
            return tape.constant(gate.lo)
        case Op.SUM:
            return tape.linear(zip(gate.param[0], args, strict=True), gate.param[1])
        case Op.MIN:
            return reduce(tape.minimum, args)
        case Op.MAX:
            return reduce(tape.maximum, args)
        case Op.WITHIN:
            return tape.within(args[0], *gate.param)
        case Op.LOOKUP:
            return tape.lookup(args[0], gate.param[1], gate.param[0])
        case Op.WHERE:
            return tape.where(*args)
        case Op.PRODUCT:
            return tape.multiply_add(tape.zero, *args)
        case Op.QUOTIENT:
            return tape.quotient(*args)
    raise ValueError(gate.op)


class Translator(ABC):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.tape = Tape()
        self._values: dict[int, Value] = {}

    @abstractmethod
    def read(self, gate: Gate) -> Value:
        """The value of a count or a poker hand."""

    def values(self, roots: Sequence[int]) -> list[Value]:
        gates = self.problem.gates
        for number in below(self.problem, roots):
            gate = gates[number]
            if number in self._values or gate.op is Op.HAND:
                continue
            if gate.op in (Op.COUNT, Op.POKER, Op.OMAHA):
                self._values[number] = self.tape.narrow(self.read(gate), gate.lo, gate.hi)
            else:
                self._values[number] = apply(self.tape, gate, [self._values[arg] for arg in gate.args])
        return [self._values[root] for root in roots]


def below(problem: Problem, roots: Iterable[int]) -> list[int]:
    """The roots and all that they need, each gate as near to its first user as it can be."""
    order: dict[int, None] = {}
    stack = [(root, False) for root in roots][::-1]
    while stack:
        number, ready = stack.pop()
        if ready:
            order[number] = None
        elif number not in order:
            stack += [(number, True), *[(arg, False) for arg in reversed(problem.gates[number].args)]]
    return list(order)


def free_piles(problem: Problem) -> dict[int, range]:
    """The largest pile of each shuffle that is in no poker hand. It need not be dealt: it is what is left."""
    in_hands = {pile for gate in problem.gates if gate.op is Op.HAND for pile in piles_of(gate)}
    free = {}
    for shuffle in () if problem.replace else problem.shuffles:
        if candidates := [pile for pile in shuffle if pile not in in_hands]:
            free[max(candidates, key=problem.piles.__getitem__)] = shuffle
    return free


def piles_of(gate: Gate) -> list[int]:
    return list(members(union(term.positions for term in gate.terms)))
