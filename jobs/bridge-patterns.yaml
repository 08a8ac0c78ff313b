# How the 13 cards of one hand fall among the suits, whichever suit is the long one.
title: Bridge hand patterns
deal: {hand: 13}
events:
  balanced: {expr: balanced(hand), label: "Balanced: 4-3-3-3, 4-4-3-2 or 5-3-3-2"}
  void: {expr: shortest(hand) == 0, label: A void}
  five_card_major:
    expr: count(hand & spades) >= 5 or count(hand & hearts) >= 5
    label: Five or more cards in a major
distributions:
  pattern: {expr: pattern(hand), label: Hand pattern}
table: {order: probability}
