"""A result as the run of headed tables that the terminal, Markdown and LaTeX all show."""

from deckodds.publish.audit import audit_sheet
from deckodds.publish.layout import Arrangement
from deckodds.publish.sheets import Sheet, sheets_of


def all_sheets(arrangement: Arrangement) -> list[Sheet]:
    """Every block's sheets, then the claims."""
    sheets = [sheet for block in arrangement.blocks for sheet in sheets_of(arrangement, block)]
    audit = audit_sheet(arrangement)
    return sheets if audit is None else [*sheets, audit]


def common_ground(arrangement: Arrangement) -> str:
    """The deck and the parameters that are the same in every row, which no table repeats."""
    settled = [d for d in arrangement.point_dimensions if len(arrangement.values[d]) == 1]
    return arrangement.where(settled, tuple(arrangement.values[d][0] for d in settled))
