# Your best five cards, from two in the hole and a board of three (flop), four (turn) or five (river).
title: Hold'em hands, street by street
deal: {hole: 2, board: shown}
sweep: {shown: 3..5}
distributions:
  category: {expr: poker(hole | board), label: Best hand}
table: {rows: [outcome], columns: [shown], order: descending}
