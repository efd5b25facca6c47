"""Which column to predict, and from which, until the user says."""

from linreg_gui.core.data.dataset import Dataset


def default_target(data: Dataset) -> int:
    return data.last_number_column


def default_input(data: Dataset, target: int) -> int | None:
    others = [index for index in data.numeric if index != target]
    measured = (index for index in others if not data.columns[index].counts_rows)
    return next(measured, others[0]) if others else None
