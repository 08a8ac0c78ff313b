"""Ways to deal at random on a tape. Each gives every deal the same chance."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

from deckodds.circuit.bitsets import members
from deckodds.circuit.problem import Gate, Problem
from deckodds.engines.lanes import codes
from deckodds.engines.lanes.tape import Tape, Value
from deckodds.engines.lanes.translate import SlotTranslator, Translator

# Draws are paired within this many neighbours, so that few wait in rows at once.
PAIRING_WINDOW = 12
# A pair that is drawn again more often than this, out of 65536, is slower than two single draws.
MOST_REDRAWN = 600


def draws(tape: Tape, ranges: Sequence[int]) -> Iterator[Value]:
    """A uniform number below each range in turn, made only as they are taken."""
    for start in range(0, len(ranges), PAIRING_WINDOW):
        window = tuple(ranges[start : start + PAIRING_WINDOW])
        made: dict[int, Value] = {}
        for first, second in _pairs(window):
            made[first], made[second] = tape.draw(window[first], window[second] if second >= 0 else 1)
        yield from (made[place] for place in range(len(window)))


@lru_cache(maxsize=4096)
def _pairs(ranges: tuple[int, ...]) -> list[tuple[int, int]]:
    """Which draws share a 16-bit word; -1 for no partner."""
    left, pairs = list(range(len(ranges))), []
    while left:
        first = left.pop(0)
        waste = {other: 65536 % (ranges[first] * ranges[other]) for other in left}
        second = min(waste, key=waste.__getitem__, default=-1)
        if second >= 0 and waste[second] <= MOST_REDRAWN:
            left.remove(second)
            pairs.append((first, second))
        else:
            pairs.append((first, -1))
    return pairs


def _in_fours(values: Sequence[Value], padding: Value) -> Iterator[tuple[Value, ...]]:
    for start in range(0, len(values), 4):
        yield (*values[start : start + 4], padding, padding, padding)[:4]


class Line(NamedTuple):
    """A class or a pile, in one shuffle."""

    shuffle: int
    thing: int


class CountDealer(Translator):
    """Deals the table of counts itself, line by line: classes over piles, or piles over classes.

    Each card of a line picks a counter in proportion to the room left there. That is one draw,
    compared with each running total of room. The last line takes what is left.
    """

    def __init__(self, problem: Problem, by_class: bool) -> None:
        super().__init__(problem)
        self.by_class = by_class
        self._sizes, rooms = (
            (problem.classes, problem.piles) if by_class else (problem.piles, problem.classes)
        )
        self._counters = [span if by_class else range(len(rooms)) for span in problem.shuffles]
        self._totals = [
            [self.tape.constant(total) for total in accumulate(rooms[counter] for counter in counters)]
            for counters in self._counters
        ]
        self._rooms: dict[Line, tuple[list[Value], list[Value]]] = {}

    def lines(self) -> list[Line]:
        spans = enumerate(self.problem.shuffles)
        return [
            Line(n, thing)
            for n, span in spans
            for thing in (range(len(self._sizes)) if self.by_class else span)
        ]

    def size(self, line: Line) -> int:
        return self._sizes[line.thing]

    def lines_of(self, gate: Gate) -> frozenset[Line]:
        """The lines that must be dealt before a count is known."""
        return frozenset(line for line, _, _ in self._cells(gate))

    def _cells(self, gate: Gate) -> Iterator[tuple[Line, int, int]]:
        """Each line, place among its counters and weight."""
        for weight, classes, piles in gate.terms:
            for pile in members(piles):
                shuffle = next(n for n, span in enumerate(self.problem.shuffles) if pile in span)
                for number in members(classes):
                    thing, counter = (number, pile) if self.by_class else (pile, number)
                    yield Line(shuffle, thing), counter - self._counters[shuffle].start, weight

    def deal(self, lines: Sequence[Line]) -> None:
        for shuffle, totals in enumerate(self._totals):
            own = [line for line in lines if line.shuffle == shuffle]
            cards = sum(map(self.size, own))
            drawn = cards - self.size(own[-1]) if own and cards == totals[-1].lo else cards
            stream = draws(self.tape, range(totals[-1].lo, totals[-1].lo - drawn, -1))
            for line in own:
                before = self._rooms_now(totals)
                self._take(totals, self.size(line), stream)
                self._rooms[line] = before, self._rooms_now(totals)

    def _rooms_now(self, totals: list[Value]) -> list[Value]:
        tape = self.tape
        return [
            tape.subtract(total, below) for total, below in zip(totals, [tape.zero, *totals], strict=False)
        ]

    def _take(self, totals: list[Value], cards: int, stream: Iterator[Value]) -> None:
        tape = self.tape
        if cards == totals[-1].lo:
            totals[:] = [tape.zero] * len(totals)
            return
        for start in range(0, cards, 4):
            drawn = list(islice(stream, min(4, cards - start)))
            (four,) = _in_fours(drawn, totals[-1])
            left = totals[-1].lo - len(drawn)
            for place, total in enumerate(totals[:-1]):
                lo, hi = max(total.lo - len(drawn), 0), min(total.hi, left)
                totals[place] = tape.emit(codes.TAKE, (total, *four), lo, hi)
            totals[-1] = tape.constant(left)

    def read(self, gate: Gate) -> Value:
        # A cell is the room before its line less the room after, so neighbouring lines' terms cancel.
        factors: dict[Value, int] = {}
        for line, place, weight in self._cells(gate):
            for rooms, factor in zip(self._rooms[line], (weight, -weight), strict=True):
                factors[rooms[place]] = factors.get(rooms[place], 0) + factor
        return self.tape.linear([(factor, room) for room, factor in factors.items() if factor])


class CardTranslator(SlotTranslator):
    """Reads cards from `slots`, whose values are indexes into `class_of`."""

    def __init__(self, problem: Problem, class_of: Sequence[int]) -> None:
        super().__init__(problem)
        self.class_of = class_of
        self.dealt = [pile for pile in range(len(problem.piles)) if pile not in self.free]
        self.slots: dict[int, list[Value]] = {}
        self._tables: dict[tuple[int, ...], list[int]] = {}

    def weigh(self, pile: int, slots: range, weights: tuple[int, ...]) -> Value:
        if weights not in self._tables:
            self._tables[weights] = [weights[number] for number in self.class_of]
        table = self._tables[weights]
        return self.tape.linear([(1, self.tape.lookup(self.slots[pile][slot], table)) for slot in slots])


class CardDealer(CardTranslator):
    """Deals card by card. Each draw picks among the cards left, then steps past those drawn before it."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(
            problem, [number for number, size in enumerate(problem.classes) for _ in range(size)]
        )
        for shuffle in problem.shuffles:
            piles = [pile for pile in shuffle if pile in self.dealt]
            cards = self._cards(sum(problem.piles[pile] for pile in piles))
            for pile in piles:
                self.slots[pile] = list(islice(cards, problem.piles[pile]))

    def _cards(self, count: int) -> Iterator[Value]:
        tape, size = self.tape, self.problem.cards
        if self.problem.replace:
            yield from draws(tape, [size] * count)
            return
        earlier: list[Value] = []
        for draw in draws(tape, range(size, size - count, -1)):
            card = draw
            for number, four in enumerate(_in_fours(earlier, tape.constant(size)), 1):
                card = tape.emit(codes.SKIP, (card, *four), 0, min(draw.hi + 4 * number, size - 1))
            earlier.insert(0, draw)
            yield card
