"""Which exact engine suits a problem. What is small is solved on the way.

Work is in nominal nanoseconds, counted and never timed, so that `auto` decides alike on every machine.
"""

from dataclasses import dataclass
from math import log10

from deckodds.circuit.problem import Forms
from deckodds.engines.enumerate.chunks import Enumeration
from deckodds.engines.fold.forecast import BEYOND_MEASURE, Forecast, forecast
from deckodds.engines.fold.route import Study, routes
from deckodds.engines.fold.solve import Fold, race
from deckodds.engines.lanes.views import Counts, add_counts
from deckodds.engines.listing import count_by_listing, is_tiny

RACE_WORK, LEAST_RACE_WORK = 5e8, 1e8
# The largest fold that runs as one task. It is also the largest that `auto` takes on.
TASK_WORK, TASK_BYTES = 4e9, 2e8
# An enumeration runs here and now up to the first figure, and under `auto` up to the second.
QUICK_ENUMERATION, AUTO_ENUMERATION = 1e9, 3e10
# Past this, an enumeration's floor is estimate enough.
HOPELESS = 1e17


@dataclass(frozen=True)
class Choice:
    """Either `counts`, or the large runs that could find them: a spread `fold`, an `enumeration`, or both."""

    engine: str
    reason: str
    work: float
    counts: Counts | None = None
    fold: Forecast | None = None
    enumeration: Enumeration | None = None

    @property
    def suits_auto(self) -> bool:
        return self.counts is not None or (self.engine == "enumerate" and self.work <= AUTO_ENUMERATION)


def choose(forms: Forms) -> Choice:
    counted = forms.counted
    if is_tiny(counted):
        return Choice("enumerate", "its table of counts is tiny", 1e5, count_by_listing(counted))
    enumeration = Enumeration(forms.with_hands)
    entrants = [] if counted.has_hands else routes(Study(counted))
    # However small an enumeration is, it needs the compiler: a fold gets a fair try first.
    if fold := race(entrants, min(RACE_WORK, max(enumeration.most_work, LEAST_RACE_WORK)), TASK_BYTES):
        return _folded(fold)
    if not entrants:
        return _enumerated(
            enumeration, "poker hands do not merge" if counted.has_hands else "too wide to fold"
        )
    visiting = _work_of(enumeration)
    if visiting <= QUICK_ENUMERATION:
        return _enumerated(enumeration, "a fold would take longer")
    ahead = forecast(entrants)
    if ahead is None:
        return _enumerated(enumeration, f"a fold would hold over {BEYOND_MEASURE:.0e} states")
    if ahead.work < min(visiting, TASK_WORK / 2) and (fold := race([ahead.route], TASK_WORK, TASK_BYTES)):
        return _folded(fold)
    work = max(ahead.work, TASK_WORK / 2)
    if visiting < max(work, AUTO_ENUMERATION):
        return _enumerated(enumeration, "a fold would take longer")
    reason = f"{ahead.route.name}, over the workers: its states merge, to {ahead.states:.1e} or more"
    return Choice("fold", reason, work, fold=ahead, enumeration=enumeration if visiting < HOPELESS else None)


def _work_of(enumeration: Enumeration) -> float:
    return enumeration.work if enumeration.least_work < HOPELESS else enumeration.least_work


def _enumerated(enumeration: Enumeration, why: str) -> Choice:
    work = _work_of(enumeration)
    if work >= HOPELESS:
        return Choice(
            "enumerate", f"{why}, and there are about 10^{log10(enumeration.problem.deals):.0f} deals", work
        )
    reason = f"{why}: {enumeration.visits:,} deals to visit"
    if work <= QUICK_ENUMERATION:
        return Choice("enumerate", reason, work, _added(enumeration))
    return Choice("enumerate", reason, work, enumeration=enumeration)


def _folded(fold: Fold) -> Choice:
    return Choice("fold", f"{fold.route.name}: its states merge", fold.work, fold.counts())


def _added(enumeration: Enumeration) -> Counts:
    total: Counts = {}
    for chunk in enumeration.chunks():
        add_counts(total, chunk.count())
    return total
