# A wild bridge deal: nobody at the table is without a seven-card suit.
title: All four bridge players hold a long suit
deal: {hands: {piles: 4, size: 13}}
events:
  all_long:
    expr: all(longest(h) >= 7 for h in hands)
    label: Every hand has a suit of seven or more
method: both  # count it exactly, simulate it too, and test one against the other
trials: 1e9
seed: 2026
