"""The design: a frozen recipe that turns any rows into the model matrix."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import attrgetter
from typing import Any

import numpy as np

from rstyle.core.errors import RError, did_you_mean, warn
from rstyle.core.settings import settings
from rstyle.core.vector import Floats, Integers, Vector
from rstyle.formulas.contrasts import MAX_FACTOR_COLUMNS, Contrast, choose_contrast
from rstyle.formulas.frame import OFFSET, ModelFrame
from rstyle.formulas.layout import Codings, Layout, Shape, shape_of
from rstyle.formulas.terms import Terms
from rstyle.language.recipe import Recipe
from rstyle.numerics.columns import Columns

MAX_COLUMNS = 1_000_000

_OUTLINE = attrgetter("kind", "width", "columns", "levels", "ordered", "contrasts")
"""All that a layout takes from a variable."""
_LAYOUTS: dict[Any, Layout] = {}
"""A loop fits one layout again and again. The keys have the names of levels and of contrasts, and no rows."""
_MOST_LAYOUTS, _MOST_COLUMNS_KEPT = 64, 200


@dataclass(eq=False)
class Design:
    layout: Layout
    recipes: dict[str, Recipe]
    """How to compute each variable again."""

    @classmethod
    def of(
        cls,
        terms: Terms,
        frame: ModelFrame,
        contrasts: Mapping[str, Any] | None = None,
        many_levels: bool = False,
    ) -> "Design":
        """The design of `terms` on `frame`, which may hold further variables.

        With `many_levels`, a factor on its own may have any number of levels that is less than that of the rows.
        """
        frame = frame.sample
        names = (*terms.names, OFFSET) if OFFSET in frame.variables else terms.names
        vectors = tuple(map(frame.variables.__getitem__, names))
        if terms.has_response and (0,) in terms.terms:
            warn("the response appeared on the right-hand side and was dropped")
            warn(f"problem with term {terms.terms.index((0,)) + 1} in model.matrix: no columns are assigned")
        key, chosen = None, {} if contrasts is None else _contrast_choices(contrasts, names, vectors)
        if terms.holds_no_data and set(map(type, chosen.values())) <= {str}:
            key = terms, settings().contrasts, *chosen.items(), *map(_OUTLINE, vectors)
        if (layout := _LAYOUTS.get(key)) is None:
            layout = _layout(terms, names, vectors, chosen, frame.rows - 1 if many_levels else 0)
            if key and _is_worth_keeping(terms, vectors):
                if len(_LAYOUTS) >= _MOST_LAYOUTS:
                    _LAYOUTS.clear()
                _LAYOUTS[key] = layout
        return cls(layout, {name: frame.recipes[name] for name in names})

    @property
    def terms(self) -> Terms:
        return self.layout.terms

    @property
    def variables(self) -> Mapping[str, Shape]:
        """As they were in training, by name: those of the terms, and `(offset)` if that argument was given."""
        return self.layout.shapes

    @property
    def contrasts(self) -> Mapping[str, Contrast]:
        return self.layout.contrasts

    @property
    def codings(self) -> Codings:
        return self.layout.codings

    @cached_property
    def column_names(self) -> list[str]:
        return list(self.layout.column_names)

    @property
    def assign(self) -> Integers:
        """For each column its term, counted from 1; the intercept's is 0."""
        return self.layout.assign

    @property
    def has_many_levels(self) -> bool:
        return self.layout.has_many_levels

    def with_layout(self, **changes: Any) -> "Design":
        """The same variables under other `codings` or `contrasts`."""
        return Design(replace(self.layout, **changes), self.recipes)

    def without_given_offset(self) -> "Design":
        """Less the `offset=` argument, for new rows that have no such values."""
        shapes = {name: shape for name, shape in self.variables.items() if name != OFFSET}
        return Design(replace(self.layout, shapes=shapes), {name: self.recipes[name] for name in shapes})

    def matrix(self, frame: ModelFrame) -> Columns:
        """The model matrix of the rows in `frame`, without writing it out."""
        return self.layout.matrix(frame.variables, frame.rows)

    def response(self, frame: ModelFrame) -> Vector:
        if not self.terms.has_response:
            raise RError('the formula has no response: write it as "y ~ x"')
        return frame.variables[self.terms.names[0]]

    def offset(self, frame: ModelFrame) -> Floats | None:
        """The sum of the `offset()` terms and the `offset=` argument."""
        if not (names := self.layout.offsets):
            return None
        parts = [frame.variables[name] for name in names]
        values = [(part.flat() if part.width == 1 else part).numbers("offset").T for part in parts]
        return np.asarray(reduce(np.add, values).T)


