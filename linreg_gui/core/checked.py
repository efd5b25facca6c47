"""Changing a struct with its types checked, since a signal or a list of choices hides them."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec

Checked = TypeVar("Checked", bound=msgspec.Struct)


def changed(struct: Checked, changes: Mapping[str, object]) -> Checked:
    """A wrong field or value is a fault of ours, and raises `msgspec.ValidationError`."""
    fields = msgspec.structs.asdict(struct) | dict(changes)
    plain = msgspec.to_builtins(fields, enc_hook=lambda numpy_number: numpy_number.item())
    return msgspec.convert(plain, type(struct))
