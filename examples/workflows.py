"""The two main workflows: a linear regression, and multi-response PLS with cross-validation."""

from rstyle import coef, data, jack_test, lm, plsr, predict, scale, str_, summary

cars = data("cars")
print(str_(cars))
fit = lm("dist ~ speed", cars)
print(summary(fit))
print(predict(fit, {"speed": [10, 21.5]}, interval="prediction"))

oliveoil = data("oliveoil")
X = scale(oliveoil["chemical"])
Y = scale(oliveoil["sensory"])
pls = plsr("Y ~ X", ncomp=3, validation="LOO", jackknife=True)
print(summary(pls))
print(coef(pls))
print(jack_test(pls))
