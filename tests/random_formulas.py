"""Random data frames and formulas, each written both for R and for rstyle."""

import numpy as np
import pandas as pd

ROWS = 40
NUMBERS = ["x", "z", "p", "k", "`a b`", "w.1", "é"]
FACTORS = ["f", "g", "h", "o", "b"]
WORDS = ["a", "A", "b", "B c", "ab", "a-b", "_z", "10", "9", "é", "Zed", "x.1", "(q)"]

NUMERIC_FORMS = [
    "log(p)", "log(p, 2)", "log(p,base=3)", "sqrt(p)", "exp(-p)", "abs({n})", "I({n}^2)", "I({n}*{m})",
    "I(-{n}^2/3)", "I({n} %% 2)", "I(k %/% 2L)", "I(1e-3*{n}+1e5)", "I(({n}+{m})/2)", "pmax({n}, {m})",
    "pmin({n}, 0.5, na.rm=TRUE)", "ifelse({n} > 0, {m}, 0)", "ifelse(b, 1, {n})", "as.numeric(f)",
    "as.integer(o)", "as.numeric(b)", "floor({n})", "round({n}, 1)", "sin(2*pi*{n})", "poly({c}, 2)",
    "poly({c}, degree=3)", "poly({n}, 2, raw=TRUE)", "poly(x, p, degree=2)", "polym(x, p, degree=2, raw=T)",
    "ns({c}, 3)", "ns(z, df=2)", "ns(x, knots=c(-.2,.3))", "ns(p, 4, intercept=TRUE)", "bs({c}, 5)",
    "bs(z, df=3, degree=1)", "bs(x, knots=0, degree=2)", "splines::ns(log(p), 2)", "scale({n})",
    "scale({n}, scale=FALSE)", "scale(cbind(x, p), center=FALSE)", "cbind({n}, {m})", "cbind(u=x, p^2)",
    "M", "M[,1]", "M[, -1]", "rowMeans(M)", "I(M %*% c(1,2,3))", "day", "as.numeric(day - as.Date('2020-01-01'))",
    "qlogis(p/(1+p))", "pnorm({n})", "lgamma(p)", "findInterval({n}, c(0, 1))", "match(g, c('b','a'), 0)",
    "I(b+1)", "I(!b)", "sign({n})", "atan2({n}, p)", "c(a=1,b=5)[1+b]",
]  # fmt: skip
FACTOR_FORMS = [
    "factor(k)", "as.factor(g)", "ordered(k)", "factor(k, levels=4:1)", "relevel(f, 2)", "factor(b)",
    "I({n} > 0)", "({n} <= {m})", "I(b & {n} > 0)", "I(k %in% 2:3 | b)", "I(o >= 'mid')", "I(g < 'b')",
    "interaction(f, b)", "interaction(b, h, sep='_', lex.order=TRUE)", "cut({n}, c(-Inf,0,1,Inf))",
    "cut(p, c(0,1,2,100), right=FALSE, labels=c('s','m','l'))", "C(f, sum)", "C(o, contr.helmert, 1)",
    "C(f, contr.SAS)", "C(h, poly)", "C(f, base=2)", "ifelse({n} > 0, 'up', 'Down')", "is.na(z)",
    "xor(b, x > 0)", "as.character(k)", "addNA(h)", "paste(b, k > 2)", "I(weekdays(day, TRUE) < 'N')",
    "quarters(day)", "format(day, '%Y')", "I(day > '2020-06-01')",
]  # fmt: skip
# R computes these afresh from new rows, so only their training columns are compared.
TRAINING_FORMS = [
    "I({c} - mean({c}))", "I(scale({n})^2)", "I(z/sd(z, na.rm=TRUE))", "cut({n}, 3)", "rank({n})",
    "cut(x, quantile(x), include.lowest=TRUE)", "cumsum({c})", "c(0, diff({n}))", "ave({c}, f)",
    "reorder(f, {c})", "reorder(g, x, median)", "factor(b, labels=c('no','yes'))", "droplevels(f)",
    "poly(x, 2)[, 2]", "I(x > median(x))", "as.numeric(factor(g))", "seq_along(x)", "rev({n})",
    "factor(h, exclude=NULL)", "I(x/IQR(x) + mad(p))", "interaction(f, g, drop=TRUE)", "I(x - x[1])",
]  # fmt: skip


