"""Expressions of a few counts must mean what they mean in Python, on every deal of a tiny deck."""

import ast
import math
import pickle
import random
from fractions import Fraction

import pytest

from deckodds.errors import InputError
from language.table import Table, outcome_of

COUNTS = {
    "a": "count(hand & aces)",
    "b": "count(hand[1:] & spades)",
    "c": "count(hand[:2] & kings) - count(hand & hearts)",
}
DECK = {"ranks": ["Q", "K", "A"], "suits": 2}


class _Exact(ast.NodeTransformer):
    def visit_BinOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, ast.Div | ast.Pow):
            node.left = ast.Call(ast.Name("Fraction", ast.Load()), [node.left], [])
        return node


def python_outcome(code, counts):
    try:
        return spelt(eval(code, {"Fraction": Fraction, "comb": math.comb, "perm": math.perm, **counts}))
    except (ZeroDivisionError, StopIteration, IndexError, ValueError, TypeError):
        return "fault"


def spelt(value, outer=None):
    if not isinstance(value, list | tuple):
        return str(value).lower()
    text = (", " if isinstance(value, tuple) else "-").join(spelt(item, type(value)) for item in value)
    return text if value and (outer is None or (outer is tuple and isinstance(value, list))) else f"({text})"


@pytest.fixture(scope="module")
def deals():
    """One deal for each way that the counts can fall, with the counts worked out from the cards."""
    table = Table({"hand": 3}, deck=DECK)
    found = {}
    for deal in table.deals():
        names = [table.deal.deck.cards[card].name for card in deal]
        a, b = "".join(names).count("A"), "".join(names[1:]).count("s")
        found[a, b, "".join(names[:2]).count("K") - "".join(names).count("h")] = deal
    return [(dict(zip("abc", counts, strict=True)), deal) for counts, deal in found.items()]


def check(text, deals):
    code = compile(ast.fix_missing_locations(_Exact().visit(ast.parse(text, mode="eval"))), "", "eval")
    lowered = Table({"hand": 3}, deck=DECK, define=COUNTS).lower(text)
    assert pickle.loads(pickle.dumps(lowered.decode)) == lowered.decode
    for counts, deal in deals:
        assert outcome_of(lowered, deal).partition(":")[0] == python_outcome(code, counts), (text, counts)


@pytest.mark.parametrize(
    "text",
    [
        "a + 2 * b - c / 3",
        "a / b",
        "a / c + b / (a + 1)",
        "(a - 1) // c",
        "(a / 2) % (c / 3)",
        "c % 2, c % -2, 1000 * c * a % 7, -c // 2",
        "abs(c / (a + 1))",
        "2 ** c + c ** 2",
        "comb(a + 2, b), perm(4, a)",
        "comb(c + 1, b)",
        "b > 0 and a / b >= 1",
        "b == 0 or a / b >= 1",
        "0 < b <= a / b",
        "1 / 0 if c > 0 else a",
        "a / b if b != 0 else 1 / c if c < 0 else 7",
        "c in [-1, b], c not in range(-1, 2), a / 2 in range(1, 3), c in range(-2, 3, 2)",
        "[a, b] < [b, 1], [a] <= [b, c], (a, b) == (b, a), [a, b, c] >= [a, b], (a, b) != (1, 1)",
        "[3, 1, 4, 1][c]",
        "[3, 1][c]",
        "[a, b / 2, c][a]",
        "['x', 'y', 'z'][a]",
        "[a, b, c][a:], [1, 2, 3][:c], [1, 2, 3][::-1]",
        "[(a, 'x'), (b, 'y')][b > 0]",
        "'none' if a == 0 else a if b > 0 else (a, c)",
        "('bust' if c < 0 else c) == 'bust'",
        "('bust' if c < 0 else c) + 1",
        "all(t == 'bust' or t > 0 for t in ['bust' if c < 0 else c])",
        "sum(x / 2 for x in [a, b, c] if x != 1)",
        "sum(1 / x for x in [a, b, c] if x > 0)",
        "sum(i * j for i in range(a) for j in range(i, b + 1))",
        "len([x for x in [a, b, c] if x > 0])",
        "any(1 / x > 0 for x in [a + 1, b])",
        "any(1 / x > 0 for x in [c, b])",
        "all(1 / x > 0 for x in [c, b] if a > 0)",
        "next(x for x in [a, b, c] if x > 0)",
        "next((1 / x for x in [c, b] if x >= 0), 'none')",
        "next(1 / (2 - i) for i in range(3) if a <= i)",
        "min(x for x in [a, b, c] if x > 0)",
        "max((x / 2 for x in [a, b, c] if x < 1), default=9)",
        "max(a / (b + 1), c, 1 / 2)",
        "max([a, b], [b, c]), min((x, i) for i, x in enumerate([a, b, c]))",
        "max([c, a, b], key=abs), sorted([c, a, b], key=abs, reverse=True)",
        "sorted([a, b / 2, c]), sorted([a > 0, b > 0], reverse=True)",
        "sorted(x for x in [a, b, c] if x != 0)",
        "sorted([(x, a) for x in [a, b, c] if x != 1], reverse=True)",
        "sorted([x for x in [a, b, c] if x > 0], reverse=True)[0]",
        "[x for x in [a, b, c] if x != 1]",
        "[x for x in [a, b, c] if x > 0][-1]",
        "[x for x in [a, b, c] if x > 0] == [1, 1]",
        "[i * x for i, x in enumerate([x for x in [a, b, c] if x != 1], 1)]",
        "[x + y for x, y in zip((x for x in [a, b, c] if x > 0), range(10, 12))]",
        "sum(x for x in ([a] if b > 0 else [c, c]))",
        "[a] + [x for x in [b, c] if x > 0] + [0] * 2",
    ],
)
def test_expression_means_what_it_means_in_python(text, deals):
    check(text, deals)


