import pytest

from rstyle import par


@pytest.fixture(autouse=True)
def blank_device():
    from matplotlib import pyplot

    yield
    par(mfrow=(1, 1))
    pyplot.close("all")
