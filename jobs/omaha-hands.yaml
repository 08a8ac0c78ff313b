# An Omaha hand is exactly two of the four hole cards and three of the five on the board.
title: Omaha hands at the river
deal: {hole: 4, board: 5}
distributions:
  category: {expr: "omaha(hole, board)", label: Best hand}
table: {order: descending}
method: simulate  # `--set method=exact` counts all 463,563,500,400 deals, in minutes
trials: 1e7
seed: 2026
