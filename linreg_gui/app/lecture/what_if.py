"""One key for each "what if?". α turns automatic, since another model’s may diverge."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from typing import TypeVar, Unpack

from linreg_gui.app.editor import Editor
from linreg_gui.app.session import Session
from linreg_gui.core.data.features import MAX_DEGREE, SHAPES, feature, shaped
from linreg_gui.core.descent.rules import RULES
from linreg_gui.core.judging.rivals import of_degree
from linreg_gui.core.model.experiment import SettingsChanges
from linreg_gui.core.model.ridge import RidgePath
from linreg_gui.core.model.scaling import SCALING_TITLES

_Option = TypeVar("_Option")
_MOST_OFFERED = 20


class WhatIf:
    def __init__(self, session: Session, editor: Editor) -> None:
        self._session, self._editor = session, editor

    def _set(self, **changes: Unpack[SettingsChanges]) -> None:
        self._editor.set(**changes | {"alpha": None})

    def nudge_degree(self, notches: int) -> None:
        self._session.catch_up()
        analysis = self._session.frame.analysis
        experiment, column = analysis.experiment, analysis.design.quantities[0]
        degree = experiment.degree_in(column) + notches
        if 1 <= degree <= MAX_DEGREE:
            self._set(features=of_degree(experiment, column, degree).features)

    def next_scaling(self) -> None:
        self._set(
            scaling=_after(self._session.workspace.experiment.settings.scaling, SCALING_TITLES)
        )

    def next_rule(self) -> None:
        self._set(update=_after(self._session.workspace.experiment.settings.update, RULES))

    def nudge_ridge(self, up: bool) -> None:
        self._session.catch_up()
        if fit := self._session.frame.fit:
            # The lowest rungs of a polynomial's ladder change nothing that can be seen.
            ladder, ridge = [0.0, *RidgePath(fit).ladder(0)[1:][-16:]], fit.settings.ridge
            place = bisect_right(ladder, ridge) if up else bisect_left(ladder, ridge) - 1
            if 0 <= place < len(ladder):
                self._set(ridge=ladder[place])

    def features(self) -> dict[str, str]:
        """The source and label of those in use, of the shapes of their columns, and of the rest."""
        experiment = self._session.workspace.experiment
        data, target = experiment.data, experiment.target
        numbers = [n for n, column in enumerate(data.columns) if column.kind != "text"]
        shapes = [(s, n) for n in experiment.inputs if n in numbers for s in SHAPES.values()]
        shapes += [("{}", n) for n in numbers if n != target]
        dated = [n for n in numbers if data.columns[n].kind == "date"]
        origins = experiment.origins
        offered = [
            shaped(s, data, n, origins.get(n, 0.0))
            for s, n in shapes
            if s == "{}" or n not in dated
        ]
        sources = list(dict.fromkeys([*offered[:_MOST_OFFERED], *experiment.settings.features]))
        return {source: feature(source, data, target).label for source in sources}

    def toggle_feature(self, source: str) -> None:
        self._editor.toggle_feature(source, alpha=None)


def _after(option: _Option, options: Collection[_Option]) -> _Option:
    listed = list(options)
    return listed[(listed.index(option) + 1) % len(listed)]
