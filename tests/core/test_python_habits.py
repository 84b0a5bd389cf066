"""Where a value has an R reading and a Python reading, the result is right on both, or it is refused."""

import gc
import pickle
import weakref

import formulaic
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from ports import ported_from

import rstyle as r
from rstyle import *

as_r = ported_from("core/habits")
cars, mtcars, gasoline, iris = map(data, ("cars", "mtcars", "gasoline", "iris"))
power_k = 1


def same(first, second):
    np.testing.assert_allclose(np.asarray(first, float), np.asarray(second, float), rtol=1e-9)


# Positions


@as_r
def test_an_index_means_labels():
    d = mtcars.reset_index(drop=True).sample(frac=1, random_state=0)
    rows = d.index[d.cyl > 4]
    print(coef(lm("mpg ~ wt", d, subset=rows)))
    print(coef(lm("mpg ~ wt", d, subset="rows")))


@as_r
def test_positions_of_rs_functions():
    set_seed(1)
    train = sample(50, 20)
    print(coef(lm("dist ~ speed", cars, subset=pickle.loads(pickle.dumps(train)))))
    print(coef(lm("dist ~ speed", cars, subset=-train)))
    print(coef(lm("dist ~ speed", cars, subset=setdiff(seq_len(50), train))))
    print(coef(lm("dist ~ speed", cars, subset=c(np.arange(10, 30) + 1))))
    for i in seq_len(2):
        print(coef(lm("dist ~ speed", cars, subset=-i)))


def shifted_in_place():
    rows = seq(11, 30)
    rows -= 1
    return rows


@pytest.mark.parametrize(
    "rows",
    [
        np.arange(10, 30), list(np.arange(10, 30)), pd.Series(range(10, 30)), pl.Series(range(10, 30)), range(20), np.where(cars.speed > 9),
        [0, 1, 2, 3], -np.argmax(cars.dist), seq(11, 30) - 1, shifted_in_place(), sort(np.arange(10, 30)),
    ],
)  # fmt: skip
@pytest.mark.parametrize("as_text", [False, True])
def test_positions_that_may_count_from_zero_are_refused(rows, as_text):
    with pytest.raises(RError, match=r"may count from 0.*iloc"):
        lm("dist ~ speed", cars, subset="rows" if as_text else rows)


def test_numpys_positions_are_refused_wherever_r_would_count_from_one():
    rows, fit = np.array([1, 2, 3]), lm("mpg ~ wt + hp + qsec", mtcars)
    for call in (
        lambda: lm("dist[rows] ~ speed[rows]", cars),
        lambda: lm("dist ~ speed", cars, subset="-rows"),
        lambda: confint(fit, rows),
        lambda: predict(fit, type="terms", terms=rows),
        lambda: subset(mtcars, select=rows),
    ):
        with pytest.raises(RError, match="may count from 0"):
            call()


def test_labels_that_are_absent_or_repeated_are_refused():
    with pytest.raises(RError, match="has no 50"):
        lm("dist ~ speed", cars, subset=pd.Index([1, 2, 50]))
    with pytest.raises(RError, match="several rows"):
        lm("dist ~ speed", pd.concat([cars, cars]), subset=cars.index[:9])


# Labels


@as_r
def test_given_labels():
    rprint(pd.DataFrame({2001: {"n": 3.5}, 2002: {"n": 4.5}}).T)
    rprint(pd.DataFrame({"n": [3.5, 4.5, 1]}, index=[1, 2, 3]))
    rprint(pd.Series({4: 26.7, 6: 19.7}))
    print(c(a=26.7, b=19.7).set_axis([4, 6]))
    print(resid(lm("dist ~ speed", cars)).groupby(np.repeat([1, 2], 25)).agg(["mean"])["mean"])
    print(resid(lm("y ~ x", pd.DataFrame({"x": [1, 2, 3, 4], "y": [2, 1, 5, 4]}, index=range(2001, 2005)))))
    rprint(pd.DataFrame({900: [0.5], 902: [1.5]}))


@as_r
def test_row_positions():
    d = pd.DataFrame({"x": np.arange(1, 31) / 2, "y": np.arange(1, 31) ** 2 % 11})
    rprint(d.tail(2))
    print(resid(lm("y ~ x", d[d.x > 13])))
    rprint(data("cars").tail(1))


