"""`python -m deckodds`."""

from deckodds.cli.app import main

if __name__ == "__main__":
    main()
