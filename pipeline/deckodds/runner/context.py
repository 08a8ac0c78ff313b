"""What the stages of one job's run share."""

from dataclasses import dataclass

from deckodds.runner.identity import Identities
from deckodds.runner.kept import Kept
from deckodds.runner.pool import Pool
from deckodds.spec.job import Job


@dataclass(frozen=True)
class Run:
    job: Job
    pool: Pool
    kept: Kept
    identities: Identities
