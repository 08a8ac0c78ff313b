"""The task that takes one question at one point as far toward its exact answer as one task can."""

from typing import NamedTuple

from deckodds.circuit.problem import Forms
from deckodds.engines.choice import Choice, choose
from deckodds.engines.fold.route import class_labels
from deckodds.engines.listing import is_tiny
from deckodds.results.answers import Exact
from deckodds.runner.formula import Formula, formula_of
from deckodds.runner.points import at_point, lowering_at
from deckodds.runner.recent import Recent
from deckodds.spec.job import Job, Point

# Questions often share a problem: their condition.
_choices: Recent[Choice] = Recent(64)


class Item(NamedTuple):
    point: Point
    question: int
    number: int  # of the point


class Unfinished(NamedTuple):
    """A choice for each part. Under `auto` they end at the first that is too large."""

    formula: Formula
    choices: list[Choice]

    @property
    def suits_auto(self) -> bool:
        return all(choice.suits_auto for choice in self.choices)


def study(run: tuple[Job, str], item: Item) -> Exact | Unfinished:
    """`run` is the job and a name for this run of it, so that no run leans on the work of another."""
    job, run_name = run
    with at_point(job, item.point):
        # A circuit of its own keeps a question's gates, and so its plan, from depending on its neighbours.
        formula = formula_of(lowering_at(job, item.point), job.questions[item.question])
        choices: list[Choice] = []
        for forms in formula.parts:
            choices.append(_choose_once(run_name, forms))
            formula.check(choices[0].counts or {})
            if job.method == "auto" and not choices[-1].suits_auto:
                break
        counts = [choice.counts for choice in choices if choice.counts is not None]
        return formula.answer(counts) if len(counts) == len(formula.parts) else Unfinished(formula, choices)


def _choose_once(run_name: str, forms: Forms) -> Choice:
    if is_tiny(forms.counted):
        return choose(forms)
    # How a problem is best solved depends on its cards' ranks and suits, which its digest leaves out.
    key = run_name, forms.with_hands.digest, str(class_labels(forms.counted))
    return _choices.get(key, lambda: choose(forms))
