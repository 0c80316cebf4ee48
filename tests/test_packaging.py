import os
import re
import subprocess
import sys
import tomllib
import zipfile

from hatchling.builders.wheel import WheelBuilder

from labhelpers.resources import PACKAGE

ROOT = PACKAGE.parent
USE_THE_COURSE = """
import labhelpers as lab
from gdlab.cli import main
assert "site packages" in lab.__file__
assert lab.load_houses().shape == (47, 3) and "B" not in lab.load_boston()
lab.use_language("zh")
assert not repr(lab.descend(lab.quartic_gradient, 5, 0.01, 100)).isascii()
raise SystemExit(main(["start", "--no-launch"]) or main(["start", "--no-launch", "--lang", "zh"]))
"""


def test_the_wheel_carries_the_course_to_any_folder(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    installed, work = tmp_path / "site packages", tmp_path / "梯度 下降"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed)
    work.mkdir()
    environment = {**os.environ, "PYTHONPATH": str(installed)}
    subprocess.run([sys.executable, "-c", USE_THE_COURSE], cwd=work, env=environment, check=True)
    assert len(list(work.glob("*/*.ipynb"))) == len(list(ROOT.glob("notebooks/source/*.py"))) * 2


def test_the_conda_environment_lists_the_same_dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    conda = (ROOT / "environment.yml").read_text(encoding="utf-8")
    listed = re.findall(r"^ +- (\S+>=\S+)$", conda.replace("matplotlib-base", "matplotlib"), re.M)
    assert sorted(listed) == sorted(
        [f"python{project['requires-python']}", *project["dependencies"]]
    )


def test_the_math_needs_only_numpy():
    code = (
        "import sys, labhelpers as lab; lab.descend, lab.sgd, lab.cost, lab.outcome_map, lab.race\n"
        "print(*{'pandas', 'matplotlib', 'ipywidgets', 'sklearn', 'gdlab'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


def test_imports_run_one_way():
    for file in PACKAGE.rglob("*.py"):
        imported = re.findall(r"^\s*(?:from|import) (\w+)", file.read_text(encoding="utf-8"), re.M)
        banned = {"gdlab", "sklearn"} | (set() if "explorers" in file.parts else {"ipywidgets"})
        assert not banned & set(imported), file
