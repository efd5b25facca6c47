"""A NumPy script that repeats a run in textbook form. Users' text enters it only through repr."""

import ast
import inspect
import itertools
import math
import os
import textwrap
from pathlib import Path

import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.expressions import TESTS, Node, Operation, Reference, columns_of, evaluate
from linreg_gui.core.data.notation import Notation
from linreg_gui.core.errors import Progress, ignore_progress
from linreg_gui.core.judging.scores import Judge
from linreg_gui.core.model.analysis import Analysis
from linreg_gui.core.model.fit import Fit
from linreg_gui.files.atomic import replacing

INLINE_VALUES = 2_000
_SPREADS = {
    "max": "np.abs(features).max(axis=0)",
    "range": "features.max(axis=0) - features.min(axis=0)",
    "std": "features.std(axis=0)",
}
_UNSETTLED = (
    "# This run had not settled. If it jitters across a narrow valley, the rule magnifies\n"
    "# rounding, and theta will match the app's only to within that jitter.\n"
)
_SCRIPT = '''\
"""Linear regression by gradient descent. Prints theta in the data's units."""

{imports}import numpy as np

{data}
y = {target}
features = np.column_stack([
{features}
])
{holding}m, n = features.shape

{scaling}
X = {X}
{penalty}

def gradient(theta):
    """The slope of J = {cost} / 2m."""
{gradient}


{rule}


{caution}alpha = {alpha!r}
theta = {start}
memory = {{}}
{shuffle}for step in range({steps}):
{rows}    theta = {rule_name}(theta, gradient, alpha, memory)

{unscaling}print("theta =", theta.tolist())
{judging}'''
_HOLDING = """
# The rows that are held out take no part in the fit or in the scaling.
held = data[{name!r}] == 1
held_features, held_y = features[held], y[held]
features, y = features[~held], y[~held]
"""
_HELD_ERROR = """\
errors = {prediction} - held_y
print("held-out RMSE =", np.sqrt(np.mean(errors**2)))
"""
_VALIDATION = """
# Cross-validation: each fold is predicted by the exact fit to the others.
folds = {folds}
errors = np.empty(m)
for fold in np.unique(folds):
    kept, unseen = features[folds != fold], folds == fold
    mu, s = {mu}, {spread}
    A = {A}
    rows = np.vstack([A[~unseen], np.diag(np.sqrt({penalty}))])
    exact = np.linalg.lstsq(rows, np.append(y[~unseen], np.zeros(A.shape[1])), rcond=None)[0]
    errors[unseen] = A[unseen] @ exact - y[unseen]
print("cross-validated RMSE =", np.sqrt(np.mean(errors**2)))
"""


def write_script(analysis: Analysis, path: Path, progress: Progress = ignore_progress) -> None:
    fit, design = analysis.finished(progress), analysis.design
    data, rows = design.data, np.flatnonzero(design.used | design.held)
    columns: dict[str, Floats] = {}
    for column in dict.fromkeys([*design.inputs, *columns_of(design.target_tree)]):
        progress(len(columns) / (len(design.inputs) + 1))
        columns[data.names[column]] = data.values(column)[rows]
    held, folds = (_unused(name, data.names) for name in ("held out", "fold"))
    if design.m_held:
        columns[held] = design.held[rows].astype(float)
    fold_code = ""
    if analysis.experiment.split.folds:
        columns[folds] = np.zeros(len(rows))
        columns[folds][design.used[rows]] = Judge(analysis).fold_of_each_row()
        fold_code = f"data[{folds!r}][~held]" if design.m_held else f"data[{folds!r}]"
    levels = "".join(
        f"\ndata[{data.names[c]!r}] = np.array({list(data.columns[c].levels.names)!r})"
        f"[data[{data.names[c]!r}].astype(int)]"
        for c in design.categories
    )
    with replacing(path) as script:
        if len(columns) * len(rows) <= INLINE_VALUES:
            script.write_text(_script(fit, "", _inline(columns) + levels, held, fold_code), "utf-8")
            return
        beside = _unused_beside(path)
        loading = f"columns = np.load(Path(__file__).with_name({beside.name!r}))\n"
        loading += f"data = dict(zip({list(columns)!r}, columns)){levels}"
        imports = "from pathlib import Path\n\n"
        script.write_text(_script(fit, imports, loading, held, fold_code), "utf-8")
        with replacing(beside) as temporary, temporary.open("wb") as file:
            # `np.save` would need a copy of them all, and would not say why a write failed.
            header = {"descr": "<f8", "fortran_order": False, "shape": (len(columns), len(rows))}
            np.lib.format.write_array_header_1_0(file, header)
            file.writelines(values.astype("<f8", copy=False).data for values in columns.values())
            progress(1.0)


def _unused(name: str, taken: list[str]) -> str:
    return _unused(f"{name}_", taken) if name in taken else name


def _unused_beside(path: Path) -> Path:
    endings = itertools.chain([""], (f"-{count}" for count in itertools.count(2)))
    candidates = (path.with_name(f"{path.stem}-data{ending}.npy") for ending in endings)
    return next(candidate for candidate in candidates if not os.path.lexists(candidate))


def _inline(columns: dict[str, Floats]) -> str:
    lines = ["data = {"]
    for name, values in columns.items():
        rows = textwrap.wrap(", ".join(map(repr, values.tolist())), 88, break_on_hyphens=False)
        lines += [f"    {name!r}: np.array([", *(f"        {row}" for row in rows), "    ]),"]
    return "\n".join([*lines, "}"])


