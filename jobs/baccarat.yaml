# Punto banco from a full shoe. Each side gets two cards, and then perhaps a third, by fixed rules.
title: Baccarat
deck: {copies: packs}
deal: {player: 2, banker: 2, player_draw: 1, banker_draw: 1}
sweep: {packs: [1, 6, 8]}
scores:
  pips: {A: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 9}  # tens and faces count 0
define:
  total(h): pips(h) % 10
  natural: total(player) >= 8 or total(banker) >= 8
  player_draws: not natural and total(player) <= 5
  # Once the player has drawn, the banker draws on a total up to this, by the player's card (0 to 9).
  banker_limit: "[3, 3, 4, 4, 5, 5, 6, 6, 2, 3][pips(player_draw)] if player_draws else 5"
  banker_draws: not natural and total(banker) <= banker_limit
  player_final: total(player | player_draw) if player_draws else total(player)
  banker_final: total(banker | banker_draw) if banker_draws else total(banker)
distributions:
  winner:
    label: Winner, and the return of a bet on the banker
    expr: |
      "banker" if banker_final > player_final else "player" if player_final > banker_final else "tie"
    pays: {banker: 0.95, player: -1, tie: 0}
