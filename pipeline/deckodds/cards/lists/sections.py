"""Which part of a list each card is in: the main deck, or one that is left out."""

import re
from dataclasses import replace
from itertools import groupby

from deckodds.cards.lists.entries import MAIN, Entry, Heading, Line, Unread, is_group, part_named
from deckodds.cards.wording import folded, quoted
from deckodds.errors import InputError

_LAST_BLOCK = "after the last blank line"
_ABOVE_THE_DECK = ("commander", "companion")
_MOST_COMMANDERS = 4
_USUAL_SIZES = (40, 60, 99, 100)
_TITLE_WORDS = re.compile(r"\b(?:about|deck|list|exported|export|report|name|format|by|20[0-9]{2})\b|: \D")
_NUMBERED_TITLE = re.compile(r"(?:199[0-9]|20(?!00)[0-9]{2}) |(?:40|60|99|100) cards? [^0-9]{3}", re.I)
_MISCOUNTED = re.compile(r"[-+x]?[0-9]{1,3}(?:[.,][0-9]+)?(?:x? |[A-Z][a-z])")


def place_cards(lines: list[Line]) -> tuple[list[Entry], str | None]:
    """Every entry with its part, and the title above them if there is one."""
    start = next((number for number, line in enumerate(lines) if isinstance(line, Entry)), len(lines))
    if unread := next((line for line in lines[start:] if isinstance(line, Unread)), None):
        raise _no_count(unread)
    _check_first_is_no_title(lines[start:])
    top: list[Line] = [line for line in lines[:start] if not isinstance(line, Unread)]
    entries = _by_headings([*top, *lines[start:]]) if _has_headings(lines) else _by_blocks(lines[start:])
    return entries, _title(lines[:start], entries)


def _no_count(line: Unread) -> InputError:
    advice = f"write `1 {quoted(line.text)[1:]} for a card, or put `//` before a title or a remark"
    return InputError(line.place, f"{quoted(line.text)} has no count, as other lines do; {advice}")


def _check_first_is_no_title(lines: list[Line]) -> None:
    """`2024 Burn` and `60 Card Burn` begin with a number, and are titles all the same."""
    first = lines[0] if lines else None
    if isinstance(first, Entry) and _NUMBERED_TITLE.match(text := f"{first.count} {first.name}"):
        message = f"{quoted(text)} could be a title or {first.count} cards"
        raise InputError(first.place, f"{message}; put `//` before a title, or move the cards down the list")


def _title(top: list[Line], entries: list[Entry]) -> str | None:
    """The title among the lines above the cards, none of which may be a card that lacks its count."""
    unread = [(number, line) for number, line in enumerate(top) if isinstance(line, Unread)]
    if not unread:
        return None
    end, last = unread[-1]
    is_apart = any(not (isinstance(line, Heading) and line.remark) for line in top[end + 1 :])
    is_whole = sum(entry.count for entry in entries if entry.part == MAIN) in _USUAL_SIZES
    is_in_a_part = any(isinstance(line, Heading) and _is_known(line) for line in top[:end])
    for number, line in unread:
        may_be_bare = number == unread[0][0] and (is_apart or is_whole or line is not last)
        is_title = may_be_bare or _TITLE_WORDS.search(folded(line.text))
        if is_in_a_part or not is_title or _MISCOUNTED.match(line.text):
            raise _no_count(line)
    return last.text if folded(unread[0][1].text) == "about" else unread[0][1].text


def _is_known(heading: Heading) -> bool:
    return bool(part_named(heading.text)) or is_group(heading.text)


def _has_headings(lines: list[Line]) -> bool:
    """Whether the list says what its blocks are, in headings, in marks, or in a remark on top of each."""
    blocks = [block for block in _blocks(lines) if any(isinstance(line, Entry) for line in block)]
    if len(blocks) > 1 and all(isinstance(block[0], Heading) for block in blocks):
        return True
    start = next((number for number, line in enumerate(lines) if isinstance(line, Entry)), 0)
    return any(
        (isinstance(line, Entry) and line.part == "sideboard")
        or (isinstance(line, Heading) and not line.remark and (number > start or _is_known(line)))
        for number, line in enumerate(lines)
    )


def _blocks(lines: list[Line]) -> list[list[Line]]:
    return [list(block) for is_blank, block in groupby(lines, lambda line: line is None) if not is_blank]


def _by_blocks(lines: list[Line]) -> list[Entry]:
    blocks = [cards for block in _blocks(lines) if (cards := [c for c in block if isinstance(c, Entry)])]
    if len(blocks) > 4 and all(len(block) == 1 for block in blocks):
        message = "every card has a blank line before it, so a sideboard cannot be told from the deck"
        raise InputError(blocks[-1][0].place, f"{message}; remove them, or write `Deck` at the top")
    last = len(blocks) - 1 or None
    return [
        replace(entry, part=entry.part or (_LAST_BLOCK if number == last else MAIN))
        for number, block in enumerate(blocks)
        for entry in block
    ]


def _by_headings(lines: list[Line]) -> list[Entry]:
    groups = [
        line for line in lines if isinstance(line, Heading) and not line.remark and not part_named(line.text)
    ]
    reader = _Parts(is_grouped=len(groups) > 1)
    for line in lines:
        if isinstance(line, Entry):
            reader.add(line)
        elif isinstance(line, Heading) and not line.remark:
            reader.begin(line)
        else:
            reader.pause()
    return reader.entries


class _Parts:
    """Follows the headings down a list. In one that `is_grouped`, any word may head a group of the deck."""

    def __init__(self, *, is_grouped: bool) -> None:
        self.entries: list[Entry] = []
        self._is_grouped = is_grouped
        self._part = MAIN
        self._has_main = self._in_group = False
        # The cards directly under the part's heading, in no group.
        self._own_cards = 0

    def add(self, entry: Entry) -> None:
        self.entries.append(replace(entry, part=entry.part or self._part))
        self._has_main |= self.entries[-1].part == MAIN
        self._own_cards += 0 if self._in_group else entry.count
        if self._part in _ABOVE_THE_DECK and self._own_cards > _MOST_COMMANDERS:
            message = f"{quoted(entry.name)} would be a {self._part}, which seems too many"
            raise InputError(entry.place, f"{message}; write `Deck` on the line where the deck begins")

    def begin(self, heading: Heading) -> None:
        if part := part_named(heading.text):
            self._part, self._own_cards, self._in_group = part, 0, False
            return
        is_aside = self._part not in (MAIN, *_ABOVE_THE_DECK)
        is_strange = self.entries and not is_group(heading.text) and (is_aside or not self._is_grouped)
        if is_strange or (is_aside and self._own_cards and self._has_main):
            message = f"cannot tell whether the cards under {quoted(heading.text)} are in the deck"
            raise InputError(heading.place, f"{message}; write `Deck` or `Sideboard` in its place")
        # A group after a part's own cards is that part's neighbour, and before any a division of it.
        self._part, self._in_group = MAIN if self._own_cards else self._part, True

    def pause(self) -> None:
        """After a commander at the top, a blank line or a remark begins the deck."""
        if self._part in _ABOVE_THE_DECK and self._own_cards and not self._has_main:
            self._part = MAIN
