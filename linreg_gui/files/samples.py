"""The data sets that come with the app."""

from functools import cache
from importlib.resources import files

import numpy as np
from msgspec import Struct

from linreg_gui.core.data.dataset import Dataset, dataset_of


class Sample(Struct, frozen=True):
    title: str
    credit: str


SAMPLES = {
    "houses": Sample(
        "Houses",
        "Synthetic: floor size in ft², the plot’s sides in ft, price in thousands.",
    ),
    "galileo": Sample("Galileo’s ramp", "Galileo’s ramp experiment (1609), in punti."),
    "engel": Sample(
        "Engel’s food spending",
        "Engel (1857): Belgian households. Public domain, via statsmodels.",
    ),
    "stackloss": Sample(
        "Brownlee’s stack loss",
        "Brownlee (1965): 21 days of a plant. Public domain, via statsmodels.",
    ),
    "longley": Sample(
        "Longley’s economy",
        "Longley (1967): the US in 1947–62. Public domain, via statsmodels.",
    ),
}
DEFAULT_SAMPLE = "houses"


@cache
def load_sample(key: str) -> Dataset:
    # These are known to be clean, so the window need not wait for the table reader's imports.
    text = files("linreg_gui.resources").joinpath("samples", f"{key}.csv").read_text("utf-8")
    header, *rows = text.splitlines()
    columns = zip(header.split(","), np.loadtxt(rows, delimiter=",").T, strict=True)
    return dataset_of(SAMPLES[key].title, dict(columns), SAMPLES[key].credit)
