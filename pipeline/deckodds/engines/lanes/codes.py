"""The instruction set and memory layout that the tape and the compiled machine agree on.

An instruction is its code, its length, its outputs, its operands, then any plain numbers. An output
is the offset of a row. An operand is twice an offset, plus 1 for a row or 0 for a constant.
"""

BLOCK = 1024  # lanes in a row
STRIDE_BYTES = 128  # the machine works on this much of a row at a time, and a constant fills as much
PRIME_GROUP = 4  # a fold's residues are worked on this many at a time
RUN = 16  # an enumeration reads this many classes at a time, so its rows by class are padded
CELL_COPIES = 4  # neighbouring lanes count into different copies of a cell, so that none waits for the last
PADDING = 8  # zeros after the last instruction, so that the machine may read ahead
# A generator is some SFC64 streams side by side (words a, b, c and counter), then room for two ranges.
STREAMS = 4
GENERATOR_WORDS = 6 * STREAMS

# These three may wrap round: the low bits of their result are right whatever the width of a lane.
ADD = 0
SUBTRACT = 1
MULTIPLY_ADD = 2  # a + b * c

MINIMUM = 3
MAXIMUM = 4
LESS = 5
EQUAL = 6
WITHIN = 7  # b <= a <= b + c
WHERE = 8
QUOTIENT = 9
SHIFT = 10  # a >> number
LOOKUP = 11  # numbers: the table's start, its last index, and the value of a at its start
DRAW = 12  # two outputs, uniform below the first and the second number
TAKE = 13  # a, less 1 for each of four draws in turn that falls below it
SKIP = 14  # a, plus 1 for each of four draws in turn that does not fall above it
POKER_MASKS = 15  # from two operands that each hold the ranks of two suits; numbers: ranks, ace, short
POKER_CARDS = 16  # from any number of card codes; numbers: ranks, suits, ace, short, digit bits
