"""The Python expression that gave an argument, which `update` evaluates again as R does its call."""

import ast
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from rstyle.core.errors import RError
from rstyle.language.scope import Scope

# Calls that only select or convert. Any other may draw at random, read a file or change something.
_REPEATABLE = frozenset(
    {"assign", "astype", "between", "copy", "drop", "dropna", "head", "isin", "isna", "notna", "reset_index"}
    | {"sort_values", "tail", "to_numpy", "abs", "len", "list", "log", "range", "sqrt"}
    | {"c", "complete_cases", "droplevels", "is_na", "na_omit", "nrow", "which"}
    | {"as_integer", "as_r", "at", "colon", "component", "element", "is_element", "subset", "written_as"}
)


@lru_cache(maxsize=256)
def names_in(node: ast.expr) -> tuple[str, ...]:
    return tuple(dict.fromkeys(part.id for part in ast.walk(node) if isinstance(part, ast.Name)))


def _is_repeatable(node: ast.expr) -> bool:
    return all(
        getattr(part.func, "attr", getattr(part.func, "id", "")) in _REPEATABLE
        if isinstance(part, ast.Call)
        else not isinstance(part, ast.NamedExpr | ast.Await | ast.Yield | ast.Lambda | ast.comprehension)
        for part in ast.walk(node)
    )


@dataclass(eq=False, slots=True)
class Source:
    node: ast.expr
    scope: Scope
    """Kept for the names in `node`."""

    def value_now(self, argument: str, old: Any, caller: Scope) -> Any:
        """What the expression gives at present, for an `argument` that was `old`."""
        scope, before, caller = self.scope.now(), self.scope.kept or {}, caller.in_python
        current = [name for name in before if scope.is_current(name)]
        if caller.local is not caller.outer and caller.outer is scope.outer:
            for name in current:
                if (
                    name in caller.local
                    and caller.get(name) is not scope.get(name)
                    and not callable(before[name])
                ):
                    raise self._unclear(argument, f"this function has its own '{name}'")
        values = {name: scope.get(name) if name in scope else value for name, value in before.items()}
        rebound = [name for name in current if values[name] is not before[name]]
        if isinstance(self.node, ast.Name):
            return values[self.node.id] if rebound else old
        if not _is_repeatable(self.node):
            if rebound:
                raise self._unclear(argument, f"'{rebound[0]}' has changed since")
            return old
        if len(current) < len(before) and not rebound:
            return old
        try:
            return eval(compile(ast.Expression(self.node), "<call>", "eval"), values)  # the user's own Python
        except Exception as error:
            raise self._unclear(argument, f"that now fails ({error})") from error

    def _unclear(self, argument: str, why: str) -> RError:
        return RError(
            f"the fit was made with {argument}={ast.unparse(self.node)}, and {why}: pass {argument}= again"
        )
