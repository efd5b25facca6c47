"""The versions of the workspace that undo and redo move through."""

from dataclasses import dataclass

from linreg_gui.app.workspace import Workspace

MAX_UNDO_STEPS = 500
_MAX_UNDO_VALUES = 50_000_000


@dataclass(frozen=True)
class UndoHistory:
    present: Workspace
    past: tuple[Workspace, ...] = ()
    future: tuple[Workspace, ...] = ()

    def then(self, work: Workspace) -> "UndoHistory":
        return UndoHistory(work, _affordable((*self.past, self.present)[-MAX_UNDO_STEPS:], work))

    def undone(self) -> "UndoHistory":
        return UndoHistory(self.past[-1], self.past[:-1], (self.present, *self.future))

    def redone(self) -> "UndoHistory":
        return UndoHistory(self.future[0], (*self.past, self.present), self.future[1:])


def _affordable(past: tuple[Workspace, ...], present: Workspace) -> tuple[Workspace, ...]:
    """Without the oldest steps, if they alone keep very large tables or edits in memory."""
    seen, values = {id(present.data.columns)}, 0
    for count, work in enumerate(reversed(past)):
        data = work.data
        parts = {
            id(data.columns): data.original_size * len(data.columns),
            id(data.edited_values): data.edited_values.size,
            id(data.deleted): len(data.deleted),
            id(data.excluded): len(data.excluded),
        }
        values += sum(size for key, size in parts.items() if key not in seen)
        seen.update(parts)
        if values > _MAX_UNDO_VALUES and count:
            return past[-count:]
    return past
