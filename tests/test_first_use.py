"""Loading on first use gives what loading everything gives. Each case needs a process of its own."""

import ast
import inspect
import pickle
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from public import PACKAGES

import rstyle
from rstyle.core import catalogue, loading, rooms
from rstyle.core.keywords import unchecked

OTHER_VARIABLES = {"print": "plain_text", "display": "cell_text", "step": "quick_search"}


def in_new_process(code):
    done = subprocess.run([sys.executable, "-c", textwrap.dedent(code)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_imports_read_as_text_are_those_that_editors_see():
    for module in (rstyle, *PACKAGES):
        block = next(node for node in ast.parse(inspect.getsource(module)).body if isinstance(node, ast.If))
        seen = {}
        exec(ast.unparse(block.body), seen)
        assert set(module.__all__) <= set(dir(module))
        for name in {*module.__all__, *loading.homes(module.__name__)}:
            assert name[0] == "_" or unchecked(getattr(module, name)) is unchecked(seen[name])
    with pytest.raises(ImportError, match="cannot import name 'lmm'"):
        from rstyle import lmm  # noqa: F401
    with pytest.raises(ImportError, match="cannot import name 'anova'"):
        from rstyle.packages.car import anova  # noqa: F401


def test_the_catalogue_has_every_package_and_the_names_that_functions_give_themselves():
    assert {package.__name__.rpartition(".")[2] for package in PACKAGES} == set(catalogue.PACKAGES)
    for package in PACKAGES:
        public = [getattr(package, name) for name in package.__all__]
        for each in (*public, *getattr(package, "formulas_only", list)()):
            if isinstance(function := getattr(each, "in_formulas", each), catalogue.RFunction):
                found = [catalogue.FUNCTIONS.get(name) for name in function.names]
                assert found == [function] * len(found), f"{function.names} belong in NAMES_IN_R"
    for entry in catalogue.CATALOGUE.values():
        assert not hasattr(entry.public, "in_formulas") or entry.r_name in entry.public.in_formulas.names


def test_every_room_is_listed():
    folder = Path(rstyle.__file__).parent
    found = {
        ".".join(path.relative_to(folder).with_suffix("").parts)
        for path in folder.rglob("*.py")
        if re.search(r"\n(METHODS: Methods|SAVED) = ", path.read_text("utf-8"))
    }
    assert found == set(rooms.ROOMS)


def test_each_method_is_found_in_the_text_of_its_room_and_of_no_other():
    for room in rooms.with_methods("METHODS"):
        for kind, methods in rooms.methods(room).items():
            for generic, method in methods.items():
                variable = OTHER_VARIABLES.get(generic.__name__, generic.__name__)
                assert room in rooms.with_method(variable, kind), (kind, variable)
                assert generic.dispatch(kind) is generic.registry[kind] is method


def test_a_users_class_may_have_the_name_of_one_of_ours():
    in_new_process("""
        from rstyle import summary
        class Mvr(list): ...
        assert summary(Mvr([1, 2, 6]))["Mean"] == 3
    """)


def test_everyday_work_loads_no_more_than_it_needs():
    in_new_process("""
        import sys
        from rstyle import anova, coef, data, lm, predict, summary
        d = data("warpbreaks")
        fit = lm("log(breaks) ~ wool * tension", d, subset="breaks > 10")
        str([summary(fit), anova(fit), coef(fit), predict(fit, d.head())])
        str(lm("resid(fit) ~ 1", weights=abs(predict(fit))))
        unwanted = {"formulaic", "matplotlib", "scipy.special", "scipy.linalg", "rstyle.plots", "rstyle.inference"}
        assert not unwanted & set(sys.modules), unwanted & set(sys.modules)
        from rstyle import class_, names
        from rstyle.packages.car import vif
        str([class_(fit), names(fit), vif(lm("mpg ~ rank(wt) + I(hp %in% 90:150)", data("mtcars")))])
        unwanted = {"rstyle.plots", "rstyle.models.pls.model", "rstyle.models.mixed", "rstyle.chains"}
        assert not unwanted & set(sys.modules), unwanted & set(sys.modules)
    """)


@pytest.mark.parametrize(
    "code",
    [
        "from rstyle import confint; print(confint(fit))",
        "from rstyle import names; print(names(fit))",
        "print(lm('dist ~ rank(speed) + I(speed %in% 4:9)', cars))",
        "from rstyle.packages.car import Anova; print(Anova(fit))",
    ],
)
def test_the_rest_is_loaded_when_it_is_needed(code, capsys):
    code = f"from rstyle import data, lm; cars = data('cars'); fit = lm('dist ~ speed', cars); {code}"
    exec(code, {})
    assert in_new_process(code) == capsys.readouterr().out


def test_a_method_of_the_users_own_is_not_replaced_later():
    in_new_process("""
        from rstyle import LinearModel, confint, data, lm, summary
        summary.register(LinearModel, lambda fit: "mine")
        fit = lm("dist ~ speed", data("cars"))
        confint(fit)
        assert summary(fit) == "mine"
    """)


def test_a_pickle_opens_before_anything_is_loaded(tmp_path):
    fit = rstyle.glm("am ~ log(wt)", rstyle.binomial, rstyle.data("mtcars"))
    (path := tmp_path / "fit").write_bytes(pickle.dumps((fit, rstyle.lm)))
    printed = in_new_process(f"""
        import pickle
        fit, lm = pickle.load(open({str(path)!r}, "rb"))
        import rstyle
        assert lm is rstyle.lm
        print(fit.summary())
    """)
    assert printed == f"{fit.summary()}\n"


def test_threads_may_make_the_first_use_together():
    in_new_process("""
        import importlib, sys
        from concurrent.futures import ThreadPoolExecutor
        import rstyle as r
        sys.setswitchinterval(1e-5)
        def fit(): return r.lm("dist ~ sqrt(speed)", r.data("cars"))
        tasks = [
            lambda: r.summary(fit()), lambda: r.confint(fit()), lambda: r.tidy(fit()), lambda: r.t_test([1, 2, 4]),
            lambda: importlib.import_module("rstyle.packages.car").Anova(fit()),
        ]
        with ThreadPoolExecutor(len(tasks)) as pool:
            list(pool.map(lambda task: str(task()), tasks))
    """)
