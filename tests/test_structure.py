"""Rules of the design that the import contracts cannot state."""

import ast
import subprocess
import sys
import tomllib
from pathlib import Path

import msgspec
import pytest

from linreg_gui.core.descent.rules import RULES
from linreg_gui.core.explain.view import View, ViewChanges
from linreg_gui.core.model.experiment import Settings, SettingsChanges

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "linreg_gui"


def nodes_in(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            yield f"{path.name}:{getattr(node, 'lineno', 0)}", node


def test_the_app_needs_nothing_of_qt_but_its_core():
    code = "import sys, linreg_gui.app.commands; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert {name for name in loaded if name.startswith("PySide6.Qt")} == {"PySide6.QtCore"}


def test_plots_do_not_reach_for_the_algebra():
    inner = {"problem", "reduction", "spectrum", "unscaled", "lstsq", "X"}
    attributes = (pair for pair in nodes_in(SOURCE / "plots") if isinstance(pair[1], ast.Attribute))
    assert [place for place, node in attributes if node.attr in inner] == []


def test_no_update_rule_is_asked_for_by_name():
    def names_a_rule(node):
        constants = [part.value for part in ast.walk(node) if isinstance(part, ast.Constant)]
        return isinstance(node, ast.Compare) and any(value in RULES for value in constants)

    comparisons = (pair for pair in nodes_in(SOURCE) if isinstance(pair[1], ast.Compare))
    assert [place for place, node in comparisons if names_a_rule(node)] == []


@pytest.mark.parametrize(("struct", "changes"), [(View, ViewChanges), (Settings, SettingsChanges)])
def test_every_field_has_a_typed_change(struct, changes):
    assert list(changes.__annotations__) == list(struct.__struct_fields__)


@pytest.mark.parametrize(
    ("struct", "change"),
    [
        (View(), {"cost": "bowl"}),
        (View(), {"colour": "red"}),
        (View(), {"plots": ()}),
        (Settings(), {"scaling": "sideways"}),
        (Settings(), {"features": "size"}),
    ],
)
def test_a_change_of_the_wrong_type_is_refused(struct, change):
    with pytest.raises(msgspec.ValidationError):
        struct.but(**change)


def test_every_package_is_installed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    found = {".".join(path.parent.relative_to(ROOT).parts) for path in SOURCE.rglob("*.py")}
    assert set(listed["packages"]) == found | {"linreg_gui.resources"}
