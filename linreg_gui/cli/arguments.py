"""The grammar of the command line."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from linreg_gui.core.descent.rules import RULES
from linreg_gui.core.errors import InputError
from linreg_gui.core.model.experiment import SCALINGS
from linreg_gui.files.tables.reading import SEPARATORS

PICTURE_SUFFIXES = (".png", ".svg", ".pdf", ".mp4", ".gif")
OUTPUT_SUFFIXES = (*PICTURE_SUFFIXES, ".csv", ".py", ".linreg")
_COMMANDS = {
    "window": "Open the window, on a table or a saved .linreg file if one is given.",
    "fit": "Fit by gradient descent and by the normal equation, and print both answers.",
    "export": "Write a figure, an animation, numbers, a script or a .linreg file.",
}
_MAY_START_WITH_MINUS = ("--alpha", "--start", "--tolerance", "--feature", "--target")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See “{self.prog} --help”.")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version  # slow to import

        print("linreg-gui", version("linreg-gui"))
        parser.exit()


def parse(words: Sequence[str]) -> argparse.Namespace:
    """Model and reading options that were not given are absent from the result."""
    named = bool(words) and words[0] in ("fit", "export")
    command = words[0] if named else "window"
    parser = _Parser(
        prog=f"linreg-gui {command}" if named else "linreg-gui",
        usage="%(prog)s " + ("FILE" if named else "[FILE]") + " [OPTIONS]",
        description=_COMMANDS[command],
        epilog=None if named else "Without a window: linreg-gui fit …, linreg-gui export …",
        allow_abbrev=False,
    )
    parser.set_defaults(command=command)
    parser.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        nargs=None if named else "?",
        help="CSV, text, xlsx, xls, ods or .linreg",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    if command == "fit":
        parser.add_argument("--json", action="store_true", help="print JSON")
    if command == "export":
        _add_export_options(parser)
    _add_model_options(parser)
    _add_reading_options(parser)
    return parser.parse_args(_with_values_attached(words[named:]))


def _add_model_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("model", argument_default=argparse.SUPPRESS).add_argument
    add("--target", metavar="COLUMN", help="what to predict (the last numeric column)")
    add(
        "--feature",
        dest="features",
        action="append",
        metavar="EXPRESSION",
        help="such as size, size^2 or length*width; repeatable (the first numeric column)",
    )
    add("--no-intercept", dest="intercept", action="store_false", help="fit without θ0")
    add("--scaling", choices=SCALINGS, help="of the features (std)")
    add("--alpha", type=_alpha, metavar="NUMBER|auto", help="the learning rate (auto)")
    add("--start", type=_start, metavar="θ0,θ1,…", help="in the data’s units (zeros)")
    add("--iterations", type=_whole, metavar="LIMIT", help="the most steps (100000 for batch)")
    add("--tolerance", type=_number, metavar="NUMBER", help="0 never stops early (1e-20)")
    add("--update", choices=RULES, metavar="RULE", help=f"{', '.join(RULES)} (batch)")
    add("--batch-size", type=_whole, metavar="ROWS", help="of a mini-batch (8)")
    add("--seed", type=_whole, help="of the shuffle for stochastic rules (0)")


def _add_reading_options(parser: argparse.ArgumentParser) -> None:
    title = "reading a table (worked out from the file unless given)"
    add = parser.add_argument_group(title, argument_default=argparse.SUPPRESS).add_argument
    add("--separator", type=_separator, help=f"one character, or {', '.join(SEPARATORS)}")
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark: . or ,")
    add("--header-row", type=_whole, metavar="LINE", help="of the column names; 0 for none")
    add("--encoding", help="such as utf-8, cp1252 or gb18030")
    add("--sheet", metavar="NAME", help="of a workbook")
    add("--date-order", choices=("dmy", "mdy"), help="for dates such as 03/04/2020")


def _add_export_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("export").add_argument
    add(
        "-o", "--output", metavar="OUT", type=_output, required=True, help=" ".join(OUTPUT_SUFFIXES)
    )
    add("--view", choices=("all", "fit", "surface", "contour", "history"), default="all")
    add("--size", type=_size, metavar="WxH", help="in pixels, such as 1920x1080")
    add("--theme", choices=("light", "dark", "transparent"), default="light")
    add("--seconds", type=_number, default=10.0, help="the length of an animation (10)")
    add("--orbit", action="store_true", help="turn the surface slowly in an animation")
    add("--numbers", choices=("steps", "points", "predictions"), default="steps", help="for .csv")
    add("--scene", type=_whole, metavar="N", help="of a .linreg file, counting from 1")


def _with_values_attached(words: Sequence[str]) -> list[str]:
    """argparse would take the value in `--start -1,2` for an option."""
    joined: list[str] = []
    for word in words:
        if joined and joined[-1] in _MAY_START_WITH_MINUS and not word.startswith("--"):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _number(text: str) -> float:
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        raise argparse.ArgumentTypeError(f"“{text}” is not a number") from None


def _whole(text: str) -> int:
    value = _number(text)
    if not value.is_integer() or abs(value) > 1e15:
        raise argparse.ArgumentTypeError(f"“{text}” is not a whole number of a usable size")
    return int(value)


def _alpha(text: str) -> float | None:
    return None if text.lower() == "auto" else _number(text)


def _start(text: str) -> tuple[float, ...]:
    return tuple(map(_number, text.split(",")))


def _separator(text: str) -> str:
    separator = "\t" if text == r"\t" else SEPARATORS.get(text.lower(), text)
    if len(separator) != 1:
        raise argparse.ArgumentTypeError(f"give one character, or {', '.join(SEPARATORS)}")
    return separator


def _size(text: str) -> tuple[int, int]:
    size = re.fullmatch(r"([0-9]{1,9})[xX×]([0-9]{1,9})", text)
    if not size:
        raise argparse.ArgumentTypeError(f"“{text}” is not a size such as 1920x1080")
    return int(size[1]), int(size[2])


def _output(text: str) -> Path:
    if Path(text).suffix.lower() not in OUTPUT_SUFFIXES:
        raise argparse.ArgumentTypeError(f"“{text}” must end in one of {' '.join(OUTPUT_SUFFIXES)}")
    return Path(text)
