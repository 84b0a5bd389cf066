"""On two real worker processes."""

import os
import signal

import dask.dataframe as dd
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose

from rstyle import *

FORMULA = "y ~ poly(z, 2) + g + holes"


@pytest.fixture(scope="module", autouse=True)
def client():
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "silence_logs": 50}
    with LocalCluster(**settings, dashboard_address="127.0.0.1:0") as cluster, Client(cluster) as client:
        yield client


@pytest.fixture
def folder(table, tmp_path):
    for number in range(6):
        table.iloc[100 * number : 100 * (number + 1)].to_parquet(tmp_path / f"{number}.parquet", index=False)
    return tmp_path


def test_lm(table, folder):
    eager, lazy = (lm(FORMULA, d) for d in (table, dd.read_parquet(folder)))
    assert str(summary(lazy)) == str(summary(eager))
    assert_allclose(coef(lazy), coef(eager), rtol=1e-9)
    assert_allclose(residuals(lazy).compute(), residuals(eager), atol=1e-9)
    assert_allclose(predict(lazy, dd.read_parquet(folder).dropna()).compute(), fitted(eager), rtol=1e-9)


def test_glm(table, folder):
    eager, lazy = (glm("count ~ z + g", poisson, d) for d in (table, dd.read_parquet(folder)))
    assert str(summary(lazy)) == str(summary(eager))
    assert_allclose(vcov(lazy), vcov(eager), rtol=1e-9)
    assert_allclose(fitted(lazy).compute(), fitted(eager), rtol=1e-9)


def test_pls_with_random_segments(table, folder):
    fits = []
    for d in (table, dd.read_parquet(folder)):
        set_seed(1)
        fits.append(plsr("y ~ x + z + g", 3, data=d, validation="CV", jackknife=True))
    eager, lazy = fits
    assert str(summary(lazy)) + str(jack_test(lazy)) == str(summary(eager)) + str(jack_test(eager))
    assert_allclose(lazy.validation.PRESS, eager.validation.PRESS, rtol=1e-9)
    assert_allclose(scores(lazy).compute(), scores(eager), atol=1e-9)


def test_a_worker_killed_during_the_fit(table, tmp_path, client):
    marker, tester = tmp_path / "killed", os.getpid()

    def read(number):
        if number == 4 and os.getpid() != tester and not marker.exists():
            marker.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return table.iloc[100 * number : 100 * (number + 1)]

    fit = lm(FORMULA, dd.from_map(read, range(6), meta=table.iloc[:0]))
    assert marker.exists()
    assert_allclose(coef(fit), coef(lm(FORMULA, table)), rtol=1e-9)
    client.wait_for_workers(2)


def test_an_unreadable_partition(folder):
    d = dd.read_parquet(folder)
    (folder / "3.parquet").write_bytes(b"not parquet")
    with pytest.raises(RError, match=r"cannot read a partition of the data: .*[Pp]arquet"):
        lm(FORMULA, d)
