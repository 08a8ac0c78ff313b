# Each `claim` is a figure as an online guide to card probability prints it. Against a simulation,
# a figure holds when it may lie in the 99.9% interval.
title: "Audit of printed odds: Omaha"
deal: {hole: 4, board: 5}
distributions:
  category:
    expr: omaha(hole, board)
    label: Best hand
    claim:
      - {outcome: high card, figure: 73.01%}
      - {outcome: pair, figure: 11.75%}
table: {order: descending}
method: simulate
trials: 1e6
seed: 2026
