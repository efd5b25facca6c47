"""Pinned runs: adding them, and saying how each differs from the rest."""

from collections.abc import Callable, Sequence

from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.scene import Pin
from linreg_gui.core.formatting import in_a_row, listed, number, numbers
from linreg_gui.core.limits import MAX_PINS
from linreg_gui.core.messages import _, ngettext
from linreg_gui.core.model.experiment import Settings
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.scaling import SCALING_TITLES

_RUNGS = 5


def pinned(pins: tuple[Pin, ...], settings: Settings) -> tuple[Pin, ...]:
    if any(pin.settings == settings for pin in pins):
        raise InputError(_("This run is pinned already. Change a setting to race it."))
    free = sorted(set(range(MAX_PINS)) - {pin.colour for pin in pins})
    if not free:
        raise InputError(
            _("The limit of {limit} pinned runs is reached. Remove one first.", limit=MAX_PINS)
        )
    return (*pins, Pin(settings, free[0]))


def alpha_ladder(fit: Fit) -> list[float]:
    """The course's …, 0.01, 0.03, 0.1, 0.3, … around the automatic α."""
    mantissa, exponent = f"{fit.automatic_alpha:e}".split("e")
    middle = 2 * int(exponent) + (float(mantissa) >= 3)
    rungs = range(middle - _RUNGS // 2, middle + _RUNGS // 2 + 1)
    return [float(f"{3 if rung % 2 else 1}e{rung // 2}") for rung in rungs]


def _start(fit: Fit) -> str:
    start = fit.settings.start
    if not start:
        return _("from 0")
    return _("from ({theta})", theta=numbers(start[:3], 3) + ("; …" if start[3:] else ""))


def _alpha(fit: Fit) -> str:
    return f"α = {number(fit.alpha)}"


def _features(fit: Fit) -> str:
    return listed(fit.design.grouped_labels, 3)


_TRAITS: tuple[Callable[[Fit], str], ...] = (
    _features,
    lambda fit: _("with θ₀") if fit.settings.intercept else _("no θ₀"),
    lambda fit: _(SCALING_TITLES[fit.settings.scaling]),
    lambda fit: f"λ = {number(fit.settings.ridge)}",
    lambda fit: _(fit.settings.rule.title),
    _alpha,
    _start,
)
_DETAILS: tuple[Callable[[Fit], str], ...] = (
    lambda fit: _("seed {seed}", seed=fit.settings.seed),
    lambda fit: ngettext("{count} row a step", "{count} rows a step", fit.settings.batch_size),
    lambda fit: ngettext("up to {count} step", "up to {count} steps", fit.settings.step_limit),
    lambda fit: _("tolerance {tolerance}", tolerance=number(fit.settings.tolerance)),
)


def settings_in_words(fit: Fit) -> str:
    scaling, rule = _(SCALING_TITLES[fit.settings.scaling]), _(fit.settings.rule.title)
    return " · ".join([_features(fit), scaling, rule, *fit.settings.ridge_in_words])


def run_labels(fits: Sequence[Fit]) -> list[str]:
    """For each run, the settings in which the runs differ; α if there are none."""
    for traits in (_TRAITS, _DETAILS) if fits[1:] else ():
        differing = [trait for trait in traits if len({trait(fit) for fit in fits}) > 1]
        models = len({fit.settings.model for fit in fits}) == len(fits)
        if models and len(differing) > 1 and not any(fit.settings.alpha for fit in fits):
            differing = [trait for trait in differing if trait is not _alpha]  # it only follows
        if differing:
            return [in_a_row(trait(fit) for trait in differing) for fit in fits]
    return list(map(_alpha, fits))
