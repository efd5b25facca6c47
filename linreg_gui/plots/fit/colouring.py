"""The colours of the levels of a category."""

from collections.abc import Iterator

import numpy as np

from linreg_gui.core.arrays import Indices
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.formatting import cut, one_line
from linreg_gui.core.messages import _
from linreg_gui.plots.drawing.labels import Label
from linreg_gui.plots.drawing.theme import Theme


class Colouring:
    """The commonest levels have a colour each, and the others share a grey."""

    def __init__(self, frame: Frame, theme: Theme, plain: str) -> None:
        self._data, self._theme, self._plain = frame.analysis.design.data, theme, plain
        self.column = frame.colour_column
        self.colours: dict[int, str] = {}
        if self.column is not None:
            levels = self._data.columns[self.column].levels
            self.colours = dict(
                zip(levels.commonest(len(theme.levels)), theme.levels, strict=False)
            )

    def groups(self, rows: Indices) -> Iterator[tuple[str, Indices | slice]]:
        """Each colour with its places among these rows, the grey first."""
        if self.column is None:
            yield self._plain, slice(None)
            return
        codes = self._data.take(self.column, rows)
        yield self._theme.other_levels, np.flatnonzero(~np.isin(codes, list(self.colours)))
        for code, colour in self.colours.items():
            yield colour, np.flatnonzero(codes == code)

    def labels(self) -> list[Label]:
        if self.column is None:
            return []
        names, theme = self._data.columns[self.column].levels.names, self._theme
        title = cut(one_line(self._data.names[self.column]), 24)
        labels = [Label(title, theme.muted)]
        labels += [Label(cut(one_line(names[n]), 24), c, "ball") for n, c in self.colours.items()]
        if len(names) > len(self.colours):
            labels.append(Label(_("others"), theme.other_levels, "ball"))
        return labels
