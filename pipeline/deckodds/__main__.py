from deckodds.cli import main

main()
