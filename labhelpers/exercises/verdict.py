"""What the checker says, as data, as plain text and as a card."""

from dataclasses import dataclass
from html import escape

from labhelpers.language import N_, _

# Every value that `Verdict.mistake` can take, with the name that a class summary gives it.
KINDS = {
    "sign": N_("Wrong sign"),
    "missing-mean": N_("Summed without dividing"),
    "double-mean": N_("Divided once too often"),
    "wrong-count": N_("Divided by the number of columns"),
    "factor-two": N_("Out by a factor of two"),
    "precedence": N_("Missing brackets"),
    "one-sided": N_("One-sided difference"),
    "broadcasting": N_("A column against a flat vector"),
    "integer-truncation": N_("Fractions lost in an integer array"),
    "mutates-input": N_("Changed the caller's array"),
    "aliased-history": N_("One array recorded many times"),
    "stale-gradient": N_("Gradient always taken at the start"),
    "sequential-update": N_("Weights updated one after another"),
    "off-by-one": N_("Off by one"),
    "own-statistics": N_("New rows scaled with their own statistics"),
    "wrong-axis": N_("Wrong axis"),
    "sample-std": N_("Mixed up n and n − 1"),
    "overlap": N_("A row in two parts"),
    "unshuffled": N_("Rows left in file order"),
    "pairs-broken": N_("Rows parted from their targets"),
    "no-return": N_("Returned nothing"),
    "unattempted": N_("Not attempted"),
    "crashed": N_("Raised an error or never finished"),
    "unrecognised": N_("Wrong in another way"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of one check. It is true when the answer passed."""

    exercise: str
    mistake: str | None
    cause: str
    example: str = ""
    nudge: str = ""

    @property
    def passed(self) -> bool:
        return self.mistake is None

    @property
    def message(self) -> str:
        return "\n".join(part for part in (self.cause, self.example, self.nudge) if part)

    def __bool__(self) -> bool:
        return self.passed

    def _status(self) -> tuple[str, str, str]:
        """A symbol, the same in words, and a colour that shows on light and dark pages."""
        if self.passed:
            return "✓", _("right"), "#009e73"
        if self.mistake == "unattempted":
            return "○", _("not attempted"), "#8a8a8a"
        return "✗", _("not right yet"), "#d55e00"

    def __repr__(self) -> str:
        symbol, words, _colour = self._status()
        return f"{self.exercise}: {symbol} {words}\n{self.message}"

    def _repr_html_(self) -> str:
        symbol, words, colour = self._status()
        blocks = [
            f'<div style="font-weight:600">{symbol} {escape(self.exercise)}: {escape(words)}</div>',
            f'<div style="margin-top:.3em">{escape(self.cause)}</div>',
        ]
        if self.example:
            blocks.append(
                '<pre style="margin:.5em 0;padding:.5em .7em;white-space:pre-wrap;color:inherit;'
                f'font-size:.92em;background:#8882">{escape(self.example)}</pre>'
            )
        if self.nudge:
            blocks.append(f'<div style="margin-top:.3em">{escape(self.nudge)}</div>')
        # The text inherits the page's colour. The classes keep MathJax away from a learner's "$".
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="max-width:52em;padding:.6em .9em;'
            f"border-left:4px solid {colour};border-radius:4px;background:{colour}1a;"
            f'line-height:1.45;overflow-wrap:anywhere">{"".join(blocks)}</div>'
        )
