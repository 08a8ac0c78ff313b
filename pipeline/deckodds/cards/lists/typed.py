"""Lists of one card a line: `4 Bolt`, `4x Bolt`, `Bolt x4`, and the exports that add a printing to that."""

import re
from collections.abc import Sequence
from dataclasses import replace

from deckodds.cards.lists.entries import Entry, Heading, Line, Unread, is_group, part_named
from deckodds.cards.wording import folded, quoted
from deckodds.errors import InputError, Place, Source

_COMMENT = re.compile(r"(?://+|#+)(.*)")
_RULE = re.compile(r"[-=_*~,; ]*")
_BANNER = re.compile(
    r"\*{3}.*\*{3}|(?:total(?: cards)?|cards) ?[-:=]? ?[0-9]+(?: cards)?|[0-9]+ cards total", re.I
)
_SIDEBOARD_MARK = re.compile(r"sb: ?", re.I)
_COUNT_FIRST = re.compile(r"(?:[-*•] )?(?P<count>[0-9]{1,9})(?: ?[x×*] |× ?| - |: | |x(?=[A-Z]))(?P<name>.+)")
_COUNT_MARKED = re.compile(r"(?:[-*•] )?(?P<count>[0-9]{1,9}) ?[xX×] (?P<name>.+)")
_COUNT_LAST = re.compile(r"(?:[-*•] )?(?P<name>.+?),? \(?[xX×] ?(?P<count>[0-9]{1,9})\)?")
_HEADING = re.compile(r"(?P<name>[^0-9]+?):?(?: ?[(\[][0-9]+(?: cards?)?[)\]]|(?: ?[-:] ?| )[0-9]+)?:?", re.I)

# What exports put after a name: foil marks, categories, labels, tags, and the set and number of a printing.
_MARK = re.compile(r" (?:\*[A-Za-z]+\*|\[[^\[\]]*\]|\^[^^]*\^|<[^<>]*>|# ?[^\s0-9].*|\((?:F|foil)\))$", re.I)
_PRINTING = re.compile(
    r" \((?:[A-Za-z0-9_]{2,6}\) [\w★†*-]*[0-9][\w★†*-]*|[A-Z0-9]{2,5}\)|[a-z]*[0-9][a-z0-9]*\))$"
)
_SET_FIRST = re.compile(r"\[[A-Za-z0-9:#]{0,12}\] ")
_POKEMON_SET = r"(?<=Energy)(?: Energy)?| (?!Energy)[A-Z][A-Z0-9]{1,5}(?:-[A-Z]{1,4})?"
_POKEMON_PRINTING = re.compile(rf"(?:{_POKEMON_SET}) [A-Z]{{0,4}}[0-9]{{1,3}}[a-z]?(?: PH)?$", re.I)
_POKEMON_HEADING = re.compile("pok[eé]mon|trainers?(?: cards)?|energy")


def read_typed(sources: Sequence[Source]) -> list[Line]:
    """What each line is."""
    lines = [line for source in sources for line in _read_line(" ".join(source.text.split()), source.place)]
    if not any(isinstance(line, Entry) for line in lines):
        return _one_of_each(lines)
    lines = _with_counted_headings(lines)
    return [_without_pokemon_printing(line) for line in lines] if _is_pokemon(lines) else lines


def _read_line(text: str, place: Place) -> list[Line]:
    if len(text) > 1 and text[0] == text[-1] == '"' and '"' not in text[1:-1]:
        text = text[1:-1].strip()
    if _RULE.fullmatch(text):
        return [None]
    if comment := _COMMENT.fullmatch(text):
        name = _heading_name(comment[1])
        return [Heading(name, place, remark=not part_named(name) and not is_group(name))]
    if _BANNER.fullmatch(text):
        return []
    return [_read_card(text.rstrip(",; "), place) or read_heading(text, place)]


def _heading_name(text: str) -> str:
    text = text.strip("-=*_~[]!,; ")
    match = _HEADING.fullmatch(text) or re.fullmatch(r"[0-9]+ (?P<name>.+)", text)
    return match["name"] if match else text


def read_heading(text: str, place: Place) -> Heading | Unread:
    """A line with no count: a heading if we know its word, or it ends like `Ramp:` or `Ramp (10)`."""
    name = _heading_name(text)
    is_marked = re.search(r"(?::|\([0-9]+(?: cards)?\))$", text)
    return Heading(name, place) if part_named(name) or is_group(name) or is_marked else Unread(text, place)


