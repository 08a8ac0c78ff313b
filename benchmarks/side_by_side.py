"""deckodds beside other programs, on one core."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import deckodds
from benchmarks import jobs
from benchmarks.measure import Job, best_call, best_run, check_equal, check_estimate, fractions
from benchmarks.peers import dealer, evaluators, loops
from benchmarks.report import Table, duration, figure, rate, verdict

COLUMNS = ["work", "deckodds", "peer", "the peer's figure", "times as fast", "target"]


class Simulation(NamedTuple):
    work: str
    job: Job
    deals: int
    peer: str
    peer_hits: Callable[[int], int]
    peer_deals: int
    target: int | None


class Count(NamedTuple):
    work: str
    job: Job
    peer: str
    peer_answers: Callable[[], dict[str, Fraction]]
    target: int


_long_suits = partial(dealer.hits, dealer.FOUR_LONG_SUITS)
_game = partial(dealer.hits, dealer.GAME_IN_A_MAJOR)
SIMULATIONS = [
    Simulation("four long suits", jobs.FOUR_LONG_SUITS, 3 * 10**9, "`dealer`", _long_suits, 5 * 10**6, 150),
    Simulation("game in a major", jobs.GAME_IN_A_MAJOR, 3 * 10**9, "`dealer`", _game, 5 * 10**6, 100),
    Simulation("trips in 13 of 40", jobs.TRIPS_IN_FORTY, 10**9, "NumPy loop", loops.trips_hits, 10**5, None),
    Simulation(
        "six-player showdown", jobs.SHOWDOWN, 3 * 10**8, "phevaluator", loops.showdown_wins, 5 * 10**5, 100
    ),
]
COUNTS = [
    Count("four long suits", jobs.FOUR_LONG_SUITS, "icepool", evaluators.four_long_suits, 20),
    Count("game in a major", jobs.GAME_IN_A_MAJOR, "icepool", evaluators.game_in_a_major, 10),
    Count("7-card poker table", jobs.SEVEN_CARD_POKER, "icepool", evaluators.seven_card_poker, 3),
    Count("As Ks against Qd Qh", jobs.ALL_IN, "phevaluator", loops.all_in, 200),
]


def simulate(quick: bool) -> Table:
    """Simulated deals a second, beside dealer, NumPy and phevaluator."""
    rows = [_simulation_row(each, *((100, 1) if quick else (1, 2))) for each in SIMULATIONS]
    return Table(COLUMNS, rows, ["numpy", "phevaluator"])


def _simulation_row(case: Simulation, shrink: int, repeats: int) -> list[str]:
    deals, peer_deals = case.deals // shrink, case.peer_deals // shrink
    run = best_run(jobs.simulated(case.job, deals), 1, repeats)
    peer_seconds, peer_hits = best_call(partial(case.peer_hits, peer_deals), repeats)
    [row] = run.rows
    check_equal(f"{case.work}, trials", row["trials"], deals)
    check_estimate(f"{case.work}, by {case.peer}", peer_hits, peer_deals, row["value"], deals)
    if row["name"] in jobs.ANSWERS:
        check_estimate(case.work, row["hits"], deals, float(jobs.ANSWERS[row["name"]]))
    ours, theirs = deals / run.seconds, peer_deals / peer_seconds
    work = f"{case.work}, {deals:,} deals"
    return [work, rate(ours), case.peer, rate(theirs), *_ratio(ours / theirs, case.target)]


def exact(quick: bool) -> Table:
    """Exact answers, beside icepool and phevaluator."""
    return Table(
        COLUMNS, [_count_row(each, 1 if quick else 3) for each in COUNTS], ["icepool", "phevaluator"]
    )


def _count_row(case: Count, repeats: int) -> list[str]:
    ours, table = best_call(partial(deckodds.run, jobs.exact(case.job)), repeats, jobs.load_kernels)
    theirs, answers = best_call(case.peer_answers, repeats)
    check_equal(case.work, fractions(table.to_pylist()), answers)
    return [case.work, duration(ours), case.peer, duration(theirs), *_ratio(theirs / ours, case.target)]


def _ratio(ratio: float, target: int | None) -> list[str]:
    return [figure(ratio), verdict(str(target), ratio >= target) if target else "none"]
