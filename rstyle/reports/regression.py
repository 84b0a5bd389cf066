"""`tidy`, `glance` and `augment` for `lm` and `glm` fits."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core import generics
from rstyle.core.checks import match_arg
from rstyle.core.errors import RError, rehearsal
from rstyle.core.from_python import as_vector
from rstyle.core.table import Table, as_table, table_or_none
from rstyle.formulas.newdata import new_frame
from rstyle.inference.criteria import AIC, BIC
from rstyle.inference.influence import measures as influence
from rstyle.language.recipe import columns_read, read_column, run
from rstyle.language.syntax import variable_names
from rstyle.language.trial import agree
from rstyle.models.linear.glm.fit import GeneralisedModel
from rstyle.models.linear.lm.fit import LinearModel, MultipleLinearModel
from rstyle.models.linear.lm.summary import LinearSummary
from rstyle.models.linear.regression import Regression
from rstyle.models.linear.summary import CoefficientSummary
from rstyle.models.model import Model
from rstyle.models.protocol import CoefficientModel
from rstyle.numerics.tails import FISHER, NORMAL, STUDENT
from rstyle.reports.frames import flat_frame, one_row, plain_frame, stacked, with_columns


def tidy_coefficients(x: CoefficientSummary) -> pd.DataFrame:
    table = pd.DataFrame(x.full_table, columns=["estimate", "std.error", "statistic", "p.value"])
    table.insert(0, "term", list(x.fit.design.column_names))
    return table


def _tests(fit: CoefficientModel) -> pd.DataFrame:
    estimates, errors = fit.estimates(), fit.standard_errors()
    ratios = estimates / errors
    tail = NORMAL.above(abs(ratios)) if fit.test_df is None else STUDENT.above(abs(ratios), fit.test_df)
    columns = {"estimate": estimates, "std.error": errors, "statistic": ratios, "p.value": 2 * tail}
    return pd.DataFrame({"term": fit.design.column_names} | columns)


def tidy_fit(
    x: CoefficientModel, conf_int: bool = False, conf_level: float = 0.95, exponentiate: bool = False
) -> pd.DataFrame:
    if isinstance(x, MultipleLinearModel):
        parts = {part.response_name: tidy_coefficients(part) for part in generics.summary(x).values()}
        table = stacked(parts, "response")
    else:
        table = tidy_coefficients(generics.summary(x)) if isinstance(x, Regression) else _tests(x)
    if conf_int:
        table[["conf.low", "conf.high"]] = generics.confint(x, level=conf_level).to_numpy().reshape(-1, 2)
    if exponentiate:
        scaled = [name for name in ("estimate", "conf.low", "conf.high") if name in table]
        with np.errstate(over="ignore"):
            table[scaled] = np.exp(table[scaled])
    return table


def likelihood_figures(fit: CoefficientModel) -> dict[str, float]:
    figures = {
        "logLik": generics.logLik(fit),
        "AIC": AIC(fit),
        "BIC": BIC(fit),
        "deviance": generics.deviance(fit),
    }
    return {name: float(value) for name, value in figures.items()}


def _sizes(fit: CoefficientModel) -> dict[str, int]:
    return {"df.residual": fit.df_residual, "nobs": fit.observations}


def glance_fit(x: CoefficientModel) -> pd.DataFrame:
    return one_row(likelihood_figures(x) | _sizes(x))


def _explained(summary: LinearSummary) -> dict[str, float]:
    df, statistic = (summary.model_df, summary.f_value) if summary.model_df else (np.nan, np.nan)
    return {
        "r.squared": summary.r_squared,
        "adj.r.squared": summary.adj_r_squared,
        "sigma": summary.sigma,
        "statistic": statistic,
        "p.value": float(FISHER.above(statistic, df, summary.fit.df_residual)),
        "df": df,
    }


def glance_summary(x: LinearSummary) -> pd.DataFrame:
    return one_row(_explained(x) | _sizes(x.fit))


def glance_lm(x: LinearModel) -> pd.DataFrame:
    x.refuse_several_responses("glance()")
    return one_row(_explained(LinearSummary(x)) | likelihood_figures(x) | _sizes(x))


def glance_glm(x: GeneralisedModel) -> pd.DataFrame:
    return one_row(
        {"null.deviance": x.null_deviance, "df.null": x.df_null} | likelihood_figures(x) | _sizes(x)
    )


def rows_to_augment(fit: Model, data: Any, newdata: Any) -> pd.DataFrame:
    if data is not None and newdata is not None:
        raise RError("give 'data' or 'newdata', not both")
    if data is None and newdata is None:
        return flat_frame(fit.frame.variables, fit.frame.index)
    if data is not None and fit.frame.in_memory:
        _refuse_other_rows(fit, as_table(data))
    return plain_frame(newdata if data is None else data)


def _refuse_other_rows(fit: Model, data: Table) -> None:
    """Results go to the rows of `data` by label, so under a label it must hold what the fit saw there."""
    labels, used = data.index, fit.frame.index
    if labels is None:
        labels = pd.RangeIndex(len(data.column(data.names[0])) if data.names else 0)
    rows = labels.get_indexer(used) if labels.is_unique else np.arange(len(used))
    if rows.min() < 0 or not labels[rows[rows < len(labels)]].equals(used):
        return  # refused, or matched by position, where the columns are joined
    for name, recipe in fit.design.recipes.items():
        needed = list(columns_read(recipe))
        if not needed or any(read_column(data, column) is None for column in needed):
            continue
        with rehearsal(), np.errstate(all="ignore"):
            given = as_vector(run(recipe, data))
            if not agree(given.take(rows).flat(), fit.frame.variables[name].flat()):
                raise RError(
                    f"'data' does not hold the fit's rows under the fit's labels ('{name}' differs): "
                    "pass the frame that was fitted, or other rows as newdata="
                )


def new_response(fit: Model, newdata: Any) -> Any:
    """The response of new rows, or None if they lack it."""
    table = table_or_none(newdata)
    if table is None or not any(name in table for name in variable_names(fit.terms.variables[0])):
        return None
    return fit.design.response(new_frame(fit.design, table, response=True)).values


def augmented(fit: Model, rows: pd.DataFrame, columns: dict[str, Any], is_model_frame: bool) -> pd.DataFrame:
    """`rows` and the columns. Incomplete rows are matched by position, as their labels may repeat."""
    omitted = fit.frame.omitted if fit.frame.in_memory else None
    if omitted is not None and omitted.restore and is_model_frame:
        used = np.delete(np.arange(len(omitted.index)), omitted.positions)
        columns = {name: column.iloc[used] for name, column in columns.items()}
    elif omitted is not None and rows.index.equals(omitted.index):
        frame = replace(fit.frame, omitted=replace(omitted, restore=True))
        columns = {
            name: column if len(column) == len(rows) else frame.labelled(column.to_numpy())
            for name, column in columns.items()
        }
    return with_columns(rows, columns)


def _diagnostics(fit: Regression, **residual_type: str) -> dict[str, pd.Series]:
    parts = influence.lm_influence(fit, do_coef=False)
    columns = {
        ".hat": parts.hat,
        ".sigma": parts.sigma,
        ".cooksd": generics.cooks_distance(fit),
        ".std.resid": generics.rstandard(fit, **residual_type),
    }
    if fit.cases == fit.frame.rows:
        return columns
    # A row of zero weight has no influence, and no entry in these. broom fills them in so.
    weighted, index = fit.frame.restored(np.asarray(fit.fit_weights) != 0, True)
    for name, column in columns.items():
        columns[name] = pd.Series(np.nan if name == ".std.resid" else 0.0, index)
        columns[name].iloc[weighted] = column.to_numpy()
    return columns


def augment_lm(
    x: LinearModel,
    data: Any = None,
    newdata: Any = None,
    se_fit: bool = False,
    interval: str = "none",
    conf_level: float = 0.95,
) -> pd.DataFrame:
    x.refuse_several_responses("augment()")
    rows = rows_to_augment(x, data, newdata)
    predicted = generics.predict(x, newdata, se_fit=se_fit, interval=interval, level=conf_level)
    values = predicted.fit if se_fit else predicted
    if values.ndim == 1:
        columns = {".fitted": values}
    else:
        columns = {".fitted": values["fit"], ".lower": values["lwr"], ".upper": values["upr"]}
    if se_fit:
        columns[".se.fit"] = pd.Series(np.asarray(predicted.se_fit), values.index)
    if newdata is None:
        columns |= {".resid": generics.residuals(x)} | _diagnostics(x)
    elif (response := new_response(x, newdata)) is not None:
        columns[".resid"] = response.ravel() - columns[".fitted"]
    return augmented(x, rows, columns, data is None and newdata is None)


def augment_glm(
    x: GeneralisedModel,
    data: Any = None,
    newdata: Any = None,
    type_predict: str = "link",
    type_residuals: str = "deviance",
    se_fit: bool = False,
) -> pd.DataFrame:
    scale = match_arg(type_predict, ("link", "response"), "type_predict")
    kind = match_arg(type_residuals, ("deviance", "pearson"), "type_residuals")
    rows, predicted = rows_to_augment(x, data, newdata), generics.predict(x, newdata, scale, se_fit)
    columns = {".fitted": predicted.fit if se_fit else predicted}
    if se_fit:
        columns[".se.fit"] = pd.Series(np.asarray(predicted.se_fit), predicted.fit.index)
    if newdata is None:
        columns |= {".resid": generics.residuals(x, kind)} | _diagnostics(x, type=kind)
    return augmented(x, rows, columns, data is None and newdata is None)
