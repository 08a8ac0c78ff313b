# The dealer draws to 16 and stands on every 17, soft or hard. No other cards have left the shoe,
# and the dealer has not peeked. The suit of the up-card makes no difference.
title: The blackjack dealer's final total
deck: {copies: packs}
deal: {dealer: {size: 13, known: up}}  # no dealer needs more than 13 cards
sweep:
  packs: [1, 2, 6, 8]
  up: [2s, 3s, 4s, 5s, 6s, 7s, 8s, 9s, Ts, As]
define:
  final: next(blackjack(dealer[:n]) for n in range(2, 14) if blackjack(dealer[:n]) >= 17)
distributions:
  total:
    label: Final total
    expr: |
      "blackjack" if blackjack(dealer[:2]) == 21 else "bust" if final > 21 else final
table: {rows: [packs, up], columns: [outcome]}
