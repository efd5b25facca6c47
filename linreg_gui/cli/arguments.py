"""The grammar of the command line."""

import argparse
import re
import sys
from argparse import ArgumentTypeError
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from linreg_gui.cli.console import say
from linreg_gui.core.data.entry import narrowed, typed_number
from linreg_gui.core.descent.rules import RULES
from linreg_gui.core.errors import InputError
from linreg_gui.core.judging.scores import SWEEP_TITLES
from linreg_gui.core.messages import N_, _
from linreg_gui.core.model.experiment import SCALINGS
from linreg_gui.core.model.split import Folds
from linreg_gui.files.languages import ENGLISH, languages
from linreg_gui.files.tables.reading import DATE_ORDERS, SEPARATORS

PICTURE_SUFFIXES = (".png", ".svg", ".pdf", ".mp4", ".gif")
LECTURE_SUFFIXES = (".pptx", ".html")
OUTPUT_SUFFIXES = (*PICTURE_SUFFIXES, *LECTURE_SUFFIXES, ".csv", ".py", ".linreg")
_COMMANDS = {
    "window": N_("Open the window, on a table or a saved .linreg file if one is given."),
    "fit": N_("Fit by gradient descent and by the normal equation, and print both answers."),
    "export": N_("Write a figure, an animation, numbers, a script or a .linreg file."),
}
_MAY_START_WITH_MINUS = (
    "--alpha",
    "--start",
    "--tolerance",
    "--feature",
    "--target",
    "--missing",
    "--ridge",
    "--holdout",
)


class _Parser(argparse.ArgumentParser):
    def print_help(self, file: object = None) -> None:
        say(self.format_help().rstrip(), sys.stdout)

    def error(self, message: str) -> NoReturn:
        raise InputError(message + " " + _("(See “{command} --help”.)", command=self.prog))


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *values: Any, **named: Any) -> None:
        from importlib.metadata import version  # slow to import

        say(f"linreg-gui {version('linreg-gui')}", sys.stdout)
        parser.exit()


def language_in(words: Sequence[str]) -> str:
    """It is needed for the help, and for any complaint about the other words."""
    parser = _Parser(prog="linreg-gui", add_help=False, allow_abbrev=False)
    parser.add_argument("--language", choices=languages(), default=ENGLISH)
    return str(parser.parse_known_args(words)[0].language)


def parse(words: Sequence[str]) -> argparse.Namespace:
    """Model and reading options that were not given are absent from the result."""
    named = bool(words) and words[0] in ("fit", "export")
    command = words[0] if named else "window"
    parser = _Parser(
        prog=f"linreg-gui {command}" if named else "linreg-gui",
        usage="%(prog)s " + ("FILE" if named else "[FILE]") + " [OPTIONS]",
        description=_(_COMMANDS[command]),
        epilog=None if named else _("Without a window: linreg-gui fit …, linreg-gui export …"),
        allow_abbrev=False,
    )
    parser.set_defaults(command=command)
    parser.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        nargs=None if named else "?",
        help=_("CSV, text, xlsx, xls, ods or .linreg"),
    )
    parser.add_argument("--version", action=_Version, nargs=0, help=_("show the version and exit"))
    parser.add_argument("--language", choices=languages(), help=_("of the words; not of JSON"))
    if command == "fit":
        parser.add_argument("--json", action="store_true", help=_("print JSON"))
    if command == "export":
        _add_export_options(parser)
    _add_model_options(parser)
    _add_reading_options(parser)
    return parser.parse_args(_with_values_attached(words[named:]))


def _add_model_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(_("model"), argument_default=argparse.SUPPRESS).add_argument
    add(
        "--rename",
        type=_rename,
        action="append",
        metavar="OLD=NEW",
        help=_("a column, before anything else; repeatable"),
    )
    add("--target", metavar="EXPRESSION", help=_("a column, or a formula such as log(price)"))
    add(
        "--feature",
        dest="features",
        action="append",
        metavar="EXPRESSION",
        help=_("such as size, size^2, age>40 or a column of text; repeatable (one)"),
    )
    add("--no-intercept", dest="intercept", action="store_false", help=_("fit without θ0"))
    add("--scaling", choices=SCALINGS, help=_("of the features (std)"))
    add("--alpha", type=_alpha, metavar="NUMBER|auto", help=_("the learning rate (auto)"))
    add("--start", type=_start, metavar="θ0,θ1,…", help=_("in the data’s units (zeros)"))
    add("--iterations", type=_whole, metavar="LIMIT", help=_("the most steps (100000 for batch)"))
    add("--tolerance", type=_number, metavar="NUMBER", help=_("0 never stops early (1e-20)"))
    add(
        "--update",
        choices=RULES,
        metavar="RULE",
        help=_("one of {rules} (batch)", rules=", ".join(RULES)),
    )
    add("--batch-size", type=_whole, metavar="ROWS", help=_("of a mini-batch (8)"))
    add("--seed", type=_whole, help=_("of the stochastic rules, the hold-out and the folds (0)"))
    add("--ridge", type=_number, metavar="LAMBDA", help=_("the penalty on large θ (0)"))
    add = parser.add_argument_group(
        _("judging it"), argument_default=argparse.SUPPRESS
    ).add_argument
    add("--holdout", metavar="SHARE|CONDITION", help=_("such as 0.3, or year>2015"))
    add(
        "--folds",
        type=_whole_or_all,
        metavar="K|all",
        help=_("cross-validate; all is leave-one-out"),
    )
    add("--sweep", choices=SWEEP_TITLES, help=_("the errors against the degree, λ or the rows"))
    add("--check", type=Path, metavar="RUN.csv", help=_("your own run: θ, J or both, from step 0"))