def random_frame(rng):
    def spread(values):
        return rng.permutation(np.resize(np.array(values, dtype=object), ROWS))

    def words(count):
        return rng.choice(WORDS, count, replace=False).tolist()

    def normal(*shape):
        return rng.normal(size=(ROWS, *shape)).round(3)

    levels, grades = words(3), ["lo", "mid", "hi", "top"]
    frame = pd.DataFrame(
        {
            "y": normal(),
            "x": normal(),
            "z": np.where(rng.random(ROWS) < 0.08, np.nan, normal()),
            "p": np.exp(normal()).round(3),
            "k": spread([1, 2, 3, 4]).astype(int),
            "a b": normal() * 100,
            "w.1": normal(),
            "é": normal(),
            "f": pd.Categorical(spread(levels), levels),
            "g": spread(words(rng.integers(2, 5))),
            "h": spread([*words(2) * 6, None]),
            "o": pd.Categorical(spread(grades), grades, ordered=True),
            "b": spread([True, False]).astype(bool),
            "day": pd.PeriodIndex.from_ordinals(18262 + rng.integers(0, 700, ROWS), freq="D"),
        }
    )
    return frame, normal(3)


def r_vector(values):
    def spelled(value):
        if pd.isna(value):
            return "NA"
        return str(value).upper() if isinstance(value, bool) else repr(value)

    return f"c({', '.join(map(spelled, values))})"


def r_column(column):
    if column.dtype == "category":
        levels, ordered = r_vector(column.cat.categories), str(column.cat.ordered).upper()
        return f"factor({r_vector(column.tolist())}, {levels}, ordered = {ordered})"
    if column.dtype == "period[D]":
        return f"as.Date({r_vector(column.astype(str))})"
    return r_vector(column.tolist())


def r_frame(frame):
    columns = ",\n".join(f"`{name}` = {r_column(column)}" for name, column in frame.items())
    return f"data.frame({columns}, check.names = FALSE)"


class Formulas:
    def __init__(self, rng, forms):
        self.rng, self.forms = rng, forms

    def pick(self, options):
        return options[self.rng.integers(len(options))]

    def variable(self):
        if self.rng.random() < 0.55:
            return self.pick(NUMBERS + FACTORS * 2)
        complete = self.pick(["x", "p", "`a b`"])
        return self.pick(self.forms).format(n=self.pick(NUMBERS), m=self.pick(NUMBERS), c=complete)

    def term(self, pool, depth):
        roll = self.rng.random()
        if depth == 0 or roll < 0.35:
            return self.pick(pool)
        if roll < 0.42:
            return f"({self.sum(pool, depth - 1)})^{self.pick([2, 2, 3])}"
        if roll < 0.58:
            return f"({self.sum(pool, depth - 1)})"
        operator = self.pick([":", ":", "*", " * ", "/", " %in% "])
        return self.term(pool, depth - 1) + operator + self.term(pool, depth - 1)

    def sum(self, pool, depth):
        text = self.term(pool, depth)
        for _ in range(self.rng.integers(3)):
            operand = self.pick(["0", "1"]) if self.rng.random() < 0.12 else self.term(pool, depth)
            text += self.pick([" + ", "+", " + ", " - "]) + operand
        return text

    def right_side(self, *extra):
        pool = [*(self.variable() for _ in range(self.rng.integers(2, 5))), *extra]
        start = self.pick([""] * 8 + ["0 + ", "-1 + ", "offset(x) + "])
        return start + self.sum(pool, 2)

    def formula(self, *extra):
        return f"{self.pick(['y', 'y', 'y', 'log(abs(y)+1)', ''])} ~ {self.right_side(*extra)}"
