"""Random formulas over random frames, against a live R."""

import warnings

import numpy as np
import pytest
from live_r import SEED, case_count, run_r
from ports import CONDITION
from random_formulas import (
    FACTOR_FORMS,
    NUMERIC_FORMS,
    ROWS,
    TRAINING_FORMS,
    Formulas,
    r_frame,
    r_vector,
    random_frame,
)

from rstyle import RError, RWarning, as_formula, formula, lm, model_matrix, options, terms, update

pytestmark = pytest.mark.live_r

FORMULAS_PER_FRAME = 50
CODINGS = ["contr.treatment"] * 3 + ["contr.sum", "contr.helmert", "contr.SAS"]
SETUP = r"""
library(splines)
used_levels <- function(fit) {
  factors <- attr(terms(fit), "factors")
  if (length(factors)) fit$xlevels[names(fit$xlevels) %in% rownames(factors)[rowSums(factors) > 0]]
}
show <- function(X) {
  cat(rownames(X), "\n", sep = "|"); cat(colnames(X), "\n", sep = "|")
  cat(sprintf("%.12g", crossprod(cos(seq_len(nrow(X))), X)), "\n")
}
"""


def frames_and_formulas(rng, count, forms):
    """R code that defines the frames `d0`, `d1`, ..., and for each formula its frame's name and value."""
    setup, cases = SETUP, []
    for number in range(count):
        if number % FORMULAS_PER_FRAME == 0:
            (frame, matrix), name = random_frame(rng), f"d{number}"
            setup += f"{name} <- {r_frame(frame)}\n{name}$M <- matrix({r_vector(matrix.T.ravel().tolist())}, {ROWS})\n"
            frame[["M.1", "M.2", "M.3"]] = matrix
        cases.append((name, frame, Formulas(rng, forms)))
    return setup, cases


def outcome(compute):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RWarning)
        try:
            return compute()
        except RError as error:
            return error


def difference(printed, ours):
    """What is wrong with our matrix, text or error, given what R printed."""
    failed = any(kind == "Error" for kind, _ in CONDITION.findall(printed))
    if failed or isinstance(ours, RError):
        return None if failed == isinstance(ours, RError) else f"R: {printed[:200]!r}, rstyle: {ours!s:.200}"
    printed = CONDITION.sub("", printed)
    if isinstance(ours, str):
        return None if ours == printed else f"R:\n{printed}rstyle:\n{ours}"
    rows, names, sums = printed.split("\n")[-4:-1]
    if names != "|".join(ours.columns) + "|":
        return f"R: {names:.400}\nrstyle: {'|'.join(ours.columns):.400}"
    if rows != "".join(f"{position + 1}|" for position in ours.index):
        return f"R has the rows {rows}"
    expected = np.array([np.nan if word == "NA" else float(word) for word in sums.split()])
    values = ours.to_numpy()
    gaps = np.abs(np.cos(np.arange(len(ours)) + 1) @ values - expected)
    wrong = (gaps > 1e-9 * (np.abs(values).sum(axis=0) + 1e-3)) | (np.isnan(gaps) & np.isfinite(expected))
    return f"values differ in {list(ours.columns[wrong])[:3]}" if wrong.any() else None


def assert_agree(setup, cases):
    """Each case is R code and our outcome."""
    printed = run_r([code for code, _ in cases], setup)
    found = [(code, difference(text, ours)) for (code, ours), text in zip(cases, printed, strict=True)]
    wrong = [f"{code}\n{problem}" for code, problem in sorted(found, key=lambda f: len(f[0])) if problem]
    assert not wrong, f"{len(wrong)} of {len(cases)} differ:\n\n" + "\n\n".join(wrong[:12])
    assert sum(isinstance(ours, RError) for _, ours in cases) < len(cases) / 5


def test_model_matrices():
    rng = np.random.default_rng([SEED, 1])
    setup, drawn = frames_and_formulas(rng, case_count(150), NUMERIC_FORMS + FACTOR_FORMS + TRAINING_FORMS)
    cases = []
    for name, frame, make in drawn:
        text, coding = make.formula(), make.pick(CODINGS)
        with options(contrasts=[coding, "contr.poly"]):
            ours = outcome(lambda text=text, frame=frame: model_matrix(text, frame, env={}))
        cases.append(
            (
                f"{{options(contrasts = c('{coding}', 'contr.poly')); show(model.matrix({text}, {name}))}}",
                ours,
            )
        )
    assert_agree(setup, cases)


def test_model_matrices_of_new_rows():
    rng = np.random.default_rng([SEED, 2])
    setup, drawn = frames_and_formulas(rng, case_count(100), NUMERIC_FORMS + FACTOR_FORMS)
    cases = []
    for name, frame, make in drawn:
        text = f"y ~ {make.right_side()}"
        new = frame.assign(x=frame["x"] * 1.5, p=frame["p"] + 0.25)
        ours = outcome(lambda t=text, d=frame, new=new: model_matrix(lm(t, d, env={}), data=new))
        code = f"{{fit <- lm({text}, {name}); new <- {name}; new$x <- new$x * 1.5; new$p <- new$p + 0.25"
        # Variables that no term uses would drop R's rows, so R keeps to the rows that we return.
        rows = "TRUE" if isinstance(ours, RError) else r_vector((ours.index + 1).tolist())
        frame_code = "model.frame(terms(fit), new, na.action = na.pass, xlev = used_levels(fit))"
        matrix_code = f"model.matrix(terms(fit), {frame_code}, contrasts.arg = fit$contrasts)"
        cases.append((f"{code}; show({matrix_code}[{rows}, , drop = FALSE])}}", ours))
    assert_agree(setup, cases)


def printed_case(make):
    old, dotted = make.formula(), make.formula(".")
    new = f"{make.pick(['.', '', 'log(.)'])} ~ {make.right_side('.', '.')}"
    data = {name: [1] for name in ("y", "x", "a b", "f")}
    code, compute = make.pick(
        [
            (f"print({old})", lambda: as_formula(old)),
            (f"terms({old})", lambda: terms(old)),
            (f"update({old}, {new})", lambda: update(old, new)),
            (f"formula(terms({dotted}, data = d))", lambda: formula(terms(dotted, data))),
        ]
    )
    return code, outcome(lambda: f"{compute()}\n")


def test_printed_formulas_terms_and_updates():
    # R's update() loses the parentheses of a term such as (x <= z), and with them the meaning.
    forms = [form for form in NUMERIC_FORMS + FACTOR_FORMS + TRAINING_FORMS if form[0] != "("]
    make = Formulas(np.random.default_rng([SEED, 3]), forms)
    cases = [printed_case(make) for _ in range(case_count(150))]
    assert_agree("d <- data.frame(y = 1, x = 1, `a b` = 1, f = 1, check.names = FALSE)", cases)
