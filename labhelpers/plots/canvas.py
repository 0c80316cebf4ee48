"""Make a figure, and show it with a title and a description."""

import html
import io
from base64 import b64encode
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from labhelpers.language import _
from labhelpers.plots.fonts import CHINESE_TEXT, INSTALL_A_FONT, can_draw, label
from labhelpers.plots.style import apply_style

SCREEN_DPI = 100
DRAWING_DPI = 160  # sharp on dense screens, while a notebook stays small


def axes(columns: int = 1, rows: int = 1, *, height: float = 3.6, **options: Any) -> Any:
    """One blank `ax`, or a flat array of them. `options` go to matplotlib's `subplots`."""
    apply_style()
    width = 7.2 if columns == 1 else 9
    figure = Figure((width, height), dpi=DRAWING_DPI, layout="constrained", facecolor="white")
    FigureCanvasAgg(figure)
    panels = figure.subplots(rows, columns, squeeze=False, **options).ravel()
    return panels[0] if len(panels) == 1 else panels


def show(ax: Any, title: str, alt: str) -> None:
    """Display the figure that holds `ax`. `title` states its finding and `alt` describes it."""
    from IPython.display import HTML, display

    figure = np.ravel(ax)[0].figure
    caption = " ".join([alt, *finish(figure, title)])
    data, metadata = picture_bundle(figure, alt)
    display({**data, "text/plain": title}, metadata=metadata, raw=True)
    # JupyterLab drops a picture's alt text, so the description is a caption as well.
    style = "max-width:60em;font-size:90%;opacity:.8"
    display(HTML(f'<p class="caption" style="{style}">{html.escape(caption)}</p>'))


def finish(figure: Figure, title: str) -> list[str]:
    """Add the title and translate every label. Returns any notice for the reader."""
    figure.suptitle(title, x=0.008, ha="left", wrap=True)
    notices = []
    for text in figure.findobj(Text):
        words = label(text.get_text())
        if not can_draw(words):
            words, notices = CHINESE_TEXT.sub("…", words), [_(INSTALL_A_FONT)]
        text.set_text(words)
    return notices


def png(figure: Figure) -> str:
    """The figure as a base64 PNG. A palette makes it a third of the size."""
    canvas: Any = figure.canvas
    canvas.draw()
    picture = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    picture = picture.quantize(256, Image.Quantize.FASTOCTREE)
    palette = np.reshape(picture.getpalette() or [], (-1, 3))
    palette[palette.min(axis=1) > 250] = 255  # averaging leaves the paper slightly grey
    picture.putpalette(palette.ravel().tolist())
    file = io.BytesIO()
    picture.save(file, "png")
    return b64encode(file.getvalue()).decode("ascii")


def screen_width(figure: Figure) -> int:
    return round(figure.get_figwidth() * SCREEN_DPI)


def picture_bundle(figure: Figure, alt: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The data and the metadata of a notebook output that shows the figure."""
    return {"image/png": png(figure)}, {"image/png": {"width": screen_width(figure), "alt": alt}}
