# Ten ranks in four suits, as in a Spanish or Italian pack. Deal 13: is some rank there three times?
title: Three of a kind in 13 cards from a 40-card deck
deck: {ranks: 10, suits: 4}
deal: {hand: 13}
events:
  trips: {expr: of_a_kind(hand) >= 3, label: Some rank three or more times}
method: both  # count it exactly, simulate it too, and test one against the other
trials: 1e7
seed: 2026
