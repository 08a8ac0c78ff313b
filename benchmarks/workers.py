"""What a second worker brings."""

from concurrent.futures import ThreadPoolExecutor

from benchmarks import jobs
from benchmarks.measure import BenchmarkError, Job, check_equal, plan_of, run_job
from benchmarks.report import Table, duration, figure, megabytes, verdict

SHARE_OF_GAIN, EXACT_GAIN, LEAST_SECONDS = 0.9, 1.5, 20


def two_workers(quick: bool) -> Table:
    """Simulating on two workers, beside two unrelated processes."""
    deals = 10**8 if quick else 6 * 10**9
    job = jobs.simulated(jobs.FOUR_LONG_SUITS, deals)
    tries = [(run_job(job, 1), run_job(job, 2), _two_at_once(job)) for _ in range(1 if quick else 2)]
    check_equal("one worker and two", tries[0][0].rows, tries[0][1].rows)
    one, two, apart = map(min, zip(*((a.seconds, b.seconds, both) for a, b, both in tries), strict=True))
    gain, possible = one / two, 2 * one / apart
    target = verdict(f"{SHARE_OF_GAIN:.0%}", gain / possible >= SHARE_OF_GAIN)
    measures = [
        duration(one),
        duration(two),
        figure(gain),
        figure(possible),
        f"{gain / possible:.0%}",
        target,
    ]
    columns = ["work", "one worker", "two", "gain", "gain of two processes", "share of it", "target"]
    return Table(columns, [[f"four long suits, {deals:,} deals", *measures]])


def _two_at_once(job: Job) -> float:
    """The mean time of two whole runs, side by side on a core each."""
    with ThreadPoolExecutor(2) as threads:
        return sum(run.seconds for run in threads.map(lambda core: run_job(job, 1, core), range(2))) / 2


def spread(quick: bool) -> Table:
    """A large fold and a large enumeration, on one worker and on two."""
    fold = f"all(losers(h) >= {9 if quick else 7} for h in piles[:3])"
    ranks = list("23456789TJQKA")[6 if quick else 2 :]
    rows = [
        _spread_row(f"fold: `{fold}`", {**jobs.BRIDGE, "events": {"all": fold}}, "over the workers"),
        _spread_row(
            f"enumeration: Omaha with {4 * len(ranks)} cards",
            {**jobs.OMAHA, "deck": {"ranks": ranks}},
            "enumerate",
        ),
    ]
    return Table(["work", "one worker", "two", "gain", "target"], rows)


def _spread_row(work: str, job: Job, engine: str) -> list[str]:
    if engine not in (plan := plan_of(jobs.exact(job))):
        raise BenchmarkError(f"{work} no longer gets the engine that it is meant to measure:\n{plan}")
    one, two = (run_job(jobs.exact(job), cores, DECKODDS_FOLD_MEMORY="4GB") for cores in (1, 2))
    check_equal(work, one.rows, two.rows)
    gain = one.seconds / two.seconds
    target = verdict(str(EXACT_GAIN), gain >= EXACT_GAIN)
    caveat = "" if one.seconds > LEAST_SECONDS else f", on work of under {LEAST_SECONDS} s"
    costs = [f"{duration(run.seconds)}, {megabytes(run.peak_bytes)}" for run in (one, two)]
    return [work, *costs, figure(gain), target + caveat]
