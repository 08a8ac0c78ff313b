"""One outcome of a distribution."""

from fractions import Fraction
from typing import NamedTuple


class Outcome(NamedTuple):
    """Outcomes of one question sort by `order`, and are the same when their `text` is."""

    order: tuple[Fraction | int, ...]
    text: str
    number: Fraction | None = None
