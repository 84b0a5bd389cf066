"""The printouts of a generalised linear model and of its summary."""

from typing import TYPE_CHECKING, Any

from rstyle.language.deparse import wrapped
from rstyle.models.tables import call_block, estimates_text
from rstyle.printing.numbers import format_number, format_numbers, round_significant
from rstyle.printing.settings import fewer_digits
from rstyle.printing.text import lines, pad_all

if TYPE_CHECKING:
    from rstyle.models.glm.fit import GeneralisedModel
    from rstyle.models.glm.summary import GeneralisedSummary


def _missing_lines(fit: "GeneralisedModel") -> str:
    return lines(f"  ({fit.frame.missing_note})") if fit.frame.missing_note else ""


def fit_text(fit: "GeneralisedModel", digits: int | None) -> str:
    digits, names = fewer_digits(digits), fit.design.column_names
    if names:
        estimates = lines("Coefficients:") + estimates_text(fit.solution.coefficients[:, 0], names, digits)
    else:
        estimates = lines("No coefficients", "")
    figures = round_significant([fit.null_deviance, fit.deviance, fit.aic], digits)
    null, residual, aic = map(format_number, figures)
    return (
        lines("", f"Call:  {wrapped(fit.site.call)}", "")
        + estimates
        + lines("", f"Degrees of Freedom: {fit.df_null} Total (i.e. Null);  {fit.df_residual} Residual")
        + _missing_lines(fit)
        + lines(f"Null Deviance:\t    {null} ", f"Residual Deviance: {residual} \tAIC: {aic}")
    )


def _deviance_lines(fit: "GeneralisedModel", digits: int) -> str:
    deviances = format_numbers([fit.null_deviance, fit.deviance], max(5, digits + 1))
    degrees = pad_all([str(fit.df_null), str(fit.df_residual)], right=True)
    return lines(
        *(
            f"{title} deviance: {deviance}  on {df}  degrees of freedom"
            for title, deviance, df in zip(("    Null", "Residual"), deviances, degrees, strict=True)
        )
    )


def summary_text(
    summary: "GeneralisedSummary",
    digits: int | None,
    symbolic_cor: bool | None,
    show_residuals: bool,
    **stars: Any,
) -> str:
    fit, digits = summary.fit, fewer_digits(digits)
    residuals = lines("Deviance Residuals: ", fit.residuals_text(digits, gap=2)) if show_residuals else ""
    dispersion = format_number(summary.dispersion)
    correlations = summary.correlation_text(digits, symbolic_cor)
    return (
        call_block(fit.site.call)
        + residuals
        + summary.coefficients_text(digits, **stars)
        + lines("", f"(Dispersion parameter for {fit.family.family} family taken to be {dispersion})", "")
        + _deviance_lines(fit, digits)
        + _missing_lines(fit)
        + lines(f"AIC: {format_number(fit.aic, max(4, digits + 1))}", "")
        + lines(f"Number of Fisher Scoring iterations: {fit.iter}")
        + "\n"
        + (correlations and correlations + "\n")
    )
