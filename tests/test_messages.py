"""Text for users is whole messages with named blanks, and all of it goes through gettext."""

import ast
import re
import string
from pathlib import Path

from babel.messages.extract import extract_from_dir

SOURCE = Path(__file__).parents[1] / "linreg_gui"
MARKERS = {"_": 1, "N_": 1, "ngettext": 2}


def modules():
    for path in SOURCE.rglob("*.py"):
        if path.name != "messages.py":
            yield path.name, ast.parse(path.read_text("utf-8"))


def calls(names):
    for module, tree in modules():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names:
                yield f"{module}:{node.lineno}", node


def blanks_in(message):
    return {part[1] for part in string.Formatter().parse(message) if part[1] is not None}


def test_babel_finds_every_message():
    found = {
        text
        for entry in extract_from_dir(str(SOURCE))
        for text in ([entry[2]] if isinstance(entry[2], str) else entry[2])
    }
    written = {
        argument.value
        for place, call in calls(MARKERS)
        for argument in call.args[: MARKERS[call.func.id]]
        if isinstance(argument, ast.Constant)
    }
    assert len(written) > 500
    assert written - found == set()


def test_every_blank_is_named_and_filled():
    faults = []
    for place, call in calls(MARKERS):
        messages = call.args[: MARKERS[call.func.id]]
        if any(isinstance(m, ast.JoinedStr | ast.BinOp) for m in messages):
            faults.append(place)
        elif all(isinstance(message, ast.Constant) for message in messages):
            blanks = set().union(*(blanks_in(message.value) for message in messages))
            given = {keyword.arg for keyword in call.keywords}
            spare = {"count"} if call.func.id == "ngettext" else set()
            filled = call.func.id == "N_" or blanks - spare == given
            if not (filled and all(map(str.isidentifier, blanks))):
                faults.append(place)
    assert faults == []


def test_nothing_is_translated_on_import_and_no_marker_is_shadowed():
    def on_import(node):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "ngettext"):
            return True
        later = isinstance(node, ast.FunctionDef | ast.Lambda)
        return not later and any(map(on_import, ast.iter_child_nodes(node)))

    faults = []
    for module, tree in modules():
        nodes = list(ast.walk(tree))
        marks = any(isinstance(node, ast.alias) and node.name == "_" for node in nodes)
        stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        bound = stored + [node.arg for node in nodes if isinstance(node, ast.arg)]
        if on_import(tree) or (marks and "_" in bound):
            faults.append(module)
    assert faults == []


def test_no_error_is_worded_outside_gettext():
    def unmarked_words(node):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in MARKERS:
            return False
        words = isinstance(node, ast.Constant) and re.search("[a-z]{2} ", str(node.value))
        return bool(words) or any(map(unmarked_words, ast.iter_child_nodes(node)))

    assert [place for place, call in calls({"InputError"}) if unmarked_words(call)] == []
