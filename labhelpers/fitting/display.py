"""A fit as plain text and as HTML. The HTML sets no colour, so it follows the notebook's theme."""

from html import escape
from typing import TYPE_CHECKING

from labhelpers.language import _

if TYPE_CHECKING:
    from labhelpers.fitting.model import Fit

MOST_WEIGHTS = 40
LEFT = 'style="text-align: left"'


def as_text(model: "Fit") -> str:
    weights = _weights(model)
    width = max(len(value) for _name, value in weights)
    rows = [f"  {value:>{width}}  {name}" for name, value in weights]
    return "\n".join([_headline(model), *rows, *(f"- {note}" for note in _notes(model))])


def as_html(model: "Fit") -> str:
    rows = "".join(
        f"<tr><td {LEFT}>{escape(name)}</td><td>{value}</td></tr>"
        for name, value in _weights(model)
    )
    notes = "".join(f"<li>{escape(note)}</li>" for note in _notes(model))
    feature, weight = _("Feature"), _("Weight")
    # These classes stop MathJax from reading "$" in two column names as a formula.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<p><strong>{escape(_headline(model))}</strong></p>"
        f'<table style="margin-left: 0"><thead><tr><th {LEFT}>{feature}</th>'
        f"<th>{weight}</th></tr></thead><tbody>{rows}</tbody></table><ul>{notes}</ul></div>"
    )


def _headline(model: "Fit") -> str:
    return _("A linear fit of “{target}” on {rows} rows, with R² = {r2}.").format(
        target=model.target, rows=model.rows_used, r2=f"{model.r2:z.4f}"
    )


def _weights(model: "Fit") -> list[tuple[str, str]]:
    """Each name and rounded value. What is zero but for rounding shows as 0 on every machine."""
    names = [_("(intercept)"), *map(str, model.coefficients.index[:MOST_WEIGHTS])]
    values = [model.intercept, *model.coefficients]
    return [
        (name, f"{value if abs(value) > floor else 0:.6g}")
        for name, value, floor in zip(names, values, model._rounding, strict=False)
    ]


def _notes(model: "Fit") -> list[str]:
    notes = list(model.notes)
    if len(model.coefficients) > MOST_WEIGHTS:
        more = _("These are the first {shown} of {count} weights; .coefficients holds them all.")
        notes.append(more.format(shown=MOST_WEIGHTS, count=len(model.coefficients)))
    if model.steps:
        settings = _("Descent converged, at rate {rate} with momentum {momentum}.")
        notes.append(settings.format(rate=f"{model.rate:.3g}", momentum=f"{model.momentum:.3f}"))
    return notes
