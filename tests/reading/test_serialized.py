from pathlib import Path

import pandas as pd
import pytest

from rstyle import *
from rstyle.testing import assert_matches, record

FOLDER = Path(__file__).parents[2] / "fixtures" / "reading"


def test_each_kind_of_data_prints_as_in_r(golden):
    r, saved = golden(FOLDER / "objects"), load(FOLDER / "objects.RData")
    assert_matches(readRDS(FOLDER / "plots.rds"), r['readRDS("plots.rds")'])
    assert_matches(saved.plots["soil"], r["plots$soil"])
    assert_matches(saved.plots["dose"], r["plots$dose"])
    assert_matches(coef(lm("y ~ NIR", saved.spectra)), r["coef(lm(y ~ NIR, spectra))"])
    for name in ("spectra", "some", "labels", "grid", "cube", "parts"):
        assert_matches(saved[name], r[name])


def test_columns_have_pandas_types():
    with open(FOLDER / "plots.rds", "rb") as file:
        plots = readRDS(file)
    assert type(plots) is pd.DataFrame
    assert [str(plots[name].dtype) for name in ("count", "wet", "sown")] == ["Int64", "boolean", "period[D]"]
    assert plots["note"].isna().tolist() == [False, True, False]
    assert plots["seen"][0] == pd.Timestamp("2024-01-31 09:30", tz="UTC")


def test_load_leaves_out_what_is_not_data_and_says_so():
    names = {}
    with pytest.warns(RWarning, match="'fit' is an R object of class 'lm'"):
        load(FOLDER / "with-model.RData", names)
    assert list(names) == ["some"]


def test_the_wrong_kind_of_file_is_named(tmp_path):
    with pytest.raises(RError, match=r"read it with load\(\)"):
        readRDS(FOLDER / "objects.RData")
    with pytest.raises(RError, match=r"read it with readRDS\(\)"):
        load(FOLDER / "plots.rds")
    for damaged in (b"", b"a,b\n1,2\n", (FOLDER / "plots.rds").read_bytes()[:100]):
        (tmp_path / "x.rds").write_bytes(damaged)
        with pytest.raises(RError, match=r"not R data, or is damaged|Compressed data ended"):
            readRDS(tmp_path / "x.rds")


@pytest.mark.live_r
@pytest.mark.parametrize("how", ["compress = FALSE", 'compress = "bzip2"', "ascii = TRUE", "version = 2"])
def test_text_comes_back_from_each_kind_of_file(tmp_path, how):
    (tmp_path / "write.R").write_text(
        'text <- c(a = "", b = NA, c = "\\u00e9", d = iconv("\\u00e9", "UTF-8", "latin1"))\n'
        "d <- data.frame(text, deferred = as.character(1:4), sorted = sort(letters[4:1]))\n"
        f'saveRDS(d, "d.rds", {how})\nf <- compiler::cmpfun(function(x) paste("a", x))\n'
        f'save(f, d, file = "d.RData", {how})\n'
    )
    record(tmp_path / "write.R")
    with pytest.warns(RWarning, match="'f' is left out"):
        loaded = load(tmp_path / "d.RData").d
    for d in (readRDS(tmp_path / "d.rds"), loaded):
        assert d.fillna("NA").to_dict("list") == {
            "text": ["", "NA", "é", "é"],
            "deferred": list("1234"),
            "sorted": list("abcd"),
        }
