"""The lane machine: one compiled interpreter that runs any program over a block of lanes."""

import numpy as np

from deckodds.engines.kernels.compiler import helper, inlined, kernel
from deckodds.engines.kernels.poker import strength_of_cards, strength_of_masks
from deckodds.engines.kernels.vector import (
    Vector,
    convert,
    gather,
    greater,
    lesser,
    load,
    load_stride,
    not_above_unsigned,
    reinterpret,
    select,
    set_lanes,
    store,
    stride,
)
from deckodds.engines.lanes import codes
from deckodds.engines.lanes.codes import BLOCK, STREAMS
from deckodds.engines.lanes.program import Ints


@inlined
def sfc64(a: Vector, b: Vector, c: Vector, counter: Vector) -> tuple[Vector, Vector, Vector, Vector, Vector]:
    """One step of the SFC64 generator, on numbers or on vectors: its output, then its new state."""
    output = a + b + counter
    rotated = (c << np.uint64(24)) | (c >> np.uint64(40))
    return output, b ^ (b >> np.uint64(11)), c + (c << np.uint64(3)), rotated + output, counter + np.uint64(1)


@inlined
def _high_half(a: Vector, b: Vector) -> Vector:
    return convert((convert(a, np.uint32) * convert(b, np.uint32)) >> 16, np.uint16)


@helper
def _draw(rows: Ints, generator: Ints, first_row: int, second_row: int, first: int, second: int) -> None:
    """Fill two rows from one 16-bit word a lane, by multiplying and keeping the high half.

    A word whose last remainder is below 65536 mod (first * second) would bias them, and is drawn again.
    """
    a, b = load(generator, 0, STREAMS), load(generator, STREAMS, STREAMS)
    c, counter = load(generator, 2 * STREAMS, STREAMS), load(generator, 3 * STREAMS, STREAMS)
    biased, zeros = 65536 % (first * second), reinterpret(a, np.uint16) * 0
    store(generator, 4 * STREAMS, reinterpret(zeros + first, np.uint64))
    store(generator, 5 * STREAMS, reinterpret(zeros + second, np.uint64))
    for lane in range(0, BLOCK, 4 * STREAMS):
        # Loaded inside the loop: were they hoisted, LLVM would multiply in 32 bits.
        firsts = reinterpret(load(generator, 4 * STREAMS, STREAMS), np.uint16)
        seconds = reinterpret(load(generator, 5 * STREAMS, STREAMS), np.uint16)
        output, a, b, c, counter = sfc64(a, b, c, counter)
        word = reinterpret(output, np.uint16)
        while set_lanes(word * firsts * seconds < biased):
            output, a, b, c, counter = sfc64(a, b, c, counter)
            word = select(word * firsts * seconds < biased, reinterpret(output, np.uint16), word)
        store(rows, first_row + lane, _high_half(word, firsts))
        store(rows, second_row + lane, _high_half(word * firsts, seconds))
    store(generator, 0, a)
    store(generator, STREAMS, b)
    store(generator, 2 * STREAMS, c)
    store(generator, 3 * STREAMS, counter)


@inlined
def _at(operand: int, lane: int) -> int:
    return (operand >> 1) + (lane & -(operand & 1))


@inlined
def _read(rows: Ints, operand: int, lane: int) -> Vector:
    return load_stride(rows, _at(operand, lane))


@helper
def _look_up(rows: Ints, out: int, operand: int, table: Ints, last: int, first: int, lanes: int) -> None:
    for lane in range(0, lanes, 8):
        # The clamp guards lanes that hold no deal.
        places = convert(load(rows, _at(operand, lane), 8), np.uint32) - first
        store(rows, out + lane, gather(table, lesser(places, last)))


@helper
def _rank_masks(code: Ints, at: int, rows: Ints, lanes: int) -> None:
    out, front, back = code[at + 2], code[at + 3], code[at + 4]
    ranks, ace, short = code[at + 5], code[at + 6], code[at + 7]
    for lane in range(0, lanes, 16):
        a = convert(load(rows, _at(front, lane), 16), np.int32)
        b = convert(load(rows, _at(back, lane), 16), np.int32)
        store(rows, out + lane, strength_of_masks(a, b, ranks, ace, short))


