"""A step over states that are spread in parts: each part advances alone, then equal keys meet by hash."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from deckodds.engines.fold.chances import Residues
from deckodds.engines.fold.frontier import Found, Frontier, Summary, advance, settle
from deckodds.engines.fold.step import Step


class Report(NamedTuple):
    summary: Summary
    found: Found
    bytes: int


def advance_part(
    step: Step, part: Frontier, residues: Residues, shares: int, most_bytes: float
) -> list[Frontier]:
    """The successors of one part, cut into shares by key."""
    frontier = advance(step, part, residues, most_bytes=most_bytes)
    if shares == 1:
        return [frontier]
    owners = ((frontier.hashes(0) >> np.uint64(40)) * np.uint64(shares) >> np.uint64(24)).astype(np.int16)
    return [frontier.only(owners == share) for share in range(shares)]


def join_shares(
    step: Step, shares: Sequence[Frontier], residues: Residues, most_bytes: float
) -> tuple[Frontier, Report]:
    """One new part, from the same share of every old one."""
    from deckodds.engines.fold.compiled import merged

    frontier = shares[0] if len(shares) == 1 else merged(shares, residues.primes, most_bytes)
    frontier, found = settle(step, frontier, residues)
    return frontier, Report(frontier.summary(), found, frontier.rows.nbytes)
