# All in before the flop with ace-king suited, over every one of the 1,712,304 boards.
title: Ace-king suited, all in
deal: {hero: As Ks, villain: against, board: 5}
sweep: {against: [Ah Ad, Kh Kd, Qd Qh, 2d 2h, Ah Qd, 8h 7h]}
define:
  mine: poker(hero | board)
  theirs: poker(villain | board)
events:
  win: {expr: mine > theirs, label: Win}
  tie: {expr: mine == theirs, label: Split pot}
means:
  equity: {expr: (mine > theirs) + (mine == theirs) / 2, label: Share of the pot}
table: {rows: [against], columns: [name]}
