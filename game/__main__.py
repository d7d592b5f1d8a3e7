"""`python -m game` does the same as `atbay`. A built folder starts here too."""

from multiprocessing import freeze_support

from game.cli import main

if __name__ == "__main__":
    freeze_support()  # a built program starts its workers by running itself
    main()
