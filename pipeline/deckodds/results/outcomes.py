"""Matching an outcome as a job writes it (`Full House`, `1.5`) with the ones that a run found."""

import re
from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache

_NUMBER = re.compile(r"[-+]?(\d{1,100}(\.\d{1,100})?|\d{1,100}/[1-9]\d{0,100})")


@lru_cache(maxsize=4096)
def plain_outcome(text: str) -> str:
    """The text without differences of case, spacing or the way a number is written."""
    parts = (" ".join(part.casefold().split()) for part in text.split(","))
    return ", ".join(str(Fraction(part)) if _NUMBER.fullmatch(part) else part for part in parts)


def names_outcome(written: str, outcome: str, outcomes: Collection[str]) -> bool:
    """Whether `written` means `outcome`, and not another of `outcomes` that it spells exactly."""
    if written in outcomes:
        return written == outcome
    return plain_outcome(written) == plain_outcome(outcome)
