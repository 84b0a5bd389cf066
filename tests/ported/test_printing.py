"""Printing, data summaries and the random stream."""

import numpy as np
import pandas as pd
from ports import ported_from

from rstyle import *

prints_as_r = ported_from("cases/printing")


@prints_as_r
def test_numbers():
    rprint([1.0, 2.5, 1000.0])
    rprint([100000.0, 200000.0])
    rprint([123456.0, 0.1])
    rprint([1e-05, 1.0])
    rprint([0.0001, 0.001])
    rprint([1e-300, 1e300])
    rprint([123456789012.0, 1.0])
    rprint([1.5, np.nan, np.inf, -np.inf])
    rprint(1 / 3)
    rprint(0.1 + 0.2)
    rprint(99999.95)
    rprint(100000.0)


@prints_as_r
def test_long_vector():
    set_seed(1)
    rprint(rnorm(23))
    rprint(runif(12, min=10, max=1000))
    rprint(range(1, 41))


@prints_as_r
def test_text_and_logicals():
    rprint(["a", "bb", None, 'say "hi"'])
    rprint([True, False, None])


@prints_as_r
def test_named_vector():
    rprint(pd.Series({"alpha": 1.25, "b": 100.0, "a long name": -0.003}))


@prints_as_r
def test_factors():
    mtcars = data("mtcars")
    iris = data("iris")
    warpbreaks = data("warpbreaks")
    esoph = data("esoph")
    rprint(head(iris["Species"]))
    rprint(head(esoph["agegp"]))
    rprint(gl(2, 3, labels=["lo", "hi"]))
    print(table(mtcars["cyl"]))
    print(table(warpbreaks["wool"], warpbreaks["tension"]))


@prints_as_r
def test_matrices():
    mtcars = data("mtcars")
    trees = data("trees")
    rprint(matrix([1.5, 2, 3, 400, 5, 6.25], nrow=2))
    rprint(cor(mtcars))
    rprint(var(trees))


@prints_as_r
def test_scale_attributes():
    trees = data("trees")
    rprint(scale(head(trees, 4)))


@prints_as_r
def test_data_frames():
    mtcars = data("mtcars")
    iris = data("iris")
    airquality = data("airquality")
    longley = data("longley")
    esoph = data("esoph")
    pressure = data("pressure")
    rprint(head(iris))
    rprint(head(mtcars))
    rprint(head(airquality))
    rprint(tail(longley, 3))
    rprint(head(esoph, 3))
    rprint(pressure)


@prints_as_r
def test_filtered_rows_keep_their_numbers():
    cars = data("cars")
    rprint(cars[cars["speed"] > 23])


@prints_as_r
def test_str():
    mtcars = data("mtcars")
    iris = data("iris")
    airquality = data("airquality")
    esoph = data("esoph")
    print(str_(iris))
    print(str_(airquality))
    print(str_(mtcars))
    print(str_(esoph))


@prints_as_r
def test_summary_vectors():
    cars = data("cars")
    iris = data("iris")
    airquality = data("airquality")
    faithful = data("faithful")
    rock = data("rock")
    print(summary(cars["dist"]))
    print(summary(airquality["Ozone"]))
    print(summary(iris["Species"]))
    print(summary(rock["area"]))
    rprint(quantile(faithful["eruptions"]))


@prints_as_r
def test_summary_frames():
    iris = data("iris")
    airquality = data("airquality")
    pressure = data("pressure")
    print(summary(iris))
    print(summary(airquality))
    print(summary(pressure))


@prints_as_r
def test_digits_option():
    cars = data("cars")
    options(digits=4)
    rprint(cor(cars["speed"], cars["dist"]))
    fit = lm("dist ~ speed", data=cars)
    print(coef(fit))
    print(summary(fit))


@prints_as_r
def test_width_option():
    mtcars = data("mtcars")
    options(width=50)
    fit = lm("mpg ~ .", data=mtcars)
    print(fit)
    print(summary(fit))


@prints_as_r
def test_scipen_option():
    faithful = data("faithful")
    options(scipen=999)
    print(summary(lm("eruptions ~ waiting", data=faithful)))


@prints_as_r
def test_stars_option():
    cars = data("cars")
    options(show_signif_stars=False)
    fit = lm("dist ~ speed", data=cars)
    print(summary(fit))
    print(anova(fit))


@prints_as_r
def test_print_arguments():
    mtcars = data("mtcars")
    fit = lm("mpg ~ wt + hp", data=mtcars)
    rprint(fit, digits=7)
    rprint(summary(fit), digits=6, signif_stars=False)
    rprint(coef(fit), digits=3)


@prints_as_r
def test_coefficient_scales():
    cars = data("cars")
    rock = data("rock")
    print(summary(lm("area ~ peri + shape + perm", data=rock)))
    print(summary(lm("I(dist/1e7) ~ I(speed * 1e5)", data=cars)))
    print(summary(lm("I(dist * 1e9) ~ speed", data=cars)))


@prints_as_r
def test_no_stars_no_legend():
    mtcars = data("mtcars")
    print(summary(lm("qsec ~ 0 + I(drat - 3.6)", data=mtcars)))


@prints_as_r
def test_random_stream():
    set_seed(123)
    rprint(sample(10))
    rprint(sample(100, 5))
    rprint(sample(5, 8, replace=True))
    rprint(rnorm(3, mean=10, sd=2))
    rprint(rbinom(6, size=1, prob=0.4))
    rprint(runif(2))


@prints_as_r
def test_vector_helpers():
    cars = data("cars")
    airquality = data("airquality")
    rprint(seq(0, 1, by=0.25))
    rprint(seq(4, 25, length_out=4))
    rprint(rep(["a", "b"], each=2, times=2))
    rprint(mean(airquality["Ozone"]))
    rprint(mean(airquality["Ozone"], na_rm=True))
    rprint(sd(cars["dist"]))
    rprint(expand_grid(dose=[0.5, 1], supp=["OJ", "VC"]))