def random_number(rng, depth, names):
    if depth == 0:
        return rng.choice([*names, *names, "0", "1", "2", "-3"])
    x, y = (random_number(rng, rng.randrange(depth), names) for _ in range(2))
    test, row = random_condition(rng, depth - 1, names), random_list(rng, depth - 1, names)
    return rng.choice(
        [
            *(f"({x} {sign} {y})" for sign in ("+", "-", "*", "/", "//", "%")),
            *(f"{name}({row})" for name in ("sum", "min", "max", "len")),
            f"({x} if {test} else {y})",
            f"({test} + 0)",
            f"abs({x})",
            f"next((v for v in {row}), {x})",
            f"({row} + [0])[{rng.choice('abc')}]",
        ]
    )


def random_condition(rng, depth, names):
    x, y = (random_number(rng, rng.randint(0, depth), names) for _ in range(2))
    sign = rng.choice(["<", "<=", "==", "!=", ">=", ">"])
    if depth == 0:
        return f"({x} {sign} {y})"
    p, q = (random_condition(rng, depth - 1, names) for _ in range(2))
    row, other = (random_list(rng, depth - 1, names) for _ in range(2))
    inner = random_condition(rng, depth - 1, [*names, "v"])
    choices = [f"({x} {sign} {y} <= 1)", f"({p} and {q})", f"({p} or not {q})", f"({row} {sign} {other})"]
    return rng.choice(
        [*choices, f"({x} in {row})", f"any({inner} for v in {row})", f"all({inner} for v in {row})"]
    )


def random_list(rng, depth, names):
    plain = (
        "["
        + ", ".join(random_number(rng, rng.randint(0, depth), names) for _ in range(rng.randint(1, 3)))
        + "]"
    )
    if depth == 0:
        return plain
    item, test = random_number(rng, depth - 1, [*names, "v"]), random_condition(rng, depth - 1, [*names, "v"])
    row = f"[{item} for v in {plain} if {test}]"
    return rng.choice([plain, row, f"sorted({row}, reverse=True)", f"{row}[:{rng.choice('abc')}]"])


@pytest.mark.parametrize("seed", range(8))
def test_random_expressions_mean_what_they_mean_in_python(seed, deals):
    rng = random.Random(seed)
    for _ in range(10):
        for make in random_number, random_condition, random_list:
            text = make(rng, 3, list("abc"))
            try:
                check(text, deals)
            except InputError as error:
                # An index that no deal can meet is refused outright.
                assert "has no position" in error.message, text
