"""The jobs that are measured, and the answers that they must give."""

from fractions import Fraction
from math import comb

import deckodds
from benchmarks.measure import Job, Row, check_equal

BRIDGE: Job = {"deal": {"north": 13, "east": 13, "south": 13, "west": 13}}
FOUR_LONG_SUITS: Job = {**BRIDGE, "events": {"all_long": "all(longest(h) >= 7 for h in piles)"}}
GAME_IN_A_MAJOR: Job = {
    **BRIDGE,
    "define": {
        "opener": "balanced(north) and 15 <= hcp(north) <= 17",
        "fit(s)": "count((north | south) & s) >= 8",
    },
    "events": {"game": "opener and hcp(south) >= 10 and (fit(spades) or fit(hearts))"},
}
TRIPS_IN_FORTY: Job = {
    "deck": {"ranks": 10, "suits": 4},
    "deal": {"hand": 13},
    "events": {"trips": "of_a_kind(hand) >= 3"},
}
SEVEN_CARD_POKER: Job = {"deal": {"hand": 7}, "distributions": {"category": "poker(hand)"}}
ALL_IN: Job = {
    "deal": {"hero": "As Ks", "villain": "Qd Qh", "board": 5},
    "events": {
        "win": "poker(hero | board) > poker(villain | board)",
        "tie": "poker(hero | board) == poker(villain | board)",
    },
}
SHOWDOWN: Job = {
    "deal": {"hero": "As Ks", "others": {"piles": 5, "size": 2}, "board": 5},
    "events": {"win": "all(poker(hero | board) > poker(h | board) for h in others)"},
}
OMAHA: Job = {"deal": {"hole": 4, "board": 5}, "distributions": {"category": "omaha(hole, board)"}}

ANSWERS = {
    "all_long": Fraction(323214682303387838, 11313559923142241498125),
    "game": Fraction(350815046573549, 48403249753941915),
    "trips": Fraction(53284507, 75207643),
}


def exact(job: Job) -> Job:
    return {**job, "method": "exact"}


def simulated(job: Job, trials: int) -> Job:
    return {**job, "method": "simulate", "trials": trials}


def land_sweep(lands: str, draws: str, wanted: str, size: int = 60) -> Job:
    return {
        "deck": {"size": size, "cards": {"Forest": {"count": "lands", "tags": ["land"]}}},
        "deal": {"seen": "7 + draws"},
        "sweep": {"lands": lands, "draws": draws, "wanted": wanted},
        "events": {"enough": "count(seen & land) >= wanted"},
    }


def check_land_sweep(rows: list[Row], points: int, size: int = 60) -> None:
    check_equal("points of the land sweep", len(rows), points)
    for row in rows:
        lands, seen, wanted = row["lands"], 7 + row["draws"], row["wanted"]
        ways = sum(comb(lands, held) * comb(size - lands, seen - held) for held in range(wanted, seen + 1))
        check_equal(
            "the land sweep", Fraction(int(row["ways"]), int(row["total"])), Fraction(ways, comb(size, seen))
        )


def load_kernels() -> None:
    """Load the engines, by putting them to work on questions that are not measured."""
    ten_points_each = {**BRIDGE, "events": {"level": "all(hcp(h) == 10 for h in piles)"}}
    other_all_in = {**ALL_IN, "deal": {"hero": "7c 6d", "villain": "2d 2h", "board": 5}}
    for job in ten_points_each, other_all_in, {**OMAHA, "deck": "euchre"}:
        deckodds.run({**job, "method": "both", "trials": 100_000})


def compile_kernels() -> None:
    """Those too that only a large fold needs."""
    load_kernels()
    deckodds.run(exact({**BRIDGE, "events": {"weak": "all(losers(h) >= 9 for h in piles[:3])"}}))
