"""Each engine, forced on a question whether or not the planner would choose it."""

import sys
from collections import Counter
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from math import prod
from unittest.mock import patch

from deckodds.engines.enumerate import chunks
from deckodds.engines.fold import borders, frontier, moves, step
from deckodds.engines.fold.parts import Report, advance_part, sort_part
from deckodds.engines.fold.route import Study, routes
from deckodds.engines.fold.solve import Fold, race
from deckodds.engines.listing import count_by_listing

UNLIMITED = float("inf")
MOST_FOLD_WORK, MOST_ENUMERATION_WORK = 5e7, 3e8
NUMPY = {(frontier, "LOAD_FROM"): sys.maxsize, (frontier, "USE_FROM"): sys.maxsize}
COMPILED = {(frontier, "LOAD_FROM"): 1, (frontier, "USE_FROM"): 1}
SMALL_STEPS = {(moves, "STEP_COST"): 0, (step, "SYMMETRY_FROM"): 0}
SMALL_BUCKETS = {(borders, name): 1 for name in ("BUCKET_STATES", "RUN_STATES", "LEAST_SAMPLED_PER_BUCKET")}
SYMMETRY = {(step, "SYMMETRY_FROM"): 0, (chunks, "SYMMETRY_FROM"): 0}


@contextmanager
def tuned(*settings):
    with ExitStack() as stack:
        for setting in settings:
            for (module, name), value in setting.items():
                stack.enter_context(patch.object(module, name, value))
        yield


def shuffled(route, rng):
    """The same lines in another order, each shuffle's still together."""
    lines = sorted(route.lines, key=lambda line: (line.shuffle, rng.random()))
    return replace(route, name=f"{route.name}, shuffled", lines=tuple(lines))


def folded(route, *settings):
    """None if the route is too long, as a shuffled one may be."""
    with tuned(*settings):
        fold = race([route], MOST_FOLD_WORK, UNLIMITED)
    return fold and fold.counts()


def folded_in_parts(route, rng):
    fold, first = Fold.start(route)
    parts, reports = [[first.rows]], [Report.of(first, {})]
    with tuned(SMALL_STEPS, SMALL_BUCKETS):
        while fold.states:
            if fold.work > MOST_FOLD_WORK:
                return None
            # At times the sample is too small to stand for the states, or even empty.
            next_step, sample = fold.next_step(), Report.joined(reports, rng.choice([1, 10, 4096])).sample
            drawn = borders.draw_borders(fold, next_step, sample, rng.randint(1, 3))
            shares = zip(*[sort_part(part, drawn) for part in parts], strict=True)
            runs = drawn.runs // drawn.parts
            advanced = [advance_part(next_step, own, runs, fold.residues, UNLIMITED) for own in shares]
            parts, reports = zip(*advanced, strict=True)
            report = Report.joined(reports, 0)
            fold.record(next_step, report.summary, report.found)
    return fold.counts()


def enumerated(problem, *settings):
    total = Counter()
    with tuned(*settings):
        for chunk in chunks.Enumeration(problem).chunks():
            total.update(chunk.count())
    return dict(total)


def by_folds(forms, rng):
    # A problem with no piles is a constant, which the planner always gives to the listing.
    if forms.counted.has_hands or not forms.counted.piles:
        return
    found = routes(Study(forms.counted))
    for route in found:
        yield f"{route.name}, in NumPy", folded(route, NUMPY)
        yield f"{route.name}, compiled, in small steps", folded(route, COMPILED, SMALL_STEPS)
    for route in (shuffled(found[0], rng), shuffled(found[-1], rng)):
        yield route.name, folded(route, rng.choice([NUMPY, COMPILED]), rng.choice([SYMMETRY, SMALL_STEPS]))
    yield "in parts", folded_in_parts(rng.choice(found), rng)


def by_enumerations(forms, rng):
    problem = forms.with_hands
    whole = chunks.Enumeration(problem)
    if whole.most_work > MOST_ENUMERATION_WORK:
        return
    yield "whole", enumerated(problem)
    yield "with symmetry", enumerated(problem, SYMMETRY)
    small = {
        (chunks, "CHUNK_WORK"): whole.work / 20 + 1,
        (chunks, "MOST_PREFIXES"): rng.choice([1, 30, 10**6]),
    }
    yield "in small chunks", enumerated(problem, SYMMETRY, small)


def _tables(problem):
    """At most this many tables of counts."""
    dealt = sorted(problem.piles)[: None if problem.replace else -1]
    return prod(
        prod(1 + min(size, size if problem.replace else n) for n in problem.classes) for size in dealt
    )


def by_listing(forms, _):
    problem = forms.counted
    if not problem.has_hands and len(problem.shuffles) <= 1 and _tables(problem) <= 20_000:
        yield "listing", count_by_listing(problem)


EXACT = [by_folds, by_enumerations, by_listing]
