"""Faults that the user can mend. The command prints each as one line."""


class WoeError(Exception):
    """Base of every error that woe raises on purpose."""


class InputError(WoeError):
    """An input is missing, damaged or past a limit."""


class ModelError(WoeError):
    """A model or corpus is missing, damaged or of an unknown format."""


class MissingExtraError(WoeError):
    """A feature needs an optional dependency."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(feature, extra)

    def __str__(self) -> str:
        feature, extra = self.args
        return (
            f'{feature} needs the {extra} extra. In a clone of woe, run: pip install ".[{extra}]"'
        )
