"""Writing a straight-line program. Constants fold, equal instructions are shared, ranges are tracked."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from deckodds.engines.lanes import codes


class Value:
    """What one row holds in each lane: never below `lo` nor above `hi`."""

    __slots__ = ("hi", "lo")

    def __init__(self, lo: int, hi: int) -> None:
        self.lo = lo
        self.hi = hi


class Instruction(NamedTuple):
    code: int
    outputs: tuple[Value, ...]
    operands: tuple[Value, ...]
    numbers: tuple[int, ...]


class Tape:
    def __init__(self) -> None:
        self.instructions: list[Instruction] = []
        self.tables: list[int] = []
        self._table_starts: dict[tuple[int, ...], int] = {}
        self._constants: dict[int, Value] = {}
        self._made: dict[tuple[int, tuple[Value, ...], tuple[int, ...]], Value] = {}
        self.zero = self.constant(0)
        self.one = self.constant(1)

    def constant(self, number: int) -> Value:
        return self._constants.get(number) or self._constants.setdefault(number, Value(number, number))

    def input(self, lo: int, hi: int) -> Value:
        """A row that is filled before the program runs."""
        return self.constant(lo) if lo == hi else Value(lo, hi)

    def emit(
        self, code: int, operands: tuple[Value, ...], lo: int, hi: int, numbers: tuple[int, ...] = ()
    ) -> Value:
        if lo == hi:
            return self.constant(lo)
        value = self._made.get((code, operands, numbers))
        if value is None:
            value = self._made[code, operands, numbers] = Value(lo, hi)
            self.instructions.append(Instruction(code, (value,), operands, numbers))
        return value

    def narrow(self, value: Value, lo: int, hi: int) -> Value:
        """Note bounds that hold in every lane, for a reason that the tape cannot see."""
        lo, hi = max(lo, value.lo), min(hi, value.hi)
        if lo >= hi:
            return self.constant(lo)
        value.lo, value.hi = lo, hi
        return value

    def add(self, a: Value, b: Value) -> Value:
        if a is self.zero or b is self.zero:
            return b if a is self.zero else a
        return self.emit(codes.ADD, (a, b), a.lo + b.lo, a.hi + b.hi)

    def subtract(self, a: Value, b: Value) -> Value:
        if b is self.zero or a is b:
            return self.zero if a is b else a
        return self.emit(codes.SUBTRACT, (a, b), a.lo - b.hi, a.hi - b.lo)

    def multiply_add(self, a: Value, b: Value, c: Value) -> Value:
        if c.lo == c.hi and abs(c.lo) <= 1:
            return a if c.lo == 0 else self.add(a, b) if c.lo == 1 else self.subtract(a, b)
        corners = (b.lo * c.lo, b.lo * c.hi, b.hi * c.lo, b.hi * c.hi)
        if b.lo == b.hi and c.lo == c.hi:
            return self.add(a, self.constant(corners[0]))
        return self.emit(codes.MULTIPLY_ADD, (a, b, c), a.lo + min(corners), a.hi + max(corners))

    def linear(self, terms: Iterable[tuple[int, Value]], constant: int = 0) -> Value:
        """The sum of factor times value, plus a constant."""
        varying = []
        for factor, value in terms:
            if value.lo == value.hi:
                constant += factor * value.lo
            else:
                varying.append((factor, value))
        total = self.constant(constant)
        for factor, value in sorted(varying, key=lambda term: term[0] != 1):
            total = self.multiply_add(total, value, self.constant(factor))
        return total

    def minimum(self, a: Value, b: Value) -> Value:
        if a.hi <= b.lo or a is b:
            return a
        return b if b.hi <= a.lo else self.emit(codes.MINIMUM, (a, b), min(a.lo, b.lo), min(a.hi, b.hi))

    def maximum(self, a: Value, b: Value) -> Value:
        if a.lo >= b.hi or a is b:
            return a
        return b if b.lo >= a.hi else self.emit(codes.MAXIMUM, (a, b), max(a.lo, b.lo), max(a.hi, b.hi))

    def all(self, bits: Iterable[Value]) -> Value:
        return reduce(self.minimum, bits, self.one)

    def any(self, bits: Iterable[Value]) -> Value:
        return reduce(self.maximum, bits, self.zero)

    def negate(self, bit: Value) -> Value:
        return self.subtract(self.one, bit)

    def clamp(self, value: Value, lo: int, hi: int) -> Value:
        if value.lo < lo:
            value = self.maximum(value, self.constant(lo))
        return self.minimum(value, self.constant(hi)) if value.hi > hi else value

    def less(self, a: Value, b: Value) -> Value:
        return self.zero if a is b else self.emit(codes.LESS, (a, b), int(a.hi < b.lo), int(a.lo < b.hi))

    def equal(self, a: Value, b: Value) -> Value:
        return self.one if a is b else self.emit(codes.EQUAL, (a, b), 0, int(a.lo <= b.hi and b.lo <= a.hi))

    def within(self, value: Value, lo: int, hi: int) -> Value:
        lo, hi = max(lo, value.lo), min(hi, value.hi)
        if lo > hi or (lo == value.lo and hi == value.hi):
            return self.zero if lo > hi else self.one
        if value.lo == 0 and lo == value.hi == 1:
            return value
        return self.emit(codes.WITHIN, (value, self.constant(lo), self.constant(hi - lo)), 0, 1)

    def at_least(self, value: Value, lo: int) -> Value:
        return self.within(value, lo, value.hi)

    def at_most(self, value: Value, hi: int) -> Value:
        return self.within(value, value.lo, hi)

    def where(self, bit: Value, then: Value, otherwise: Value) -> Value:
        if bit.lo == bit.hi or then is otherwise:
            return then if bit.lo else otherwise
        lo, hi = min(then.lo, otherwise.lo), max(then.hi, otherwise.hi)
        return self.emit(codes.WHERE, (bit, then, otherwise), lo, hi)

    def quotient(self, a: Value, b: Value) -> Value:
        """`a // b`, where b is at least 1."""
        corners = [x // y for x in (a.lo, a.hi) for y in (b.lo, b.hi)]
        if b.lo == b.hi and b.lo.bit_count() == 1 and b.lo <= max(a.hi, -a.lo):
            return self.emit(codes.SHIFT, (a,), min(corners), max(corners), (b.lo.bit_length() - 1,))
        return self.emit(codes.QUOTIENT, (a, b), min(corners), max(corners))

    def lookup(self, value: Value, table: Sequence[int], first: int = 0) -> Value:
        """`table[value - first]`; the table covers the value's range."""
        entries = tuple(table[value.lo - first : value.hi - first + 1])
        if entries not in self._table_starts:
            self._table_starts[entries] = len(self.tables)
            self.tables += entries
        numbers = (self._table_starts[entries], len(entries) - 1, value.lo)
        return self.emit(codes.LOOKUP, (value,), min(entries), max(entries), numbers)

    def reserve_table(self, size: int) -> int:
        """Make room for a table that is filled in while the program runs, and give its start."""
        self.tables += [0] * size
        return len(self.tables) - size

    def draw(self, first: int, second: int) -> tuple[Value, Value]:
        """Two fresh random numbers, below `first` and `second`, whose product is at most 65536."""
        outputs = Value(0, first - 1), Value(0, second - 1)
        self.instructions.append(Instruction(codes.DRAW, outputs, (), (first, second)))
        return outputs[0] if first > 1 else self.zero, outputs[1] if second > 1 else self.zero
