"""Ports print what R printed, keep the user's text as text, and never go on with what they lack."""

import ast
import contextlib
import io
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ports import FIXTURES

from rstyle import RError, RWarning, set_seed
from rstyle.core.catalogue import CATALOGUE
from rstyle.core.errors import NotPorted
from rstyle.language.deparse import deparse
from rstyle.language.parser import MAX_NESTING
from rstyle.language.syntax import Literal, Symbol
from rstyle.porting import knowledge
from rstyle.porting.translate import translate
from rstyle.testing import Transcript, assert_script_matches


def port(source, folder=Path()):
    return translate(source, folder / "script.R")


@pytest.fixture
def run(tmp_path):
    """What a port prints, and its warnings."""

    def run_port(source):
        (path := tmp_path / "script.py").write_text(port(source, tmp_path).python, "utf-8")
        printed = io.StringIO()
        with contextlib.redirect_stdout(printed), warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", RWarning)
            with contextlib.chdir(tmp_path):
                exec(compile(path.read_text("utf-8"), str(path), "exec"), {"__name__": "__main__"})
        return printed.getvalue(), [str(warning.message) for warning in caught]

    yield run_port
    set_seed(1)


@pytest.mark.parametrize("script", sorted((FIXTURES / "porting").glob("*.R")), ids=lambda path: path.stem)
def test_a_port_prints_what_r_printed_and_is_clean_under_ruff(script, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(FIXTURES.parent))
    result = translate(script.read_text("utf-8"), script)
    assert result.gaps == []
    (path := tmp_path / "port.py").write_text(result.python, "utf-8")
    assert_script_matches(path, Transcript.read(script.with_suffix(".Rout")), folder=script.parent)
    for command in (["check"], ["format", "--check"]):
        subprocess.run([sys.executable, "-m", "ruff", *command, "--isolated", "--no-cache", path], check=True)


def test_comments_names_and_order_stay():
    source = (
        "# Fit\nmy.fit <- lm(dist ~ speed, cars) # simple\n\nf <- function(x) {\n  # within\n  x\n}\n# end\n"
    )
    lines = [line.strip() for line in port(source).python.splitlines()]
    kept = [
        "# Fit",
        'my_fit = lm("dist ~ speed", cars)  # simple',
        "def f(x):",
        "# within",
        "return x",
        "# end",
    ]
    assert [line for line in lines if line in kept] == kept


def test_calls_about_the_session_become_comments():
    source = (
        'install.packages("car")\nrm(list = ls())\nView(cars)\nif (!require(car)) install.packages("car")\n'
        "knitr::opts_chunk$set(echo = TRUE)\n"
    )
    result = port(source)
    assert (ast.parse(result.python).body, result.gaps) == ([], [])
    assert all(f"# {line}" in result.python for line in source.splitlines())


TEXTS = st.text(
    st.sampled_from("a'\"\\\n\r\f{}#`;()=é\u2028 ") | st.characters(codec="utf-8", min_codepoint=1),
    min_size=1,
)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(TEXTS, min_size=8, max_size=8))
def test_any_string_name_or_comment_stays_text(texts):
    source = ""
    for text in texts:
        string, name, note = (
            deparse(Literal.of(text)),
            deparse(Symbol(f"v{text}")),
            text.replace("\n", " ").replace("\r", " "),
        )
        source += f"{name} <- {string} # {note}\nunknown({string}, {name} = 1)\n"
    body = [node for node in ast.parse(port(source).python).body if not isinstance(node, ast.ImportFrom)]
    body = body[-2 * len(texts) :]
    assert [node.value.value for node in body[::2]] == texts
    assert all(node.value.func.id == "not_ported" for node in body[1::2])
    assert all(isinstance(argument, ast.Constant) for node in body[1::2] for argument in node.value.args)


def test_a_syntax_error_is_pointed_at():
    with pytest.raises(RError, match=r"line 2, column 12"):
        port("x <- 1\ny <- c(1, 2]\n")


@pytest.mark.parametrize(
    "opening, closing", [("(", ")"), ("f(", ")"), ("{", "}"), ("if (a) ", ""), ("-", "")]
)
def test_nesting_has_a_limit(opening, closing):
    with pytest.raises(RError, match=f"the limit is {MAX_NESTING}"):
        port(opening * 5000 + "1" + closing * 5000)


@pytest.mark.parametrize(
    "opening, closing", [("c(1, ", ")"), ("if (TRUE) ", ""), ("for (i in 1) ", ""), ("function() ", "")]
)
def test_nesting_below_the_limit_gives_python_that_compiles(opening, closing):
    compile(port("x <- " + opening * 45 + "1" + closing * 45).python, "port", "exec")


def test_what_only_prints_warns_and_goes_on(run):
    printed, warned = run("acf(cars$dist)\nabline(h = 0)\n1 + 1")
    assert printed == "[1] 2\n"
    assert "statsmodels" in warned[0]
    assert "adds to a plot that is not ported" in warned[1]