def test_rows_that_a_filter_left_still_count_from_one():
    d = pd.DataFrame({"y": np.arange(60.0) % 7})
    d = d[d.y > 1]
    assert case_names(lm("y ~ 1", d))[:6] == ["3", "4", "5", "6", "7", "10"]


@as_r
def test_repeated_rows():
    rprint(cars.iloc[[0, 0, 1, 0]])
    print(resid(lm("mpg ~ wt", mtcars.iloc[[0, 0, 1, 2]])))
    print(predict(lm("dist ~ speed", cars), cars.iloc[[1, 1]], interval="confidence"))


# Numbers


@as_r
def test_arithmetic():
    x = as_matrix(mtcars.iloc[:3, :2])
    print(x - rowMeans(x))
    print(x / [1, 2, 4])
    fit = lm("dist ~ speed", cars)
    rprint(coef(fit)[["speed"]] * np.array([10, 20]))
    rprint(unname(cars.dist[30:33] - predict(fit, {"speed": cars.speed.to_numpy()[30:33]})))
    p = predict(plsr("octane ~ NIR", 3, data=gasoline[:50]), gasoline[50:52], ncomp=[2, 3])
    print(gasoline["octane"][50:52] - p)
    print(data_frame(y=[1, 2], pred=p))
    print(data_frame(p[:, :, [1]]))
    print(signif(p, 3))
    rprint(mean(p))


def test_arithmetic_that_r_and_pandas_read_apart_is_refused():
    x, air = as_matrix(mtcars), data("airquality")
    for call in (
        lambda: x - colMeans(x),
        lambda: np.maximum(x, np.ones(11)),
        lambda: cov(x) / np.ones(11),
        lambda: air.Ozone - fitted(lm("Ozone ~ Wind", air)),
        lambda: x["wt"].iloc[1:] - x["wt"].iloc[:-1],
        lambda: x - x.iloc[:4],
    ):
        with pytest.raises(RError):
            call()
    same(x - np.asarray(colMeans(x))[None, :], x.sub(x.mean(), axis=1))


@as_r
def test_doubles():
    for x in (rep(0, 2), rep(NA, 2), c(1, 2)):
        x[0] = 0.5
        rprint(x)
    rprint(c(1, NA, 100000))
    rprint(c("a", NA))
    rprint(rowSums(matrix([0.1, 0.2, 0.3], 1)) == 0.6)
    rprint(mean([0.1, 0.2, 0.3]) == 0.2)


def test_a_fraction_is_never_cut_off():
    with pytest.raises(RError, match="as_numeric"):
        seq_len(3)[0] = 0.5


def test_none_among_values_is_refused():
    for values in ((1, None), (1, None, 3), (None, 2, 3)):
        with pytest.raises(RError, match="write NA"):
            c(*values)
    assert list(c(None, 2)) == [2]


@pytest.mark.parametrize(
    "make", [pd.DataFrame, pl.DataFrame, pa.table, lambda d: pd.DataFrame(d).convert_dtypes()]
)
def test_single_precision_compares_as_typed_and_long_ids_never_merge(make):
    d = make({"dose": np.float32([0.1, 0.2, 0.3, 0.4]), "y": [1, 3, 2, 5], "id": 10**18 + np.arange(4)})
    assert nobs(lm("y ~ dose", d, subset="dose <= 0.3")) == 3
    assert "factor(dose)0.3" in coef(lm("y ~ factor(dose)", d))
    with pytest.raises(RError, match="cannot tell apart"):
        lm("y ~ factor(id)", d)


def test_groups_that_are_spelled_alike_never_merge():
    assert nlevels(factor([1e15 + 1, 1e15 + 2])) == 2
    with pytest.raises(RError, match=r"both spelled '1\.5\.2'"):
        interaction([1.5, 1], [2, 5.2])
    assert list(ave([1, 3], [1.5, 1], [2, 5.2])) == [1, 3]


