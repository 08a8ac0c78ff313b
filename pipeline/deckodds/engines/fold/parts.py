"""A step over states that are spread in parts: each part advances alone, then equal keys meet by hash."""

from collections.abc import Sequence
from typing import NamedTuple

from deckodds.engines.fold.chances import Residues
from deckodds.engines.fold.compiled import advance_unmerged, merged
from deckodds.engines.fold.frontier import Found, Frontier, Summary, advance, settle
from deckodds.engines.fold.step import Step
from deckodds.engines.lanes.program import Ints

# Arrays of rows like a frontier's, but in which keys may repeat.
Share = list[Ints]


class Report(NamedTuple):
    summary: Summary
    found: Found
    bytes: int


def advance_whole(
    step: Step, frontier: Frontier, residues: Residues, most_bytes: float
) -> tuple[Frontier, Report]:
    """The step for states that are all in one part."""
    return _settled(step, advance(step, frontier, residues, most_bytes=most_bytes), residues)


def advance_part(
    step: Step, part: Frontier, residues: Residues, shares: int, most_bytes: float
) -> list[Share]:
    """The successors of one part, cut into shares by key."""
    weights = residues.of_chance(step.chance, step.options)
    if not len(weights):
        return [[] for _ in range(shares)]
    return advance_unmerged(step, part, weights, residues.primes, shares, most_bytes)


def join_shares(
    step: Step, shares: Sequence[Share], residues: Residues, most_bytes: float
) -> tuple[Frontier, Report]:
    """One new part, from the same share of every old one."""
    pieces = [piece for share in shares for piece in share]
    return _settled(step, merged(pieces, step.after.words, residues.primes, most_bytes), residues)


def _settled(step: Step, frontier: Frontier, residues: Residues) -> tuple[Frontier, Report]:
    frontier, found = settle(step, frontier, residues)
    return frontier, Report(frontier.summary(), found, frontier.rows.nbytes)
