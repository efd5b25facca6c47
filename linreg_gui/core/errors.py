"""The two ways in which work ends early without being a fault of ours."""

from collections.abc import Callable


class InputError(Exception):
    """Something the user gave cannot be used. The message is one plain statement for them."""


class Cancelled(Exception):
    """The user no longer wants the result."""


Progress = Callable[[float], None]
"""Long work calls this with the fraction done. It raises `Cancelled` to stop that work."""


def ignore_progress(fraction: float) -> None:
    """The `Progress` of work that nobody watches."""


def part_of(progress: Progress, index: int, count: int) -> Progress:
    """The `Progress` of one among `count` equal parts of the work."""
    return lambda fraction: progress((index + fraction) / count)
