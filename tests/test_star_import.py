"""`from rstyle import *` takes no name that a Python user holds."""

import builtins
import math

import rstyle
from rstyle.core import catalogue, loading

AT_THE_ROOT = [loading.package(name) for name in catalogue.AT_THE_ROOT]
HELD = {*dir(builtins), *dir(math), "df", "dt", "time", "letters", "get", "split", "stop", "message", "at"}


def starred():
    names = {}
    exec("from rstyle import *", names)
    return set(names) - {"__builtins__"}


def test_it_takes_no_builtin_or_common_name():
    assert not starred() & HELD


def test_the_other_names_can_be_imported_one_by_one():
    public = {name for package in AT_THE_ROOT for name in package.__all__}
    held_back = {name for package in AT_THE_ROOT for name in getattr(package, "NOT_STARRED", ())}
    assert public - starred() == held_back
    assert all(hasattr(rstyle, name) for name in public)