@helper
def _rank_cards(code: Ints, at: int, rows: Ints, scratch: Ints, lanes: int) -> None:
    out, end = code[at + 2], at + code[at + 1]
    count = end - at - 8
    ranks, suits, ace, short, bits = code[end - 5], code[end - 4], code[end - 3], code[end - 2], code[end - 1]
    for lane in range(lanes):
        for card in range(count):
            scratch[len(scratch) - 1 - card] = rows[_at(code[at + 3 + card], lane)]
        rows[out + lane] = strength_of_cards(scratch, count, ranks, suits, ace, short, bits)


@kernel
def run(code: Ints, tables: Ints, rows: Ints, lanes: int, generator: Ints, scratch: Ints | None) -> None:
    """Run a program on at least the first `lanes` lanes. With no `scratch`, POKER_CARDS is left out."""
    step = stride(rows)
    at = 0
    while at < len(code) - codes.PADDING:
        kind, out = code[at], code[at + 2]
        a, b, c, d, e = code[at + 3], code[at + 4], code[at + 5], code[at + 6], code[at + 7]
        if kind == codes.DRAW:
            _draw(rows, generator, out, a, b, c)
        elif kind == codes.LOOKUP:
            _look_up(rows, out, a, tables[b:], c, d, lanes)
        elif kind == codes.QUOTIENT:
            for lane in range(lanes):
                rows[out + lane] = rows[_at(a, lane)] // max(rows[_at(b, lane)], 1)
        elif kind == codes.POKER_MASKS:
            _rank_masks(code, at, rows, lanes)
        elif kind == codes.POKER_CARDS:
            if scratch is not None:
                _rank_cards(code, at, rows, scratch, lanes)
        elif kind == codes.ADD:
            for lane in range(0, lanes, step):
                store(rows, out + lane, _read(rows, a, lane) + _read(rows, b, lane))
        elif kind == codes.SUBTRACT:
            for lane in range(0, lanes, step):
                store(rows, out + lane, _read(rows, a, lane) - _read(rows, b, lane))
        elif kind == codes.MULTIPLY_ADD:
            for lane in range(0, lanes, step):
                store(rows, out + lane, _read(rows, a, lane) + _read(rows, b, lane) * _read(rows, c, lane))
        elif kind == codes.MINIMUM:
            for lane in range(0, lanes, step):
                store(rows, out + lane, lesser(_read(rows, a, lane), _read(rows, b, lane)))
        elif kind == codes.MAXIMUM:
            for lane in range(0, lanes, step):
                store(rows, out + lane, greater(_read(rows, a, lane), _read(rows, b, lane)))
        elif kind == codes.LESS:
            for lane in range(0, lanes, step):
                store(rows, out + lane, (_read(rows, a, lane) < _read(rows, b, lane)) & 1)
        elif kind == codes.EQUAL:
            for lane in range(0, lanes, step):
                store(rows, out + lane, (_read(rows, a, lane) == _read(rows, b, lane)) & 1)
        elif kind == codes.WHERE:
            for lane in range(0, lanes, step):
                store(
                    rows, out + lane, select(_read(rows, a, lane), _read(rows, b, lane), _read(rows, c, lane))
                )
        elif kind == codes.SHIFT:
            for lane in range(0, lanes, step):
                store(rows, out + lane, _read(rows, a, lane) >> b)
        elif kind == codes.WITHIN:
            lo, span = _read(rows, b, 0), _read(rows, c, 0)
            for lane in range(0, lanes, step):
                store(rows, out + lane, not_above_unsigned(_read(rows, a, lane) - lo, span) & 1)
        elif kind == codes.TAKE:
            for lane in range(0, lanes, step):
                room = _read(rows, a, lane)
                for draw in (b, c, d, e):
                    room = room + (_read(rows, draw, lane) < room)
                store(rows, out + lane, room)
        elif kind == codes.SKIP:
            for lane in range(0, lanes, step):
                card = _read(rows, a, lane)
                for draw in (b, c, d, e):
                    card = card - (_read(rows, draw, lane) <= card)
                store(rows, out + lane, card)
        at += code[at + 1]