@as_r
def test_missing_level():
    g = addNA(factor(["a", None, "NA"]))
    for value in (g, levels(g), as_character(g), factor(g), str_(g), paste(g)):
        rprint(value)
    encoded = pa.array(["a", None, "b"]).dictionary_encode(null_encoding="encode")
    print(coef(lm("y ~ addNA(g)", {"y": [1, 2, 4], "g": encoded})))


@as_r
def test_times_within_a_second():
    rprint(levels(factor(pd.to_datetime(["2020-01-01 00:00:00.25", "2020-01-01 00:00:00.5"]))))


# Names


@as_r
def test_update_reads_names_again():
    d, k = mtcars, 2
    fit = lm("mpg ~ poly(wt, k)", data=d[d.hp > 60], weights=d.cyl[d.hp > 60])
    d, k = d[d.wt < 5], 1
    print(coef(update(fit)))


def test_each_fit_of_a_loop_keeps_its_own_data():
    fits = []
    for k, part in mtcars.groupby("gear"):  # noqa: B007
        fits.append(lm("mpg ~ I(wt^k)", part))
    for fit in fits:
        same(coef(update(fit)), coef(fit))


def test_update_refuses_what_it_cannot_repeat():
    d = mtcars
    fit = lm("mpg ~ wt", d.sample(20))
    same(coef(update(fit)), coef(fit))
    d = d[d.wt < 5]
    with pytest.raises(RError, match="'d' has changed since: pass data= again"):
        update(fit)


def test_update_refuses_a_name_with_two_meanings():
    def refitted(fit, cars, power_k):
        with pytest.raises(RError, match="its own 'cars'"):
            update(fit)
        with pytest.raises(RError, match="each have a variable"):
            update(fit, ". ~ I(speed^power_k)", data=cars)
        return update(fit, ". ~ I(speed^power_k)", data=cars, env={"power_k": power_k})

    def made():
        return lm("dist ~ speed", cars)

    same(coef(refitted(made(), cars[:20], 2)), coef(lm("dist ~ I(speed^2)", cars[:20])))


@pytest.mark.parametrize("model", [lm, glm])
@pytest.mark.parametrize("choose", [lambda fit: step(fit, trace=0), lambda fit: add1(fit, "~ . + hp")])
def test_selection_never_mixes_old_and_new_data(model, choose):
    d = mtcars.copy()
    fit = model("mpg ~ wt + qsec + drat", data=d)
    d["mpg"] = np.log(d.mpg)
    with pytest.raises(RError, match=r"changed since the fit \('mpg' differs\)"):
        choose(fit)


def test_a_nested_function_sees_the_variables_around_it_or_none():
    def outer(power_k):
        def inner():
            return [len(coef(lm("mpg ~ poly(wt, power_k)", mtcars))) for _ in "a"]

        return inner(), inner

    inside, escaped = outer(3)
    assert inside == [4]
    with pytest.raises(RError, match=r"'power_k'.*outer\(\), which has returned"):
        escaped()


def test_a_formula_remembers_where_it_was_made():
    def make(power_k):
        return as_formula("mpg ~ I(wt^power_k)")

    squared, cubed = make(2), make(3)
    expected = lm("mpg ~ I(wt^2)", mtcars)
    for kept in (squared, pickle.loads(pickle.dumps(squared)), update(squared, ". ~ ."), terms(squared)):
        same(coef(lm(kept, mtcars)), coef(expected))
        same(model_matrix(kept, mtcars), model_matrix(expected))
    same(coef(lm(formula(lm(squared, mtcars)), mtcars)), coef(expected))
    same(coef(lm(cubed, mtcars, env={"power_k": 2})), coef(expected))


def test_a_fit_keeps_no_variable_that_it_did_not_use():
    def fitted_here():
        large = np.ones(9)
        return lm("dist ~ speed", cars), weakref.ref(large)

    fit, large = fitted_here()
    gc.collect()
    assert large() is None


def test_flat_columns_come_before_the_callers_variable():
    X = np.zeros((32, 2))
    d = mtcars.rename(columns={"hp": "X.1", "wt": "X.2"})
    same(coef(lm("mpg ~ X", d)), coef(lm("mpg ~ hp + wt", mtcars)))