def _layout(
    terms: Terms,
    names: tuple[str, ...],
    vectors: tuple[Vector, ...],
    chosen: Mapping[str, Any],
    most_alone: int,
) -> Layout:
    variables = dict(zip(names, map(shape_of, vectors), strict=True))
    codings = _codings(terms, variables)
    _check_size(terms, variables, codings, most_alone)
    _check_factors(terms.names[terms.has_response :], variables)
    used, contrasts = {terms.names[number] for term in codings for number, _ in term}, {}
    for name, vector in zip(names, vectors, strict=True):
        if name in used and variables[name].is_factor:
            if (choice := chosen.get(name, vector.contrasts)) is None:
                choice = settings().contrasts[vector.ordered]
            # Unlike C(), the argument does not fill up a matrix that has too few columns.
            size = np.shape(choice.values if isinstance(choice, Vector) else choice)
            columns = size[1] if len(size) == 2 else None
            contrasts[name] = choose_contrast(choice, variables[name].levels, False, columns)
    return Layout(terms, variables, contrasts, codings)


def _is_worth_keeping(terms: Terms, vectors: tuple[Vector, ...]) -> bool:
    """Whether the layout is small, and has no matrix of contrasts from the user."""
    sizes = [len(vector.levels) or vector.width for vector in vectors]
    is_small = (math.prod if terms.has_interactions else sum)(sizes) <= _MOST_COLUMNS_KEPT
    return is_small and all(isinstance(vector.contrasts, str | None) for vector in vectors)


def _codings(terms: Terms, variables: Mapping[str, Shape]) -> Codings:
    codings = []
    stands_in = not terms.intercept  # without an intercept, the first factor takes its place
    for term, margins in zip(terms.terms, terms.has_margin, strict=True):
        coding = []
        for number, by_contrasts in zip(term, margins, strict=True):
            if stands_in and variables[terms.names[number]].is_factor:
                by_contrasts = stands_in = False
            coding.append((number, by_contrasts))
        codings.append(() if terms.has_response and term == (0,) else tuple(coding))
    return tuple(codings)


def _check_factors(names: tuple[str, ...], variables: Mapping[str, Shape]) -> None:
    for name in names:
        variable = variables[name]
        if variable.is_factor and variable.width > 1:
            raise RError(f"invalid type for variable '{name}': a matrix of text")
        if variable.is_factor and len(variable.levels) < 2:
            found = f"only '{variable.levels[0]}'" if variable.levels else "none"
            raise RError(
                f"contrasts can be applied only to factors with 2 or more levels: '{name}' has {found}"
            )


def _check_size(terms: Terms, variables: Mapping[str, Shape], codings: Codings, most_alone: int) -> None:
    total = 0
    for label, term in zip(terms.term_labels, codings, strict=True):
        members = [variables[terms.names[number]] for number, _ in term]
        cells = math.prod(len(member.levels) for member in members if member.is_factor)
        if cells > max(MAX_FACTOR_COLUMNS, most_alone if len(members) == 1 else 0):
            raise RError(
                f"term '{label}' has {cells:,} levels, and the limit is {MAX_FACTOR_COLUMNS:,}: "
                "if it identifies rows, leave it out of the formula"
            )
        total += cells * math.prod(member.width for member in members)
        if total > MAX_COLUMNS:
            raise RError(f"term '{label}' takes the model past the limit of {MAX_COLUMNS:,} columns")


def _contrast_choices(
    contrasts: Any, names: tuple[str, ...], vectors: tuple[Vector, ...]
) -> Mapping[str, Any]:
    variables = dict(zip(names, map(shape_of, vectors), strict=True))
    if not isinstance(contrasts, Mapping):
        raise RError('\'contrasts\' must be a dict by variable, such as {"g": "contr.sum"}')
    for name in contrasts:
        if name not in variables:
            warn(f"variable '{name}' is absent, its contrast will be ignored{did_you_mean(name, variables)}")
        elif not variables[name].is_factor:
            raise RError(f"contrasts apply only to factors, and '{name}' is numeric")
    return {name: choice for name, choice in contrasts.items() if name in variables and choice is not None}
