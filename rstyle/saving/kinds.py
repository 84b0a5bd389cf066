"""How the parts that all fits share are saved: the call, the design, the rows, and the values within them."""

from typing import Any

import pandas as pd

from rstyle.core.catalogue import Named
from rstyle.core.errors import RError
from rstyle.core.table import Table
from rstyle.core.vector import Vector
from rstyle.formulas.contrasts import Contrast
from rstyle.formulas.design import Design
from rstyle.formulas.formula import Formula
from rstyle.formulas.frame import ModelFrame, Omitted
from rstyle.formulas.layout import Layout, Shape
from rstyle.formulas.terms import Terms
from rstyle.language.call import Site, Unsaved
from rstyle.language.scope import Scope
from rstyle.numerics.least_squares import Solution
from rstyle.partitioned.frame import Census, PartitionedFrame
from rstyle.saving.code import code_from, listed_code, listed_recipe, recipe_from
from rstyle.saving.labels import index_from, index_parts
from rstyle.saving.state import Kind, Parts, saved_state


def _vector_parts(x: Vector) -> Parts:
    labels = {"row labels": x.index, "has names": x.named, "column names": x.columns}
    factor = {"levels": x.levels, "ordered": x.ordered, "contrasts": x.contrasts}
    return {"type": x.kind, "values": x.values, "time zone": x.timezone} | labels | factor


def _vector(parts: Parts) -> Vector:
    labels = parts["row labels"], parts["has names"], parts["column names"]
    values = parts["values"], parts["type"], parts["levels"], parts["ordered"]
    return Vector(*values, *labels, contrasts=parts["contrasts"], timezone=parts["time zone"])


def _formula_parts(formula: Formula) -> Parts:
    return {"left": formula.response and listed_code(formula.response), "right": listed_code(formula.right)}


def _terms_parts(terms: Terms) -> Parts:
    variables = [listed_code(variable) for variable in terms.variables]
    return {
        "formula": terms.formula,
        "variables": variables,
        "terms": terms.terms,
        "intercept": terms.intercept,
    }


def _terms(parts: Parts) -> Terms:
    return Terms(
        parts["formula"], tuple(map(code_from, parts["variables"])), parts["terms"], parts["intercept"]
    )


def _contrast(parts: Parts) -> Contrast:
    if parts["matrix"] is None:
        return Contrast.of_many(parts["suffixes"])
    return Contrast(parts["matrix"], parts["suffixes"], parts["name"], parts["has column names"])


def _design_parts(design: Design) -> Parts:
    variables = [
        [name, listed_recipe(design.recipes[name]), *shape] for name, shape in design.variables.items()
    ]
    return {
        "terms": design.terms,
        "variables": variables,
        "contrasts": design.contrasts,
        "codings": design.codings,
    }


def _design(parts: Parts) -> Design:
    shapes = {name: Shape(*shape) for name, _, *shape in parts["variables"]}
    recipes = {name: recipe_from(recipe) for name, recipe, *_ in parts["variables"]}
    return Design(Layout(parts["terms"], shapes, parts["contrasts"], parts["codings"]), recipes)


def _rows_parts(frame: ModelFrame) -> Parts:
    omitted = frame.omitted and [frame.omitted.positions, frame.omitted.index, frame.omitted.restore]
    recipes = [[name, listed_recipe(recipe)] for name, recipe in frame.recipes.items()]
    return {"variables": frame.variables, "recipes": recipes, "labels": frame.index, "omitted": omitted}


def _rows(parts: Parts) -> ModelFrame:
    recipes = {name: recipe_from(recipe) for name, recipe in parts["recipes"]}
    return ModelFrame(
        parts["variables"], recipes, parts["labels"], parts["omitted"] and Omitted(*parts["omitted"])
    )


def _partitions_parts(frame: PartitionedFrame) -> Parts:
    counts = frame.census and [frame.census.kept, frame.census.omitted]
    return {"sample": frame.sample, "counts": counts, "residual quartiles": frame.known_quartiles}


def _partitions(parts: Parts) -> PartitionedFrame:
    return PartitionedFrame(
        parts["sample"], parts["counts"] and Census(*parts["counts"]), parts["residual quartiles"]
    )


def _can_be_saved(argument: Any) -> bool:
    try:
        saved_state(argument)
    except RError:
        return False
    return True


def _call_parts(site: Site) -> Parts:
    """Only `update` needs the arguments, so it asks for the data and for any that cannot be saved."""
    arguments = {
        name: given if given is None or (name != "data" and _can_be_saved(given)) else Unsaved()
        for name, given in site.arguments.items()
    }
    return {"code": listed_code(site.call), "function": site.function, "arguments": arguments}


def _solution_parts(solution: Solution) -> Parts:
    factors = {
        "factor": solution.factor,
        "effects": solution.effects,
        "residual factor": solution.residual_factor,
    }
    return {"coefficients": solution.coefficients, "estimated columns": solution.kept} | factors


def _solution(parts: Parts) -> Solution:
    factors = parts["factor"], parts["effects"], parts["residual factor"]
    return Solution(parts["coefficients"], parts["estimated columns"], *factors)


SAVED = [
    Kind("tuple", tuple, lambda items: {"items": list(items)}, lambda p: tuple(p["items"])),
    Kind(
        "dict",
        dict,
        lambda items: {"keys": list(items), "values": list(items.values())},
        lambda p: dict(zip(p["keys"], p["values"], strict=True)),
    ),
    Kind("slice", slice, lambda s: {"ends": [s.start, s.stop, s.step]}, lambda p: slice(*p["ends"])),
    Kind("labels", pd.Index, lambda index: {"parts": index_parts(index)}, lambda p: index_from(*p["parts"])),
    Kind("vector", Vector, _vector_parts, _vector),
    Kind(
        "table",
        Table,
        lambda table: {"columns": dict(table.items()), "labels": table.index},
        lambda p: Table.of(p["columns"], p["labels"]),
    ),
    Kind("R function", Named, lambda function: {"name": function.name}, lambda p: Named(p["name"])),
    Kind(
        "formula",
        Formula,
        _formula_parts,
        lambda p: Formula(p["left"] and code_from(p["left"]), code_from(p["right"])),
    ),
    Kind("terms", Terms, _terms_parts, _terms),
    Kind(
        "contrast",
        Contrast,
        lambda c: {
            "matrix": None if c.is_sparse else c.matrix,
            "suffixes": c.suffixes,
            "name": c.name,
            "has column names": c.named_columns,
        },
        _contrast,
    ),
    Kind("design", Design, _design_parts, _design),
    Kind("rows", ModelFrame, _rows_parts, _rows),
    Kind("partitioned rows", PartitionedFrame, _partitions_parts, _partitions),
    Kind(
        "call",
        Site,
        _call_parts,
        lambda p: Site(code_from(p["code"]), p["function"], p["arguments"], Scope({}, {})),
    ),
    Kind("unsaved", Unsaved, lambda _: {}, lambda _: Unsaved()),
    Kind("least squares", Solution, _solution_parts, _solution),
]
