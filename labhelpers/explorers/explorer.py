"""The one mechanism behind every explorer: a still background with moving lines laid over it."""

import html
from collections.abc import Callable, Sequence
from typing import Any, cast

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from labhelpers.explorers.controls import number_box, play_button
from labhelpers.explorers.overlay import line_as_svg
from labhelpers.language import _
from labhelpers.plots.canvas import finish, picture_bundle, png, screen_width


class Explorer(widgets.VBox):
    """Sliders, a picture and a status sentence.

    `update` takes the sliders' values by name, moves the lines in `moving`, and returns the
    sentence. A slider named "step" gets a play button.
    """

    def __init__(
        self,
        sliders: dict[str, widgets.ValueWidget],
        moving: Sequence[Line2D],
        update: Callable[..., str],
        title: str,
        alt: str,
    ) -> None:
        self.sliders, self.moving, self.update, self.alt = sliders, moving, update, _(alt)
        self.figure = cast(Figure, moving[0].figure)
        finish(self.figure, title)
        background = self.draw_background()
        # One widget holds the lines and the sentence, so a move costs one message.
        self.overlay = widgets.HTML(layout={"grid_area": "1 / 1", "margin": "0", "min_width": "0"})
        self.boxes = {name: number_box(slider) for name, slider in sliders.items()}
        self.refresh()
        rows = []
        for name, slider in sliders.items():
            self.boxes[name].observe(self.refresh, "value")
            play = [play_button(slider)] if name == "step" else []
            rows.append(widgets.HBox([slider, self.boxes[name], *play]))
        layers = widgets.GridBox(
            [background, self.overlay], layout={"grid_template_columns": "100%"}
        )
        super().__init__([*rows, layers], layout={"max_width": f"{screen_width(self.figure)}px"})

    def draw_background(self) -> widgets.HTML:
        for line in self.moving:
            line.set_visible(False)
        picture = png(self.figure)
        self.figure.set_layout_engine("none")  # the overlay relies on the axes staying put
        for line in self.moving:
            line.set_visible(True)
        return widgets.HTML(
            f'<img src="data:image/png;base64,{picture}" alt="{html.escape(self.alt)}" '
            'style="display:block;width:100%">',
            layout={"grid_area": "1 / 1", "margin": "0", "min_width": "0"},
        )

    @np.errstate(all="ignore")
    def refresh(self, change: object = None) -> None:
        try:
            self.status = self.update(**{name: box.value for name, box in self.boxes.items()})
        except Exception as error:  # JupyterLab would hide it in its log, and show a stale picture
            if change is None:
                raise
            self.status = _("These settings raised an error: {error}").format(error=repr(error))
            for line in self.moving:
                line.set_data([], [])
        width, height = self.figure.bbox.size
        self.overlay.value = (
            f'<svg viewBox="0 0 {width:.0f} {height:.0f}" aria-hidden="true" fill="none" '
            'stroke-linecap="round" stroke-linejoin="round" style="display:block;width:100%">'
            f"{''.join(map(line_as_svg, self.moving))}</svg>"
            # A fixed height keeps the page still when the sentence grows.
            '<p role="status" style="margin:.4em 0 0;line-height:1.4;height:4.2em;overflow:auto">'
            f"{html.escape(self.status)}</p>"
        )

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """The live view, and the same figure as a picture for viewers with no kernel."""
        data, metadata = picture_bundle(self.figure, self.alt)
        return {**super()._repr_mimebundle_(**options), **data, "text/plain": self.status}, metadata

    def __repr__(self) -> str:
        return self.status
