"""A job, checked and frozen."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from deckodds.errors import Place, Source
from deckodds.language.program import Kind, Parameter

Method = Literal["exact", "simulate", "both", "auto"]


@dataclass(frozen=True)
class Point:
    """One deck, by its label, with one value for each parameter in the sweep's order."""

    deck: str
    parameters: Mapping[str, Parameter]


@dataclass(frozen=True)
class Claim:
    """A printed figure, for the rows that match `deck`, `outcome` and `parameters` where they are given."""

    figure: Source
    deck: str | None
    outcome: str | None
    parameters: Mapping[str, Parameter]


@dataclass(frozen=True)
class Pays:
    """What each outcome, by its text, pays; `otherwise` is None where the job has no `else`."""

    amounts: Mapping[str, Fraction]
    otherwise: Fraction | None
    place: Place


@dataclass(frozen=True)
class Question:
    name: str
    kind: Kind
    expr: Source
    given: Source | None = None
    label: str | None = None
    pays: Pays | None = None
    claims: tuple[Claim, ...] = ()


@dataclass(frozen=True)
class Layout:
    """The job's `table` key. None leaves the choice to whoever shows the table."""

    rows: tuple[str, ...] | None = None
    columns: tuple[str, ...] | None = None
    order: Literal["ascending", "descending", "probability"] | None = None
    cumulative: bool = False
    digits: int | None = None
