# Declarer sees 26 cards. How do the missing cards of one suit lie between the two defenders?
# Only the defenders' 26 cards matter, so they are the deck.
title: How a suit breaks
deck: {size: 26, cards: {Trump: missing}}
deal: {east: 13, west: 13}
sweep: {missing: 2..8}
define:
  held(h): count(h & cards("Trump"))
distributions:
  split:
    expr: sorted([held(east), held(west)], reverse=True)
    label: The break