def _script(fit: Fit, imports: str, data: str, held: str, folds: str) -> str:
    settings, batches = fit.settings, fit.batches
    scaled = "features" if settings.scaling == "none" else "(features - mu) / s"
    gradient, shuffle, rows = "    return X.T @ (X @ theta - y) / m", "", ""
    if batches:
        gradient = "    return X[rows].T @ (X[rows] @ theta - y[rows]) / len(rows)"
        random = f"np.random.default_rng({settings.seed})"
        shuffle = f"size = {batches.size}  # rows a step\n"
        shuffle += f"order = {random}.choice(m, {batches.reach}, replace=False)\n"
        rows = "    rows = order[np.arange(step * size, (step + 1) * size) % len(order)]\n"
    cost, penalty = "sum((X @ theta - y)**2)", ""
    if settings.ridge:
        cost, gradient = f"({cost} + sum(penalty * theta**2))", f"{gradient} + penalty * theta / m"
        penalty = f"penalty = np.full(X.shape[1], {settings.ridge!r})  # ridge's lambda\n"
        if settings.intercept:
            penalty += "penalty[0] = 0  # the intercept goes free\n"
    start = f"np.array({fit.start.tolist()})  # the start, for the columns of X"
    scaling, unscaling = _scaling(fit)
    return _SCRIPT.format(
        imports=imports,
        data=data,
        target=_NumPy().write(fit.design.target_tree),
        holding=_HOLDING.format(name=held) if fit.design.m_held else "",
        cost=cost,
        penalty=penalty,
        judging=_judging(fit, folds),
        features="\n".join(f"    {_NumPy().write(f.tree)}," for f in fit.design.features),
        scaling=scaling,
        X=f"np.column_stack([np.ones(m), {scaled}])" if settings.intercept else scaled,
        gradient=gradient,
        rule=_without_types(inspect.getsource(settings.rule.step)),
        rule_name=settings.rule.step.__name__,
        caution=_UNSETTLED if settings.rule.adaptive and fit.run.status == "stopped" else "",
        alpha=fit.alpha,
        start=start if fit.start.any() else "np.zeros(X.shape[1])",
        shuffle=shuffle,
        steps=fit.run.last,
        rows=rows,
        unscaling=unscaling,
    )


def _judging(fit: Fit, folds: str) -> str:
    settings, lines = fit.settings, ""
    if fit.design.m_held:
        prediction = (
            "theta[0] + held_features @ theta[1:]"
            if settings.intercept
            else "held_features @ theta"
        )
        lines += _HELD_ERROR.format(prediction=prediction)
    if folds:
        scaling, scaled = (
            settings.scaling if settings.ridge else "std",
            "(features - mu) / np.where(s > 0, s, 1)",
        )
        lines += _VALIDATION.format(
            folds=folds,
            mu="kept.mean(axis=0)" if settings.intercept else "0",
            spread=_SPREADS.get(scaling, "np.ones(n)").replace("features", "kept"),
            A=f"np.column_stack([np.ones(m), {scaled}])" if settings.intercept else scaled,
            penalty="penalty" if settings.ridge else "np.zeros(A.shape[1])",
        )
    return lines


def _scaling(fit: Fit) -> tuple[str, str]:
    """The lines that scale the features, and those that bring θ back to the data's units."""
    name, intercept = fit.settings.scaling, fit.settings.intercept
    if name == "none":
        return "# No feature scaling.", ""
    mu = "features.mean(axis=0)" if intercept and name != "max" else "np.zeros(n)"
    lines = ["# Feature scaling.", f"mu = {mu}", f"s = {_SPREADS[name]}"]
    for j in np.flatnonzero(fit.reduction.constant[:-1]):
        lines.append(f"s[{j}] = {fit.scaling.spread[j].item()!r}  # a constant has no spread")
    back = "theta[1:] /= s\ntheta[0] -= theta[1:] @ mu" if intercept else "theta /= s"
    return "\n".join(lines), f"# Undo the scaling.\n{back}\n"


def _without_types(source: str) -> str:
    class Untyped(ast.NodeTransformer):
        def visit_arg(self, node: ast.arg) -> ast.arg:
            return ast.arg(node.arg)

        def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.Assign | None:
            return ast.Assign([node.target], node.value, lineno=0) if node.value else None

    function = Untyped().visit(ast.parse(source)).body[0]
    function.returns = None
    return ast.unparse(function)


class _NumPy(Notation):
    """Parts without a column are worked out first: Python's 1/0 and (-8)**0.5 are not NumPy's."""

    def write(self, node: Node) -> str:
        return super().write(self._folded(node))

    def precedence(self, node: Node) -> int:
        return super().precedence(self._folded(node))

    def reference(self, node: Reference) -> str:
        return f"data[{node.name!r}]"

    def number(self, value: float) -> str:
        return super().number(value) if math.isfinite(value) else f"float('{value}')"

    def level(self, name: str) -> str:
        return repr(name)

    def test(self, name: str, left: Node, right: Node) -> str:
        if name in "&|":
            return f"np.{TESTS[name].__name__}({self.write(left)}, {self.write(right)}) * 1.0"
        return f"({super().test(name, left, right)}) * 1.0"

    def operator(self, name: str) -> str:
        return "**" if name == "^" else name

    def function(self, name: str, operand: Node) -> str:
        return "np." + super().function(name, operand)

    @staticmethod
    def _folded(node: Node) -> Node:
        if not isinstance(node, Operation) or columns_of(node):
            return node
        with np.errstate(all="ignore"):
            return float(evaluate(node, np.empty))
