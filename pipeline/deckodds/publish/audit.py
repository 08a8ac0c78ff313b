"""The claims of a result: each printed figure, whether it holds, and the true value."""

from dataclasses import dataclass
from fractions import Fraction

from deckodds.publish import numbers
from deckodds.publish.layout import NAME, OUTCOME, Arrangement, Entry
from deckodds.publish.sheets import Column, Line, Sheet
from deckodds.results.claims import SEPARATOR, Check, figure_of, in_printed_form, verdicts
from deckodds.results.numbers import from_digits
from deckodds.results.rows import Row
from deckodds.spec.figures import Figure

VERDICTS = {True: "holds", False: "WRONG", None: "unchecked"}


@dataclass(frozen=True)
class Finding:
    """One printed figure, judged by the exact row where there is one."""

    entry: Entry
    printed: str
    holds: bool | None


def findings(arrangement: Arrangement) -> list[Finding]:
    """Every printed figure, in the result's order."""
    found: list[Finding] = []
    for entry in arrangement.entries:
        row = entry.best
        if row.claim is not None:
            texts = row.claim.split(SEPARATOR)
            # The file has one verdict for a row, which says too little only if one of several is wrong.
            settled = len(texts) == 1 or row.claim_ok or (row.claim_ok is None and row.kind == "mean")
            holds = (
                [row.claim_ok] * len(texts)
                if settled
                else verdicts([Check(t, row, _total(row)) for t in texts])
            )
            found += map(Finding, [entry] * len(texts), texts, holds)
    return found


def _total(row: Row) -> int | None:
    return None if row.total is None else from_digits(row.total)


def summary(found: list[Finding]) -> str:
    """The audit in a sentence."""
    wrong, unchecked = (sum(finding.holds is verdict for finding in found) for verdict in (False, None))
    if len(found) == 1:
        return f"The printed figure {'is wrong' if wrong else 'is unchecked' if unchecked else 'holds'}."
    if not wrong and not unchecked:
        return f"All {len(found):,} printed figures hold."
    sentence = f"{wrong:,} of {len(found):,} printed figures {'is' if wrong == 1 else 'are'} wrong"
    return sentence + (f", and {unchecked:,} could not be checked." if unchecked else ".")


def audit_sheet(arrangement: Arrangement) -> Sheet | None:
    """The table of claims; None for a result that has none."""
    found = findings(arrangement)
    if not found:
        return None
    columns = [Column("About", "label"), Column("Printed", "label"), Column("Verdict", "verdict")]
    columns += [Column("True value", "number"), Column("More closely", "value")]
    lines = [
        Line(
            [_about(arrangement, f.entry), f.printed, VERDICTS[f.holds], *_truth(f)], f.entry.at, f.entry.best
        )
        for f in found
    ]
    simulated = any(finding.entry.best.method == "simulate" for finding in found)
    notes = (
        ["Against an estimate, a figure holds when it may lie in the 99.9% interval."] if simulated else []
    )
    return Sheet("Claims", "", columns, lines, notes=[summary(found), *notes])


def _about(arrangement: Arrangement, entry: Entry) -> str:
    question, outcome = arrangement.text(NAME, entry.at[NAME]), entry.at[OUTCOME]
    where = arrangement.where(arrangement.varying, entry.key(arrangement.varying))
    return question + (f": {outcome}" if outcome else "") + (f" ({where})" if where else "")


def _truth(finding: Finding) -> tuple[str, str]:
    """The true value as the claim should have printed it, and as a percentage or mean."""
    row, figure = finding.entry.best, figure_of(finding.printed)
    if (exact := row.fraction) is None:
        forms = {"one in": numbers.one_in, "odds": numbers.against}
        return forms.get(figure.kind, numbers.value_text)(row), numbers.interval_text(row)
    closely = numbers.value_text(row, digits=numbers.MEAN_DIGITS)
    true = (
        None if figure.kind == "ways" and row.total is None else in_printed_form(figure, exact, _total(row))
    )
    return closely if true is None else _as_printed(figure, true, row), closely


def _as_printed(figure: Figure, true: Fraction, row: Row) -> str:
    if figure.places is None:
        return (
            f"{numbers.grouped(row.ways or '0')} ways"
            if figure.kind == "ways"
            else numbers.fraction_text(row)
        )
    number, per = (
        numbers.to_places(true, figure.places),
        numbers.exact_number(figure.per),
    )
    forms = {"percent": f"{number}%", "one in": f"{per} in {number}", "odds": f"{number} to {per}"}
    return forms.get(figure.kind, number)