def _add_reading_options(parser: argparse.ArgumentParser) -> None:
    title = _("reading a table (worked out from the file unless given)")
    add = parser.add_argument_group(title, argument_default=argparse.SUPPRESS).add_argument
    add(
        "--separator",
        type=_separator,
        help=_("one character, or one of {names}", names=", ".join(SEPARATORS)),
    )
    add("--decimal", choices=(".", ","), metavar="MARK", help=_("the decimal mark: . or ,"))
    add("--header-row", type=_whole, metavar="LINE", help=_("of the column names; 0 for none"))
    add("--encoding", help=_("such as utf-8, cp1252 or gb18030"))
    add("--sheet", metavar="NAME", help=_("of a workbook"))
    add("--date-order", choices=DATE_ORDERS, help=_("for dates such as 03/04/2020"))
    add(
        "--missing",
        action="append",
        metavar="VALUE|none",
        help=_("a code that stands for a gap, such as -999, or none for no other; repeatable"),
    )


def _add_export_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(_("export")).add_argument
    add(
        "-o", "--output", metavar="OUT", type=_output, required=True, help=" ".join(OUTPUT_SUFFIXES)
    )
    add("--view", choices=("all", "fit", "surface", "contour", "history", "sweep", "scene"))
    add("--size", type=_size, metavar="WxH", help=_("in pixels, such as 1920x1080"))
    add("--theme", choices=("light", "dark", "transparent"), default="light")
    add("--seconds", type=_number, default=10.0, help=_("the length of an animation (10)"))
    add("--orbit", action="store_true", help=_("turn the surface slowly in an animation"))
    add(
        "--numbers", choices=("steps", "points", "predictions"), default="steps", help=_("for .csv")
    )
    add(
        "--scene", type=_whole_or_all, metavar="N|all", help=_("of a .linreg file, counting from 1")
    )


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
        return float(narrowed(text).replace("−", "-"))
    except ValueError:
        raise ArgumentTypeError(_("“{text}” is not a number.", text=text)) from None


def _whole(text: str) -> int:
    value = _number(text)
    if not value.is_integer() or abs(value) > 1e15:
        raise ArgumentTypeError(_("“{text}” is not a whole number of a usable size.", text=text))
    return int(value)


def _whole_or_all(text: str) -> Folds:
    return "all" if text.lower() == "all" else _whole(text)


def _alpha(text: str) -> float | None:
    return None if text.lower() == "auto" else _number(text)


def _start(text: str) -> tuple[float, ...]:
    """Between semicolons, commas group thousands, as the app itself writes them."""
    text = narrowed(text)
    if ";" not in text:
        return tuple(map(_number, text.strip("() ").split(",")))
    return tuple(map(typed_number, text.strip("() ").split(";")))


def _rename(text: str) -> tuple[str, str]:
    old, sign, new = text.rpartition("=")
    if not (old and sign):
        raise argparse.ArgumentTypeError(_("“{text}” is not of the form OLD=NEW.", text=text))
    return old, new


def _separator(text: str) -> str:
    separator = "\t" if text == r"\t" else SEPARATORS.get(text.lower(), text)
    if len(separator) != 1:
        raise ArgumentTypeError(
            _("Give one character, or one of {names}.", names=", ".join(SEPARATORS))
        )
    return separator


def _size(text: str) -> tuple[int, int]:
    size = re.fullmatch(r"([0-9]{1,9})[xX×]([0-9]{1,9})", text)
    if not size:
        raise ArgumentTypeError(_("“{text}” is not a size such as 1920x1080.", text=text))
    return int(size[1]), int(size[2])


def _output(text: str) -> Path:
    if Path(text).suffix.lower() not in OUTPUT_SUFFIXES:
        raise ArgumentTypeError(
            _(
                "“{text}” must end in one of {endings}.",
                text=text,
                endings=" ".join(OUTPUT_SUFFIXES),
            )
        )
    return Path(text)
