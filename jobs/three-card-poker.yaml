# Pair Plus pays on your own three cards, whatever the dealer holds. Put in your casino's pay table:
# the return is what a bet of 1 wins or loses on average.
title: Three Card Poker's Pair Plus bet
deal: {hand: 3}
define:
  straight: run(hand) == 3 or all(has(hand & r) for r in [aces, twos, threes])
  flush: longest(hand) == 3
distributions:
  pair_plus:
    label: Pair Plus
    expr: |
      "straight flush" if straight and flush
      else "three of a kind" if of_a_kind(hand) == 3
      else "straight" if straight
      else "flush" if flush
      else "pair" if of_a_kind(hand) == 2
      else "high card"
    pays: {straight flush: 40, three of a kind: 30, straight: 6, flush: 4, pair: 1, else: -1}
table: {order: probability}
