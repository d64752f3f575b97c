"""The one expected exception."""

from collections.abc import Mapping


class Refusal(Exception):
    """A request that cannot be met, with a sentence for the user.

    The sentence is plain text, except that `backticks` mark something to type. ``choices`` maps a label to a
    corrected line that the user may have meant.
    """

    def __init__(self, sentence: str, choices: Mapping[str, str] | None = None) -> None:
        super().__init__(sentence)
        self.choices = choices or {}
