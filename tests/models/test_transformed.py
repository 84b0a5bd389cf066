from ports import ported_from

from rstyle import *

prints_as_r = ported_from("formulas/transformed")


@prints_as_r
def test_new_values():
    speed = data("cars")["speed"]
    print(predict(poly(speed, 2), [3, 30]))
    print(head(predict(ns(speed, df=3), [3, 12, 30])))
    print(head(predict(bs(speed, df=4, degree=2), [5, 12])))
