# Jokers are wild. With two of them, three of a kind turns up more often than two pair;
# in the short deck (6 to A) a flush is rarer than a full house, and beats it.
title: Five-card poker in other decks
decks:
  standard: standard
  one joker: {jokers: 1}
  two jokers: {jokers: 2}
  short deck: short
  five suits: {suits: 5}
  two packs: {copies: 2}
deal: {hand: 5}
distributions:
  category: {expr: "poker(hand, wild=jokers)", label: Hand}
table: {rows: [outcome], columns: [deck], order: descending}
