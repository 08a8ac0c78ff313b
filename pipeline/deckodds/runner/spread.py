"""A fold too large for one task, with its states spread in parts over the workers."""

import time
from operator import getitem
from typing import Any

from distributed import Future

from deckodds.engines.fold.forecast import COPIES_HELD, Forecast
from deckodds.engines.fold.frontier import Frontier, combined
from deckodds.engines.fold.parts import Report, advance_part, advance_whole, join_shares
from deckodds.engines.fold.solve import Fold
from deckodds.engines.fold.step import Step
from deckodds.engines.lanes.views import Counts
from deckodds.runner.checkpoint import Checkpoint
from deckodds.runner.cluster import Cluster
from deckodds.runner.context import Run
from deckodds.runner.progress import progress

# Fewer states than this are not worth a part of their own; more bytes than this are too many for one.
LEAST_PART_STATES, MOST_PART_BYTES = 30_000, 1e9
# The tasks of a step go up with the square of the parts.
MOST_PARTS = 48
# The share of the workers' memory that a fold may use, unless the settings say otherwise.
MEMORY_SHARE = 0.5
# Checkpoints are at least this far apart, and take at most this share of the time.
CHECKPOINT_SECONDS, CHECKPOINT_SHARE = 4.0, 0.05


class FoldTooLargeError(Exception):
    pass


def spread_fold(run: Run, forecast: Forecast, title: str) -> Counts:
    cluster = run.pool.cluster
    cluster.wait_for_workers()
    memory = run.pool.settings.fold_memory or MEMORY_SHARE * cluster.memory
    allowed = f"{memory / 1e9:.2g} GB allowed (DECKODDS_FOLD_MEMORY)"
    if forecast.bytes > memory:
        raise FoldTooLargeError(f"its fold needs an estimated {forecast.bytes / 1e9:.2g} GB, with {allowed}")
    fold, first = Fold.start(forecast.route)
    checkpoint = Checkpoint(run.kept.folder, fold) if run.kept.folder else None
    restored = checkpoint.restore(fold) if checkpoint and not run.kept.fresh else None
    spread = _Spread(cluster, fold, restored or [first], memory / COPIES_HELD)
    del restored
    due = time.monotonic() + CHECKPOINT_SECONDS
    with progress(title, forecast.work, "units") as bar:
        while fold.states:
            before = fold.work
            try:
                spread.take_step()
            except MemoryError:
                raise FoldTooLargeError(
                    f"its fold grew past {fold.states:.1e} states and the {allowed}"
                ) from None
            bar.expect(
                fold.work - before + max(fold.work_ahead, forecast.work - fold.work) * bool(fold.states)
            )
            bar.advance(fold.work - before)
            if checkpoint and fold.states and (began := time.monotonic()) > due:
                checkpoint.save(fold, len(spread.parts), (cluster.gather([part])[0] for part in spread.parts))
                due = time.monotonic() + max(
                    CHECKPOINT_SECONDS, (time.monotonic() - began) / CHECKPOINT_SHARE
                )
    if checkpoint:
        checkpoint.remove()
    return fold.counts()


class _Spread:
    def __init__(self, cluster: Cluster, fold: Fold, frontiers: list[Frontier], most_bytes: float) -> None:
        self._cluster, self._fold, self._most_bytes = cluster, fold, most_bytes
        self._bytes = sum(frontier.rows.nbytes for frontier in frontiers)
        # As tasks and not scattered data, so that Dask can make them again if their worker dies.
        self.parts: list[Future[Any]] = [cluster.submit(getitem, [frontier], 0) for frontier in frontiers]

    def _shares(self) -> int:
        threads = max(self._cluster.threads, 1)
        rounds = 1 + int(self._bytes // (threads * MOST_PART_BYTES))
        return max(1, min(self._fold.states // LEAST_PART_STATES, rounds * threads, MOST_PARTS))

    def take_step(self) -> None:
        fold, submit = self._fold, self._cluster.submit
        step, shares = fold.next_step(), self._shares()
        joined = self._exchange(step, shares)
        self.parts = [submit(getitem, pair, 0) for pair in joined]
        reports: list[Report] = self._cluster.gather([submit(getitem, pair, 1) for pair in joined])
        fold.record(
            step, combined([report.summary for report in reports]), [report.found for report in reports]
        )
        self._bytes = sum(report.bytes for report in reports)
        if self._bytes > self._most_bytes:
            raise MemoryError

    def _exchange(self, step: Step, shares: int) -> list[Future[Any]]:
        residues, submit, most_bytes = self._fold.residues, self._cluster.submit, self._most_bytes
        parts, self.parts = self.parts, []
        if shares == len(parts) == 1:
            return [submit(advance_whole, step, parts[0], residues, most_bytes)]
        room = (COPIES_HELD - 2) * most_bytes / len(parts)
        cut = [submit(advance_part, step, part, residues, shares, room) for part in parts]
        same = [[submit(getitem, pieces, share) for pieces in cut] for share in range(shares)]
        return [submit(join_shares, step, pieces, residues, most_bytes) for pieces in same]
