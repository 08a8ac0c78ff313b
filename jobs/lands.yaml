# On the play and without a mulligan, you have seen 6 + turn cards by that turn's main phase.
title: Hitting land drops with a 60-card deck
deck: {size: 60, cards: {Land: {count: lands, tags: [land]}}}
deal: {seen: 6 + turn}
sweep: {lands: 16..28, turn: 1..6}
events:
  on_curve: {expr: count(seen & land) >= turn, label: A land for every turn so far}
table: {rows: [lands], columns: [turn], digits: 3}
