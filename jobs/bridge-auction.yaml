# North opens 1NT, East comes in with a weak 2♥, and South has spades and the values for game.
# About one deal in 8,000 goes this way.
title: A three-hand auction
deal: {north: 13, east: 13, south: 13, west: 13}
define:
  opens: balanced(north) and 15 <= hcp(north) <= 17
  overcalls: count(east & hearts) >= 6 and 5 <= hcp(east) <= 10
  responds: count(south & spades) >= 5 and hcp(south) >= 10
events:
  auction:
    expr: opens and overcalls and responds
    label: 1NT, a weak overcall in hearts, and a spade response
  spade_fit:
    expr: count((north | south) & spades) >= 8
    given: opens and overcalls and responds
    label: After that auction, North and South hold eight spades or more
method: both
trials: 1e8
seed: 2026
