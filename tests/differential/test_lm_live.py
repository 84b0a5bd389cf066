"""Random linear models, printed here and by a live R."""

import contextlib
import io
import re
import warnings

import numpy as np
import pandas as pd
import pytest
from live_r import SEED, case_count, run_r
from ports import CONDITION

import rstyle

MAIN_EFFECTS = ["a", "b", "c", "f", "g", "I(a^2)", "twin"]
CROSSED = ["a*g", "b*f", "f*g", "a*b"]
UNMARGINED = ["a:b", "a:f", "f:g", "f/c"]
UPPER = "~ . + a*b + f*c + g + p"
# The commands are R. Their Python differs only in spelling.
COMMANDS = [
    "summary(fit, correlation = TRUE)",
    "anova(fit)",
    "anova(update(fit, ~ . - a - f), fit, update(fit, ~ . + p))",
    'drop1(fit, test = "F")',
    "step(fit)$anova",
    "confint(fit, level = 0.9)",
    "logLik(fit, REML = TRUE)",
    "BIC(fit)",
    "extractAIC(fit)",
    "predict(fit, new, se.fit = TRUE)",
    'predict(fit, new, interval = "prediction")',
    'predict(fit, interval = "confidence")',
    'predict(fit, new, type = "terms", se.fit = TRUE)',
    'residuals(fit, type = "partial")',
]
# R loses an interaction here when rewriting the formula renames it, which takes a missing margin.
WITH_SCOPE = [
    'drop1(fit, ~ ., scale = 2, test = "Chisq")',
    f'add1(fit, {UPPER}, test = "F")',
    f'add1(fit, {UPPER}, k = 3, test = "Chisq")',
    f"step(fit, {UPPER})",
    'step(fit, direction = "both", k = 5, scale = 3)$anova',
]
INFLUENCE = [
    "lm.influence(fit)",
    "rstandard(fit)",
    "rstudent(fit)",
    "covratio(fit)",
    "influence.measures(fit)",
    "summary(influence.measures(fit))",
]


def in_python(command):
    command = re.sub(r"~ \.[^,)]*", r'"\g<0>"', command).replace("TRUE", "True")
    return re.sub(r"(?<=[a-z])\.(?=[a-z])", "_", command).replace("$", ".")


def random_frame(rng, rows):
    d = pd.DataFrame(rng.normal([0, 5, -20], [1, 2, 9], (rows, 3)).round(9), columns=["a", "b", "c"])
    d["p"] = rng.uniform(0.5, 9, rows).round(9)
    d["f"] = rng.permutation(np.resize(["u", "v", "w"], rows))
    d["g"] = rng.permutation(np.resize(["no", "yes"], rows))
    d["twin"] = 2 * d["b"]
    d["w"] = rng.uniform(0.2, 3, rows).round(2)
    d["w0"] = d["w"] * (np.arange(rows) % 11 != 3)
    d["y"] = (3 + d["a"] * (d["f"] == "v") + 0.3 * d["b"] + rng.normal(0, 1.5, rows)).round(9)
    return d


def random_case(rng):
    d, new = random_frame(rng, rng.integers(50, 80)), random_frame(rng, 4)
    new.loc[2, "a"] = np.nan
    has_margins, has_slope = rng.random(2) < 0.7
    terms = ["log(p)"] * int(has_slope) + list(rng.choice(MAIN_EFFECTS, rng.integers(1, 5), replace=False))
    terms += list(rng.choice(CROSSED if has_margins else UNMARGINED, rng.integers(0, 3), replace=False))
    terms += ["offset(p)"] * (rng.random() < 0.2) + ["0"] * (rng.random() < 0.2)
    weights, excluded = rng.choice(["", "", "w", "w0"]), rng.random() < 0.3
    if rng.random() < 0.5:
        d.loc[[1, 7], rng.choice(["y", "y", "c"])] = np.nan
    formula = f"y ~ {' + '.join(terms)}"
    r = f"lm({formula}, d{f', weights = {weights}' * bool(weights)}{', na.action = na.exclude' * excluded})"
    options = (f', weights="{weights}"' if weights else "") + ", na_action=na_exclude" * excluded
    commands = COMMANDS + WITH_SCOPE * int(has_margins)
    # Without a common slope some dfbetas are rounding noise. R misaligns zero weights with excluded rows.
    if has_slope and not (excluded and weights == "w0"):
        commands = commands + INFLUENCE
    if "twin" in terms:  # R's change in deviance for an aliased term is rounding noise
        commands = [command.removesuffix("$anova") for command in commands]
    return {"d": d, "new": new}, r, f'lm("{formula}", d{options})', commands


def printed(code, scope):
    out = io.StringIO()
    with contextlib.redirect_stdout(out), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", rstyle.RWarning)
        try:
            rstyle.rprint(eval(code, scope))
        except rstyle.RError:
            return out.getvalue(), {"Error"}
    return out.getvalue(), {"Warning"} if caught else set()


@pytest.mark.live_r
def test_random_models_print_as_in_r():
    rng = np.random.default_rng(SEED)
    cases = [random_case(rng) for _ in range(case_count(6))]
    snippets = []
    for frames, r_fit, _, commands in cases:
        reads = [f"{name} <- read.csv(text = {d.to_csv(index=False)!r})" for name, d in frames.items()]
        snippets += ["\n".join([*reads, f"fit <- {r_fit}"]), *commands]
    outputs, differences = iter(run_r(snippets)), []
    for frames, r_fit, python_fit, commands in cases:
        scope = {name: getattr(rstyle, name) for name in rstyle.__all__} | frames
        scope["fit"] = eval(python_fit, scope)
        next(outputs)
        for command in commands:
            output = next(outputs)
            kinds = {kind for kind, _ in CONDITION.findall(output)}
            expected = CONDITION.sub("", output), kinds & {"Error"} or kinds
            if (found := printed(in_python(command), scope)) != expected:
                differences.append((r_fit, command, expected, found))
    assert not differences, "\n".join(
        f"{fit}: {command}\nR {r[1]}:\n{r[0]}rstyle {ours[1]}:\n{ours[0]}"
        for fit, command, r, ours in differences[:3]
    )
