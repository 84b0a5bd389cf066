"""Random frames that R writes are read back as R reads them."""

import pytest
from live_r import SEED, case_count, run_r

from rstyle import *
from rstyle.base.display import r_text

SETUP = r"""
words <- c("a", "b c", "x,y", "u;v", "it's", "n/a", "p|q", "é", "#3", "T", "1st", "2024-01-31")
column <- function(n) {
  values <- switch(sample(6, 1), round(rnorm(n) * 10^sample(0:4, 1), sample(4, 1)), rpois(n, 900), runif(n) < 0.5,
    sample(words, n, TRUE), sample(words, n, TRUE), rep(NA, n))
  replace(values, runif(n) < sample(c(0, 0.3), 1), NA)
}
frame <- function() {
  n <- sample(c(1:6, 70), 1)
  names <- sample(c("id", "y", "w, kg", "a b", "2019", "x;z", "dose"), sample(4, 1))
  d <- data.frame(setNames(lapply(names, function(name) column(n)), names), check.names = FALSE)
  if (runif(1) < 0.5) rownames(d) <- paste0("r", 1:n)
  d
}
"""
FORMS = [
    ("write.csv(frame(), path)", read_csv),
    ("write.csv(frame(), path, row.names = FALSE)", read_csv),
    ("write.csv2(frame(), path)", read_csv2),
    ("write.csv2(frame(), path, row.names = FALSE)", read_csv2),
    ("write.table(frame(), path)", read_table),
    ("write.table(frame(), path, sep = ',')", read_csv),
    ("write.table(frame(), path, sep = '\\t')", read_delim),
    ("write.table(frame(), path, sep = '\\t', row.names = FALSE)", read_delim),
]


@pytest.mark.live_r
def test_what_r_writes_reads_as_in_r(tmp_path):
    cases = [(tmp_path / str(i), *FORMS[i % len(FORMS)]) for i in range(case_count(80))]
    snippets = [
        f"path <- '{path}'; {write}; d <- {read.__name__.replace('_', '.')}(path); str(d); d"
        for path, write, read in cases
    ]
    printed = run_r(snippets, f"set.seed({SEED})\n{SETUP}")
    for (path, _, read), expected in zip(cases, printed, strict=True):
        d = read(path)
        assert r_text(str_(d)) + r_text(d) == expected, path.read_text()
