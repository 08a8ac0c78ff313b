"""Telling early that a loop will pass the limit on terms, since reaching the limit takes many seconds."""

from deckodds.language.values import Holding, Items, Value
from deckodds.language.work import MOST_TERMS, Work

# Anything smaller is simply worked out.
_TERMS_BEFORE_FORECAST = 20_000


class Forecast:
    """Takes the rounds to come to cost what the cheapest of the last three did, less any downward trend."""

    def __init__(self, work: Work, row: Value) -> None:
        self._work = work
        self._left = _rounds_in(row)
        self._costs = (0, 0, 0)

    def after_round(self, cost: int) -> None:
        self._left -= 1
        self._costs = (*self._costs[1:], cost)
        work = self._work
        if work.terms > _TERMS_BEFORE_FORECAST and work.terms + self._to_come() > MOST_TERMS:
            raise work.too_many_terms()

    def _to_come(self) -> int:
        oldest, middle, newest = self._costs
        cheapest, fall = min(self._costs), max(oldest - middle, middle - newest, 0)
        rounds = max(min(self._left, cheapest // fall) if fall else self._left, 0)
        return rounds * cheapest - fall * rounds * (rounds + 1) // 2


def _rounds_in(row: Value) -> int:
    if isinstance(row, Holding):
        return len(row.places)
    return len(row) if isinstance(row, range) else len(row.values) if isinstance(row, Items) else 0
