"""The two main workflows."""

import numpy as np
import pandas as pd
from ports import ported_from

from rstyle import *

prints_as_r = ported_from("cases/main")


@prints_as_r
def test_cars_look():
    cars = data("cars")
    print(str_(cars))
    rprint(head(cars))
    rprint(cor(cars["speed"], cars["dist"]))
    print(summary(cars))


@prints_as_r
def test_cars_by_hand():
    cars = data("cars")
    speed_mean = mean(cars["speed"])
    dist_mean = mean(cars["dist"])
    beta_1 = np.sum(
        (cars["speed"] - speed_mean) * (cars["dist"] - dist_mean) / np.sum((cars["speed"] - speed_mean) ** 2)
    )
    beta_0 = dist_mean - beta_1 * speed_mean
    rprint(np.round(beta_0, 3))
    rprint(np.round(beta_1, 3))


@prints_as_r
def test_cars_dollar_formula():
    cars = data("cars")
    model = lm("cars$dist~cars$speed", data=cars)
    print(round(coefficients(model), 3))
    print(summary(model))


@prints_as_r
def test_cars_lm():
    cars = data("cars")
    fit = lm("dist ~ speed", cars)
    print(fit)
    print(summary(fit))
    print(coef(fit))
    print(predict(fit))
    print(predict(fit, pd.DataFrame({"speed": [10.0, 21.5]}), interval="prediction"))


@prints_as_r
def test_iris_factor():
    iris = data("iris")
    print(summary(lm("Sepal.Length ~ Petal.Width * Species", data=iris)))


@prints_as_r
def test_one_response_scores_loadings():
    attitude = data("attitude")
    fit = plsr("rating ~ .", ncomp=3, data=attitude, scale=True)
    print(scores(fit))
    print(loadings(fit))


@prints_as_r
def test_oliveoil_jackknife():
    oliveoil = data("oliveoil")
    fit = plsr("sensory ~ chemical", ncomp=3, data=oliveoil, validation="LOO", jackknife=True)
    print(summary(fit))
    print(coef(fit))
    print(jack_test(fit))


@prints_as_r
def test_gasoline_train_test():
    gasoline = data("gasoline")
    gasTrain = gasoline.iloc[0:50]
    gasTest = gasoline.iloc[50:60]
    gas1 = plsr("octane ~ NIR", ncomp=10, data=gasTrain, validation="LOO")
    print(summary(gas1))
    print(predict(gas1, ncomp=2, newdata=gasTest))
