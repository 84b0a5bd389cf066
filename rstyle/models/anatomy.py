"""The parts of a fit or a result that R's `names` lists."""

from rstyle.core.names import python_name
from rstyle.models.model import Model


def _has(result: object, name: str) -> bool:
    if isinstance(result, Model) and name == "na.action":
        return bool(result.frame.omitted_count)
    if name == "anova":  # a method too, for a fit that did not come from `step`
        return getattr(result, "path", None) is not None
    if isinstance(result, Model) and name in ("x", "y"):  # rstyle builds these even where R's call keeps none
        return bool(result.site.arguments.get(name, False))
    return getattr(result, python_name(name), None) is not None


def present(result: object, names: str) -> list[str]:
    """The `names` in order. One that ends in `?` is there only if the result has a value for it."""
    return [name.rstrip("?") for name in names.split() if name[-1] != "?" or _has(result, name[:-1])]