def test_formulaics_python_is_one_column_or_refused():
    same(coef(lm(formulaic.Formula("mpg ~ {wt + hp}"), mtcars)), coef(lm("mpg ~ I(wt + hp)", mtcars)))
    with pytest.raises(RError, match="counts from 0"):
        lm(formulaic.Formula("mpg ~ {wt - wt[1]}"), mtcars)


def test_a_modules_alias_stays_out_of_the_call():
    assert 'family = poisson(link = "sqrt")' in str(r.glm("carb ~ wt", r.poisson(link="sqrt"), mtcars).call)


# Formulas


@as_r
def test_kept_order():
    rprint(attr(terms("breaks ~ wool:tension + wool", keep_order=True), "term.labels"))
    print(coef(lm(terms("mpg ~ wt:hp + wt", keep_order=True), mtcars)))


@as_r
def test_model_matrix_as_a_response():
    fit = plsr("model.matrix(~ Species - 1) ~ Sepal.Length + Petal.Width", 2, data=iris)
    print(summary(fit))
    print(RMSEP(pickle.loads(pickle.dumps(fit)), newdata=iris.iloc[[0, 1, 59]], ncomp=2))


@as_r
def test_own_function_keeps_names():
    def twice(x):
        return 2 * x

    X = as_matrix(mtcars[["wt", "hp"]])
    print(coef(lm("mtcars$mpg ~ twice(X)")))


@as_r
def test_draws_in_a_formula():
    def shaken(v):
        return v + rnorm(len(v))

    y, x = cars.dist, cars.speed
    set_seed(1)
    print(coef(lm("sample(y) ~ shaken(x)")))
    rprint(runif(1))


@as_r
def test_snv():
    fit = plsr("octane ~ t(scale(t(NIR)))", ncomp=4, data=gasoline[:30])
    rprint(np.sqrt(mean((predict(fit, gasoline[30:], ncomp=4) - gasoline["octane"][30:]) ** 2)))


@as_r
def test_three_way_arrays():
    left = residuals(plsr("cbind(mpg, qsec) ~ wt + hp", 2, data=mtcars))
    rprint(apply(left, 3, sd))
    rprint(apply(left, [2, 3], np.max))
    rprint(colMeans(left**2))
    rprint(head(rowSums(left), 2))
    rprint(cor(left[:, [0], [1]], mtcars.mpg))
    rprint(which_max(left))


def test_an_index_among_the_segments_means_labels():
    d = mtcars.set_axis(pd.Index(range(1, 33), name="id")).sample(frac=1, random_state=0)
    fit = plsr("mpg ~ wt + hp", data=d, validation="CV", segments=d.groupby("cyl").groups)
    same(fit.validation.PRESS, crossval(fit, fac2seg(factor(d.cyl))).validation.PRESS)


@pytest.mark.parametrize("term", ["X", "rowMeans(X)", "I(X %*% c(1, 2))", "scale(X)"])
def test_new_columns_are_matched_by_their_wavelengths(term):
    X = mtcars[["wt", "hp"]].set_axis([900, 902], axis=1)
    fit = lm(f"y ~ {term}", {"y": mtcars.mpg, "X": X})
    same(predict(fit, {"X": X[[902, 900]]}), fitted(fit))
    with pytest.raises(RError, match="lacks '900'"):
        predict(fit, {"X": X.set_axis([902, 904], axis=1)})


# The caller, as R's functions find it


@pytest.mark.parametrize(
    "call", [lambda: as_numeric(["a"]), lambda: cbind([1, 2, 3], [1, 2]), lambda: dbinom(0.5, 3, 0.2)]
)
def test_a_functions_warning_points_at_the_callers_line(call):
    with pytest.warns(RWarning) as caught:
        call()
    assert [(each.filename, each.lineno) for each in caught] == [(__file__, call.__code__.co_firstlineno)]


@pytest.mark.parametrize("function", [as_matrix, scale])
def test_a_function_numbers_filtered_rows_as_they_stand_in_the_callers_frame(function):
    whole = pd.DataFrame({"y": [1.0, 2, 4, 3, 7, 9], "x": [1.0, 2, 3, 4, 5, 6]})
    assert list(rownames(function(whole[whole.x > 3]))) == ["4", "5", "6"]
