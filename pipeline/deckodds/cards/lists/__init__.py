"""Deck lists, as people type them and programs export them."""

from deckodds.cards.deck import MOST_CARDS
from deckodds.cards.lists.entries import DeckList, tally
from deckodds.cards.lists.exports import is_dek, is_ydk, read_dek, read_ydk
from deckodds.cards.lists.sections import place_cards
from deckodds.cards.lists.tables import read_table
from deckodds.cards.lists.typed import read_typed
from deckodds.errors import InputError, Place, Source

# Far more than a line of any list, and short enough that no pattern is slow on it.
_LONGEST_LINE = 1000
_MOST_LINES = 5 * MOST_CARDS


def read_deck_list(text: str, file: str) -> DeckList:
    """The main deck of a list in any of the forms we know, which is told from the text."""
    if is_dek(text):
        return tally(read_dek(text, file), file)
    typed = text.rstrip().split("\n")
    if len(typed) > _MOST_LINES:
        message = f"the list has over {_MOST_LINES:,} lines, and the limit is {MOST_CARDS:,} cards"
        raise InputError(Place(file), f"{message}; use fewer cards and fewer empty lines")
    lines = [Source(line, Place(file, number)) for number, line in enumerate(typed, 1)]
    if is_ydk(lines):
        return tally(read_ydk(lines), file)
    rows = read_table(lines)
    for line in lines if rows is None else ():
        if len(line.text.strip()) > _LONGEST_LINE:
            raise InputError(
                line.place, "this line is too long for a card; write one card a line, as `4 Bolt`"
            )
    entries, title = place_cards(read_typed(lines) if rows is None else rows)
    return tally(entries, file, title)
