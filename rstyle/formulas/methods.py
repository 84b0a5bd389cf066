"""What the generic functions do with formulas and terms."""

import pandas as pd

from rstyle.core import generics
from rstyle.core.generics import Methods
from rstyle.formulas import as_values, making
from rstyle.formulas.as_text import written_parts
from rstyle.formulas.formula import Code, Formula
from rstyle.formulas.predvars import FittedTerms
from rstyle.formulas.terms import Terms
from rstyle.functions.classes import classes_of
from rstyle.functions.vectors.coercion import text_parts

METHODS: Methods = {
    # Anything but a fit is taken for a formula, which lets in formulaic's without importing it.
    object: {
        generics.terms: as_values.terms_of_formula,
        generics.model_frame: as_values.frame_of_formula,
        generics.model_matrix: as_values.matrix_of_formula,
    },
    str: {generics.formula: making.as_formula, generics.update: making.update_plain_formula},
    Formula: {
        generics.formula: making.as_formula,
        generics.update: making.update_plain_formula,
        classes_of: lambda _: ("formula",),
        text_parts: written_parts,
    },
    pd.DataFrame: {generics.formula: making.as_formula},
    Terms: {
        generics.formula: making.as_formula,
        classes_of: lambda _: ("terms", "formula"),
        text_parts: written_parts,
    },
    FittedTerms: {
        generics.model_frame: as_values.frame_of_fitted_terms,
        generics.model_matrix: as_values.matrix_of_fitted_terms,
    },
    Code: {classes_of: lambda _: ("call",), text_parts: written_parts},
}
