# From the everyday to the never seen. The count is exact however rare the deal; where ten million
# simulated deals hold no example, the estimate is an upper bound.
title: Four long suits, from five cards to thirteen
deal: {hands: {piles: 4, size: 13}}
sweep: {length: 5..13}
events:
  all_long:
    expr: all(longest(h) >= length for h in hands)
    label: Every hand has a suit at least this long
method: both
trials: 1e7
seed: 2026
