"""A NumPy script that repeats a run in textbook form. Users' text enters it only through repr."""

import ast
import inspect
import io
import itertools
import math
import os
import textwrap
from pathlib import Path

import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.expressions import Node, Operation, Reference, columns_of, evaluate
from linreg_gui.core.data.notation import Notation
from linreg_gui.core.errors import Progress, ignore_progress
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
y = data[{target!r}]
features = np.column_stack([
{features}
])
m, n = features.shape

{scaling}
X = {X}


def gradient(theta):
    """The slope of J = sum((X @ theta - y)**2) / 2m."""
{gradient}


{rule}


{caution}alpha = {alpha!r}
theta = {start}
memory = {{}}
{shuffle}for step in range({steps}):
{rows}    theta = {rule_name}(theta, gradient, alpha, memory)

{unscaling}print("theta =", theta.tolist())
'''


def write_script(fit: Fit, path: Path, progress: Progress = ignore_progress) -> None:
    design = fit.design
    columns = [*design.inputs, design.target]
    names = [design.data.names[column] for column in columns]
    table = np.empty((len(columns), design.m))
    for place, column in enumerate(columns):
        progress(place / len(columns))
        table[place] = design.data.values(column)[design.rows]
    with replacing(path) as script:
        if table.size <= INLINE_VALUES:
            script.write_text(_script(fit, "", _inline(names, table)), "utf-8")
            return
        beside = _unused_beside(path)
        data = f"columns = np.load(Path(__file__).with_name({beside.name!r}))\n"
        data += f"data = dict(zip({names!r}, columns))"
        script.write_text(_script(fit, "from pathlib import Path\n\n", data), "utf-8")
        packed = io.BytesIO()
        np.save(packed, table)  # straight to a file, NumPy would not say why a write failed
        with replacing(beside) as temporary:
            temporary.write_bytes(packed.getbuffer())
            progress(1.0)


def _unused_beside(path: Path) -> Path:
    endings = itertools.chain([""], (f"-{count}" for count in itertools.count(2)))
    candidates = (path.with_name(f"{path.stem}-data{ending}.npy") for ending in endings)
    return next(candidate for candidate in candidates if not os.path.lexists(candidate))


def _inline(names: list[str], table: Floats) -> str:
    lines = ["data = {"]
    for name, values in zip(names, table.tolist(), strict=True):
        rows = textwrap.wrap(", ".join(map(repr, values)), 88, break_on_hyphens=False)
        lines += [f"    {name!r}: np.array([", *(f"        {row}" for row in rows), "    ]),"]
    return "\n".join([*lines, "}"])


def _script(fit: Fit, imports: str, data: str) -> str:
    settings, batches = fit.settings, fit.batches
    scaled = "features" if settings.scaling == "none" else "(features - mu) / s"
    gradient, shuffle, rows = "    return X.T @ (X @ theta - y) / m", "", ""
    if batches:
        gradient = "    return X[rows].T @ (X[rows] @ theta - y[rows]) / len(rows)"
        random = f"np.random.default_rng({settings.seed})"
        shuffle = f"size = {batches.size}  # rows a step\n"
        shuffle += f"order = {random}.choice(m, {batches.reach}, replace=False)\n"
        rows = "    rows = order[np.arange(step * size, (step + 1) * size) % len(order)]\n"
    start = f"np.array({fit.start.tolist()})  # the start, for the columns of X"
    scaling, unscaling = _scaling(fit)
    return _SCRIPT.format(
        imports=imports,
        data=data,
        target=fit.design.target_name,
        features="\n".join(f"    {_NumPy().write(f.tree)}," for f in fit.design.features),
        scaling=scaling,
        X=f"np.column_stack([np.ones(m), {scaled}])" if settings.intercept else scaled,
        gradient=gradient,
        rule=_without_types(inspect.getsource(settings.rule.step)),
        rule_name=settings.rule.step.__name__,
        caution=_UNSETTLED * (settings.rule.adaptive and fit.run.status == "stopped"),
        alpha=fit.alpha,
        start=start if fit.start.any() else "np.zeros(X.shape[1])",
        shuffle=shuffle,
        steps=fit.run.last,
        rows=rows,
        unscaling=unscaling,
    )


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
