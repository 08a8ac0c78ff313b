"""Nominal work, told as a rough time."""

_UNITS = (("years", 365 * 86400), ("days", 86400), ("hours", 3600), ("minutes", 60), ("seconds", 1))


def in_words(nanoseconds: float) -> str:
    seconds = nanoseconds / 1e9
    if seconds > 1e6 * _UNITS[0][1]:
        return "over a million years"
    for unit, length in _UNITS:
        if seconds >= 2 * length:
            return f"an estimated {float(f'{seconds / length:.2g}'):,.0f} {unit}"
    return "an estimated second" if seconds > 0.5 else "under a second"