@pytest.mark.parametrize(
    "source",
    [
        "x <- 1; x <- nls(dist ~ a, cars); x + 1",
        "x <- 1; x <- nls(dist ~ a, cars); is.null(x)",
        "k <- 1; k <- nlm(sum, 1)$code; lm(dist ~ poly(speed, k), cars)",
        "d <- cars; d$z <- arima(d$dist)$resid; nrow(d)",
        "x <- 1; f <- function() x <<- nlm(sum, 1); f(); x",
        "x <- 1; eval(parse(text = 'x <- 2')); x",
        "x <- 1; for (i in 1:2) x <- x + nlm(sum, i)$code; x",
        "set.seed(1); kmeans(cars, 2); runif(1)",
        "RNGkind('Wichmann-Hill'); 1",
        "lm(dist ~ lg(speed), cars)",
        "d <- cars; data.table::setnames(d, 'speed', 's'); names(d)",
        "x <- 1; sapply('other.R', source); x",
        "set.seed(1); m <- rpart(dist ~ speed, cars); runif(1)",
        "summary.lm <- function(object) 1; summary(lm(dist ~ speed, cars))",
    ],
)
def test_what_later_code_needs_stops_it(source, run):
    with pytest.raises(NotPorted):
        run(source)


@pytest.mark.parametrize(
    "source",
    [
        "d <- cars; for (i in 1:2) { print(summarise(d, n())); d <- group_by(d, speed) }",
        "f <- function() summarise(d, n()); d <- by_speed; f()",
        "d <- cars; f <- function() d <<- by_speed; d <- cars; f(); summarise(d, n())",
        "for (d in list(by_speed)) print(summarise(d, n()))",
        "parts <- list(); parts$a <- by_speed; summarise(parts$a, n())",
        "d <- NULL; d <- rbind(d, by_speed); summarise(d, n())",
        "summarise(tryCatch(by_speed, error = function(e) cars), n())",
        "summarise(setNames(by_speed, c('a', 'b')), n())",
        "summarise(get('by_speed'), n())",
        "assign('d', by_speed); summarise(d, n())",
        "mutate(by_speed, speed = 1, m = mean(dist))",
    ],
)
def test_groups_are_never_guessed(source):
    gaps = port(f"library(dplyr); by_speed <- group_by(cars, speed); {source}").gaps
    assert "group" in gaps[0].reason


def test_a_new_value_or_seed_mends_a_gap(run):
    printed, _ = run("set.seed(1); x <- kmeans(cars, 2); x <- 3; x; set.seed(1); sample(5, 1)")
    assert printed == "[1] 3\n[1] 1\n"


def test_a_sourced_file_is_ported_in_place(run, tmp_path):
    (tmp_path / "tools.R").write_text("twice <- function(x) 2 * x\ntwice(1)\nprint('read')\n")
    assert run("source('tools.R')\ntwice(2)")[0] == '[1] "read"\n[1] 4\n'


def test_a_column_is_taken_with_brackets_only_by_its_whole_name(run, tmp_path):
    (tmp_path / "d.csv").write_text("height,Gray Matter\n1,2\n")
    source = "d <- read.csv('d.csv')\nd$height\nd$Gray\nd$absent"
    assert 'd["height"]' in port(source, tmp_path).python
    assert run(source)[0] == "[1] 1\n[1] 2\nNULL\n"


@pytest.mark.parametrize(
    ("source", "is_in_place"),
    [
        ("for (i in 2:9) x[i] <- x[i - 1] + mean(x) / length(x)", True),
        ("for (i in 1:9) for (j in 1:9) x[i, j] <- sum(x[i, ] * x)", True),
        ("while (TRUE) x$a[i] <- x$a[i - 1] + x[i, 2]", True),
        ("for (i in 1:9) x[[i]] <- lm(dist ~ speed, cars[-i, ])", True),
        ("f <- function(j) x[j]; for (i in 1:9) x[i] <- f(i)", True),
        ("f <- function() x; g <- function() for (i in 1:9) x[i] <- f()", True),
        ("g <- function() { f <- function() x; for (i in 1:9) x[i] <- f() }", False),
        ("f <- function(v) 1; for (i in 1:9) x[i] <- f(x)", False),
        ("mean <- function(v) v; for (i in 1:9) { x[i] <- 1; y <- mean(x) }", False),
        ("for (i in 1:9) { x[i] <- 1; y <- x[] }", False),
        ("for (i in 1:9) { x[i] <- 1; y <- get('x') }", False),
        ("for (i in 1:9) { x[i] <- 1; fit <- lm(dist ~ speed, cars[x[1:9], ]) }", False),
    ],
)
def test_a_loop_fills_in_place_only_what_it_never_hands_on(source, is_in_place):
    assert ("copy=once" in port(f"x <- i <- 1; {source}").python) == is_in_place


@pytest.mark.parametrize("name", sorted(knowledge.ONLY_READS))
def test_the_functions_that_a_filling_loop_may_call_share_no_memory(name):
    for x in (np.array([3.0, 1.0]), np.array([[3.0, 1.0], [2.0, 5.0]])):
        with contextlib.suppress(RError, TypeError), contextlib.redirect_stdout(io.StringIO()):
            assert not np.shares_memory(np.asarray(CATALOGUE[name].public(x)), x)


def test_the_type_of_residuals_may_come_by_position(run):
    source = 'fit <- glm(am ~ wt, binomial, mtcars)\nidentical(resid(fit, "pearson"), resid(fit, type = "pearson"))'
    assert run(source) == ("[1] TRUE\n", [])


def test_an_update_that_draws_its_data_is_not_ported_for_a_fit_of_unknown_kind():
    refit = "set.seed(1); again <- function(fit) update(fit, data = cars[sample(50), ])\n"
    linear, general = "a <- lm(dist ~ speed, cars)\n", "b <- glm(dist ~ speed, poisson, cars)\n"
    assert port(refit + linear).gaps == port(refit + general).gaps == []
    assert ["kind of fit" in gap.reason for gap in port(refit + linear + general).gaps] == [True]
