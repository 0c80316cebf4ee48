import os

import pytest

from gdlab.building.execution import ENVIRONMENT

# Set before any kernel starts, so that nbval runs the lessons as `gdlab build` did.
os.environ.update(ENVIRONMENT)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("GDLAB_NO_SKIPS"):
        report.outcome = "failed"
    return report
