"""Sizes past which input is refused at once, to protect time and memory."""

from linreg_gui.core.errors import InputError
from linreg_gui.core.messages import _

MAX_ROWS = 10_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 100_000_000  # rows × columns: 800 MB of numbers
MAX_FEATURES = 200
MAX_LEVELS = 200
MAX_FOLDS = 100
MAX_CHECKED_STEPS = 200_000
MAX_CHECKED_CHARACTERS = 20_000_000
MAX_COPIED_CELLS = 1_000_000
MAX_STEPS = 2_000_000
MAX_RUN_VALUES = 120_000_000  # steps × parameters: 960 MB of θ
MAX_BATCH_SIZE = 10_000
MAX_EXPRESSION_LENGTH = 500
MAX_PINS = 8
MAX_LEGS = 30
MAX_MARKS = 500  # in one scene
MAX_STROKE_POINTS = 2_000
MAX_LABEL_CHARACTERS = 200
MAX_FORMULA_CHARACTERS = 600
MAX_SHOWN_CHARACTERS = 2_000  # of a title, a caption or an answer
MAX_EXPORTED_SCENES = 500
MAX_SAVED_BYTES = 2_000_000_000

# J squares the values and λ squares them again in θ's units, so doubles need this much room.
LARGEST_VALUE = 1e100
SMALLEST_VALUE = 1e-100


def require_at_most(count: int, limit: int, what: str) -> None:
    """`what` is a whole label, already translated."""
    if count > limit:
        raise InputError(
            _(
                "{what}: {count} is more than the limit of {limit}.",
                what=what,
                count=f"{count:,}",
                limit=f"{limit:,}",
            )
        )


def require_table_size(rows: int, columns: int) -> None:
    require_at_most(rows, MAX_ROWS, _("Rows"))
    require_at_most(columns, MAX_COLUMNS, _("Columns"))
    require_at_most(rows * columns, MAX_CELLS, _("Cells (rows × columns)"))
