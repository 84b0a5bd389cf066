"""What a saved PLS fit holds."""

from functools import partial

from rstyle.models.pls.model import Mvr, PlsDa, Totals, Validated
from rstyle.models.pls.segments import Partition
from rstyle.numerics.pls.components import Components, Method
from rstyle.numerics.pls.results import Errors, Replicates, Segments
from rstyle.saving.state import Kind, Parts


def _fit_parts(fit: Mvr) -> Parts:
    method, found, totals = fit.algorithm, fit.signed_parts, fit.totals
    return (
        {"call": fit.site, "design": fit.design, "rows": fit.frame, "validation": fit.validated}
        | {"method": method.name, "centred": method.center, "scale asked for": method.scale}
        | {"method options": method.options, "method results": found.extras}
        | {"projection": found.projection, "loadings": found.loadings, "Y loadings": found.y_loadings}
        | {"score squares": found.squares, "loading weights": found.weights, "scale": found.scale}
        | {"X means": found.x_means, "Y means": found.y_means, "X squares": found.x_total}
        | {"observations": totals.rows, "rows omitted": totals.omitted, "Y squares": totals.y_squares}
        | {"Y counts": totals.y_counts, "residual squares": totals.residual_squares}
    )


def _fit(kind: type[Mvr], p: Parts) -> Mvr:
    method = Method(p["method"], p["centred"], p["scale asked for"], p["method options"])
    directions = p["projection"], p["loadings"], p["Y loadings"], p["score squares"], p["loading weights"]
    found = Components(
        *directions, p["X means"], p["Y means"], p["scale"], p["X squares"], p["method results"]
    )
    totals = Totals(
        p["observations"], p["Y squares"], p["Y counts"], p["residual squares"], p["rows omitted"]
    )
    return kind(p["call"], p["design"], p["rows"], method, found, totals, p["validation"])


def _validation_parts(validated: Validated) -> Parts:
    partition, errors = validated.partition, validated.errors
    models = [[each.numbers, each.projection, each.y_loadings, each.basis] for each in errors.replicates]
    return (
        {"rows by segment": partition.segments.rows, "segment sizes": partition.segments.sizes}
        | {"segment type": partition.type, "incomplete segments": partition.incomplete}
        | {
            "PRESS": errors.press,
            "adj": errors.adj,
            "predictions": errors.predictions,
            "gammas": errors.gammas,
        }
        | {"segment models": models, "bases": errors.bases, "segment centres": errors.centres}
        | {"jackknife": validated.jackknife}
    )


def _validation(p: Parts) -> Validated:
    segments = Segments(p["rows by segment"], p["segment sizes"])
    models = tuple(Replicates(*each) for each in p["segment models"])
    errors = Errors(
        p["PRESS"], p["adj"], models, p["bases"], p["predictions"], p["segment centres"], p["gammas"]
    )
    return Validated(Partition(segments, p["segment type"], p["incomplete segments"]), errors, p["jackknife"])


FIT = Kind("mvr", Mvr, _fit_parts, partial(_fit, Mvr))
CLASSES = Kind("plsda", PlsDa, _fit_parts, partial(_fit, PlsDa))
VALIDATION = Kind("mvr validation", Validated, _validation_parts, _validation)
