"""Cards, decks, deck lists and deals."""
