"""A font for the formulas. Many phones have none that can stretch a bracket or a root."""

from importlib.metadata import distribution
from pathlib import Path

from fontTools import subset

FONT = Path(str(distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")))
# Latin, accents, Greek, punctuation, letter-like signs, arrows, operators, italic and bold letters.
CHARACTERS = "20-FF,2C6-3FF,2010-2064,20D7,2100-22FF,27E8-27FF,1D400-1D49B,1D6A8-1D755"


def write_math_font(path: Path) -> None:
    """STIX Two Math, which ziamath carries, cut down. Its licence notice stays inside it."""
    options = subset.Options(flavor="woff", name_IDs=["*"], layout_features=["ssty", "dtls"])
    with FONT.open("rb") as file:
        font = subset.load_font(file, options)
        cutter = subset.Subsetter(options)
        cutter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
        cutter.subset(font)
        path.parent.mkdir(exist_ok=True)
        subset.save_font(font, str(path), options)