def _read_card(text: str, place: Place) -> Entry | None:
    is_side = _SIDEBOARD_MARK.match(text)
    text = text[is_side.end() :] if is_side else text
    last = _COUNT_LAST.fullmatch(text)
    first = _COUNT_MARKED.fullmatch(text) or _COUNT_FIRST.fullmatch(text)
    if first and last:
        message = (
            f"{quoted(text)} has a count at each end; write it like `{last['count']}x {last['name'][:60]}`"
        )
        raise InputError(place, f"{message}, or with the other count alone")
    card = first or last
    if not card:
        return None
    if another := re.search(r"[,;] ?[0-9]{1,2}[xX]? \w", card["name"]):
        message = f"{quoted(card['name'][another.start() + 1 :])} looks like another card"
        raise InputError(place, f"{message}; write one card a line")
    name, part = _bare_name(card["name"])
    return Entry(name, int(card["count"]), place, "sideboard" if is_side else part)


def _bare_name(text: str) -> tuple[str, str | None]:
    """A card's name without what an export adds to it, and the part of the list that this puts it in."""
    part = None
    while mark := _MARK.search(text) or _PRINTING.search(text):
        text = text[: mark.start()]
        part = part or _marked_part(mark[0].strip())
    if printing := _SET_FIRST.match(text):
        text = text[printing.end() :]
    is_quoted = len(text) > 2 and text[0] in '"“' and text[-1] in '"”'
    return text[1:-1] if is_quoted else text, part


def _marked_part(mark: str) -> str | None:
    """`*CMDR*`, `[Commander{top}]`, `[Ideas{noDeck}]` and `#!Commander` take a card out of the main deck."""
    if mark[0] not in "*[" and not mark.startswith("#!"):
        return None
    part = part_named(re.split(r"[{,]", mark.strip("*[]#!"))[0])
    if "{nodeck}" in mark.lower().partition(",")[0]:
        return part or "maybeboard"
    # A category called Tokens or Planes may well hold cards of the main deck.
    return part if part in ("sideboard", "maybeboard", "commander", "companion") else None


def _one_of_each(lines: list[Line]) -> list[Line]:
    """A list with no counts at all, as for a cube, has one card a line."""
    names = [line for line in lines if isinstance(line, Unread)]
    numbered = [line for line in names if re.search(r"[0-9]", _bare_name(line.text)[0])]
    if 2 * len(numbered) > len(names):
        message = f"cannot tell the count from the name in {quoted(numbered[0].text)}"
        raise InputError(
            numbered[0].place, f"{message}; write `4 Bolt` or `Bolt x4`, or CSV headed `Count,Name`"
        )
    has_title = len(names) > 1 and lines[:2] == [names[0], None]
    return [
        _one(line) if isinstance(line, Unread) and number >= has_title else line
        for number, line in enumerate(lines)
    ]


def _one(line: Unread) -> Entry:
    name, part = _bare_name(line.text)
    return Entry(name, 1, line.place, part)


def _with_counted_headings(lines: list[Line]) -> list[Line]:
    """`20 Lands` is a heading above lines that add up to 20, and otherwise twenty cards called Lands."""
    found: list[Line] = []
    below: list[int] = []
    for line in reversed(lines):
        if isinstance(line, Entry) and _is_total(line, below):
            line = Heading(line.name, line.place)
        if isinstance(line, Entry):
            below.append(line.count)
        else:
            below = []
        found.append(line)
    return found[::-1]


def _is_total(line: Entry, below: list[int]) -> bool:
    part = part_named(line.name)
    if part and re.search("board|deck", folded(line.name)):
        return True
    if folded(line.name) == "cards":
        message = f"`{line.count} {line.name}` could be a total or more cards"
        raise InputError(line.place, f"{message}; remove the line, or give the cards another name")
    if not (part or is_group(line.name)) or not 0 < len(below) <= line.count or sum(below) != line.count:
        return False
    if len(below) == 1:
        message = f"`{line.count} {line.name}` could be a heading for the next line, or {line.count} cards"
        raise InputError(line.place, f"{message}; put `//` before a heading, or a blank line after cards")
    return True


def _is_pokemon(lines: list[Line]) -> bool:
    if any(isinstance(line, Heading) and _POKEMON_HEADING.fullmatch(folded(line.text)) for line in lines):
        return True
    names = [line.name for line in lines if isinstance(line, Entry)]
    printings = [found[0] for name in names if (found := _POKEMON_PRINTING.search(name))]
    return 2 * sum(printing.isupper() for printing in printings) > len(names)


def _without_pokemon_printing(line: Line) -> Line:
    return replace(line, name=_POKEMON_PRINTING.sub("", line.name)) if isinstance(line, Entry) else line
