# The `claim` is a figure as an online guide to card probability prints it. The run says whether it holds.
title: "Audit of printed odds: drawing with replacement"
deal: {draw: 3}
replace: true
events:
  ace: {expr: has(draw & aces), label: At least one ace in three draws, claim: 22.4%}
