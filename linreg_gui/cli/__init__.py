"""The `linreg-gui` command."""

import os
from collections.abc import Sequence

from linreg_gui.cli.importing import quick_imports


def main(words: Sequence[str] | None = None) -> int:
    # Our matrices are narrow, and threads of BLAS only wait for each other. NumPy reads this once.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with quick_imports():
        from linreg_gui.cli import subcommands

    return subcommands.main(words)
