"""Lets `python -m woe` stand for `woe`."""

from woe.cli import main

if __name__ == "__main__":
    main(prog_name="woe")
