# The classic table: five cards, no draw. Each hand counts once, under its best category.
title: Five-card poker hands
deal: {hand: 5}
distributions:
  category: {expr: poker(hand), label: Hand}
table: {order: descending, cumulative: true}
