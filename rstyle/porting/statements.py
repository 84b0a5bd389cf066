"""Translating statements: control flow, assignments, and what becomes of each value."""

import ast
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import cached_property

from rstyle.language.script import Block, Source, text_of
from rstyle.language.syntax import Call, Chain, Expr, Group, Literal, Member, Symbol, call_of
from rstyle.porting import knowledge, python, tree
from rstyle.porting.context import Untranslatable, lacking, public_entry
from rstyle.porting.expressions import Expressions, as_conditions
from rstyle.porting.sharing import Sharing
from rstyle.porting.variables import Variables


class To(Enum):
    """What becomes of a statement's value."""

    NOWHERE = "nowhere"
    CONSOLE = "console"
    CALLER = "caller"


Destination = To | Callable[[ast.expr], None]


class Statements(Expressions):
    marks_invisible = False
    """Whether a value that R would not print must say so, because that is known only when it runs."""
    can_return = False
    next_returns = False
    """Whether the Python function in hand is all that is left of a loop's round."""
    tried_last: Sequence[Expr | None] = ()
    """In the function in hand, where `return` may therefore stand."""
    tried_last_in_loop: Sequence[Expr | None] = ()
    """Likewise for `next`."""
    copies: Mapping[tuple[Variables, str], str] = {}
    """The variables that the loops in hand fill in place, each with the name of its loop's `copy_once()`."""
    _names_of_copies: Sequence[str] = ()
    """Those names, for loops at each depth."""

    @abstractmethod
    def statement(self, expr: Expr, source: Source, to: Destination) -> None:
        """With its comments, or as a call of `not_ported`."""

    @abstractmethod
    def session_call(self, call: Call) -> bool:
        """Write `call` if it is about the R session, as `library` is."""

    @abstractmethod
    def note_assignment(self, name: str, value: Expr, is_whole: bool) -> None:
        """The variable has just been given `value`, or else a part of one has gone into the other."""

    def block(self, block: Block, to: Destination) -> None:
        for position, (expr, source) in enumerate(zip(block.arguments, block.sources, strict=True), 1):
            self.statement(expr, source, to if position == len(block.arguments) else To.NOWHERE)
        if not block.arguments:
            self.deliver(tree.NULL, to)
        for note in block.below:
            self.write(python.comment(note))

    def suite(self, header: str, write_body: Callable[[], None]) -> None:
        self.write(header)
        start, certain = len(self.lines), self.scope.assigned - self.scope.doubtful
        with self.setting(depth=self.depth + 1):
            write_body()
            self.scope.doubtful = self.scope.assigned - certain
            if all(not line.strip() or line.lstrip().startswith("#") for line in self.lines[start:]):
                self.write("pass")

    def deliver(self, expr: Expr, to: Destination) -> None:
        match expr:
            case Block():
                self.block(expr, to)
            case Call(Symbol("source"), (Block() as statements,)):
                self.block(statements, To.NOWHERE)
                self._nothing(to)
            case Call(Symbol("if"), _, _, "("):
                self._if(expr, to)
            case Call(Symbol("switch"), (choice, *_), _, "("):
                self.deliver(as_conditions(expr, self._evaluated_once(choice, "choice")), to)
            case Call(Symbol("for" | "while" | "repeat"), _, _, "("):
                self._loop(expr)
                self._nothing(to)
            case Call(Symbol("break" | "next" as word), (), _, "(") if self.can_break:
                self.write("break" if word == "break" else "continue")
            case Call(Symbol("next"), (), _, "(") if self.next_returns:
                self.write("return None")
            case Call(Symbol("return"), arguments, _, "(") if self.can_return:
                self.deliver(arguments[0] if arguments else tree.NULL, To.CALLER)
                if to is not To.CALLER and not self.lines[-1].startswith("    " * self.depth + "return"):
                    self.write("return None")
            case Call(Symbol("<-" | "<<-"), (_, _), _, "("):
                self._assignment(expr, to, is_shown=False)
            case Group(Call(Symbol("<-" | "<<-"), (_, _), _, "(") as assignment):
                self._assignment(assignment, to, is_shown=True)
            case Call() if self.session_call(expr):
                self._nothing(to)
            case _:
                self._value(expr, to)

    def _nothing(self, to: Destination) -> None:
        """R's invisible NULL."""
        if callable(to):
            to(python.constant(None))
        elif to is To.CALLER and self.marks_invisible:
            self.write(f"return {ast.unparse(self.helper('invisible', python.constant(None)))}")

    def _value(self, expr: Expr, to: Destination) -> None:
        visibility = self.scope.visibility(expr)
        if self._prints_by_itself(expr):
            self._value_that_prints(expr, to)
        elif callable(to):
            to(self.stored(expr))
        elif to is To.CALLER and self.scope.calls_r(expr, knowledge.RETURNS_NULL):
            self.write(ast.unparse(self.expression(expr)))
            self._nothing(to)
        elif to is To.CALLER:
            value = self.expression(expr)
            if self.marks_invisible and visibility == "hidden" and tree.called(expr) != "invisible":
                value = self.helper("invisible", value)
            elif self.marks_invisible and isinstance(expr, Symbol) and "invisible" in self.calls:
                value = self.helper("visible", value)
            self.write(f"return {ast.unparse(value)}")
        elif isinstance(expr, Call) and self.scope.calls_r(expr, {"print"}):
            self.write(
                ast.unparse(
                    self._printing(expr.arguments[0], True)
                    if len(expr.arguments) == 1
                    else self.print_call(expr)
                )
            )
        elif to is To.NOWHERE or visibility == "hidden":
            is_wrapped = isinstance(expr, Call) and expr.function == "invisible" and expr.arguments
            self.write(
                ast.unparse(
                    self.expression(expr.arguments[0] if is_wrapped and isinstance(expr, Call) else expr)
                )
            )
        elif visibility == "either":
            with self.setting(marks_invisible=True):
                self.write(ast.unparse(self.helper("autoprint", python.lambda_of(self.expression(expr)))))
        else:
            self.write(ast.unparse(self._printing(expr)))

    def _printing(self, expr: Expr, is_explicit: bool = False) -> ast.expr:
        if is_explicit and self._prints_by_itself(expr):  # and then R prints its NULL
            return self.helper("rprint", self.helper("printed_if_pls", self.expression(expr)))
        function = python.name("print") if self.scope.kind(expr) == "result" else self.imported("rprint")
        if isinstance(expr, Symbol) and (
            self.scope.definition(expr.name)
            if self.has_value(expr.name)
            else not self.has_attached
            and not self.is_data_set(expr.name)
            and callable(getattr(public_entry(expr.name), "public", None))
        ):
            raise Untranslatable("it prints the code of a function")
        with self.setting(labels_matter=False):
            return python.call(function, self.stored(expr))

    def _evaluated_once(self, expr: Expr, stem: str) -> Expr:
        """A name for the value of `expr`, which is computed here."""
        if isinstance(expr, Symbol | Literal):
            return expr
        if (
            isinstance(expr, Call) and expr.function == "<-" and tree.container(expr.arguments[0])
        ):  # as in `x[i] <- x[j] <- value`
            given = self._evaluated_once(expr.arguments[1], stem)
            self.deliver(call_of("<-", expr.arguments[0], given), To.NOWHERE)
            return given
        value, name = self.expression(expr), self.fresh_name(stem)
        self.python_names[name] = name
        self.scope.parameters[name] = tree.NULL
        self.scope.assigned.add(name)
        self.write(f"{name} = {ast.unparse(value)}")
        return Symbol(name)

    def _if(self, call: Call, to: Destination, keyword: str = "if") -> None:
        condition, yes, *no = call.arguments
        self.suite(f"{keyword} {ast.unparse(self.condition(condition))}:", lambda: self.deliver(yes, to))
        if not no:
            if callable(to) or (to is To.CALLER and self.marks_invisible):
                self.suite("else:", lambda: self._nothing(to))
        elif isinstance(no[0], Call) and no[0].function == "if" and not _needs_statements(no[0].arguments[0]):
            self._if(no[0], to, "elif")
        else:
            self.suite("else:", lambda: self.deliver(no[0], to))

    def _loop(self, loop: Call) -> None:
        *head, body = loop.arguments
        if loop.function == "for":
            values, name = self._values(head[1]), text_of(head[0]) or ""
            self.note_assignment(name, head[1], is_whole=False)
            header = f"for {self.variable(name)} in {ast.unparse(values)}:"
        else:
            header = f"while {ast.unparse(self.condition(head[0])) if head else True}:"

        def write_body() -> None:
            if loop.function == "for":
                self.scope.assign(name)
            self.deliver(body, To.NOWHERE)

        with self.setting(can_break=True, tried_last_in_loop=tried_last(body), copies=self._copies_for(loop)):
            self.suite(header, write_body)

    @cached_property
    def _sharing(self) -> Sharing:
        return Sharing(self.script)

    def _copies_for(self, loop: Call) -> Mapping[tuple[Variables, str], str]:
        names = self._sharing.filled_alone(loop, self.scope)
        filled = {(self.scope, name) for name in names} - self.copies.keys()
        if not filled:
            return self.copies
        if (depth := len(set(self.copies.values()))) == len(self._names_of_copies):
            self._names_of_copies = (*self._names_of_copies, self.fresh_name("once"))
        name = self._names_of_copies[depth]
        self.write(f"{name} = {ast.unparse(self.helper('copy_once'))}")
        return {**self.copies, **dict.fromkeys(filled, name)}

    def _values(self, expr: Expr) -> ast.expr:
        match tree.ungrouped(expr):
            case Chain((Literal(_, float(first)), Literal(_, float(last))), (":",)):
                if (
                    first <= last < 2**31
                    and first.is_integer()
                    and not self.calls & {"class", "typeof", "is.integer", "str"}
                ):
                    return python.call(
                        python.name("range"), python.constant(int(first)), python.constant(int(last) + 1)
                    )
        return self.helper("each", self.expression(expr))

    def _assignment(self, call: Call, to: Destination, is_shown: bool) -> None:
        target, value = call.arguments
        if (name := tree.assigned_name(target)) is None:
            raise Untranslatable("the target of the assignment is not a variable")
        if call.function == "<<-" and self.scope is not self.module and self.scope.owner(name) is self.scope:
            raise Untranslatable(f"Python cannot assign both a local '{name}' and an outer one")
        is_wanted = callable(to) or to is To.CALLER or (to is To.CONSOLE and is_shown)
        if tree.container(target) is not None:
            # R computes the value first, which matters if it assigns the variable, or draws as the subscripts do.
            may_assign = name in dict(tree.assignments(value)) or (
                name in self.scope.shared and "<<-" in self.calls_reached(value)
            )
            if is_wanted or may_assign or (self.may_draw(value) and self.may_draw(target)):
                value = self._evaluated_once(value, "value")
            self._replace(target, self.stored(value))
            self.note_assignment(name, value, is_whole=False)
        elif isinstance(value, Call) and value.function == "function":
            self.scope.assigned.add(name)
            self.function(value, name)
        else:
            self.deliver(value, lambda result: self._replace(Symbol(name), result))
            self.note_assignment(name, value, is_whole=True)
        if is_wanted:
            result = Symbol(name) if tree.container(target) is None else value
            self.deliver(
                result
                if is_shown or callable(to) or not self.marks_invisible
                else call_of("invisible", result),
                to,
            )

    def _replace(self, target: Expr, value: ast.expr) -> None:
        """Give `target` the `value`. A part is given by making the whole anew, so no other variable changes."""
        whole = tree.container(target)
        if whole is None:
            name = text_of(target) or ""
            self.write(f"{self.variable(name)} = {ast.unparse(value)}")
            self.scope.assign(name)
            return
        once, column = self.copies.get((self.scope, tree.assigned_name(whole) or "")), []
        match target, whole:
            case Call(bracket="["), Member(Symbol() as owner, member) if once:
                whole, column = owner, [python.constant(text_of(member))]
            case (_, Symbol()) | (_, Call(Symbol(), (_,), _, "[[")):
                pass
            case _:  # only the variable's own value and its items are filled in place
                once = None
        copy: dict[str, ast.expr] = {"copy": python.name(once)} if once else {}
        with self.setting(labels_matter=True):
            old = self.symbol(Symbol(text), "frame") if (text := text_of(whole)) else self.expression(whole)
        match target:
            case Member(_, member):
                new = self.helper("with_element", old, python.constant(text_of(member)), value, **copy)
            case Call(_, subscripts, _, "[["):
                new = self.helper("with_element", old, *map(self.expression, subscripts), value, **copy)
            case Call(_, _, _, "["):
                part = ast.Subscript(self.helper("change", old, *column, **copy), self.subscripts(target))
                new = python.call(ast.Attribute(part, "to"), value)
            case Call():
                new = self._replacement_call(target, old, value)
        self._replace(whole, new)

    def _replacement_call(self, target: Call, old: ast.expr, value: ast.expr) -> ast.Call:
        name = f"{target.function}<-"
        others = list(zip(target.names[1:], map(self.expression, target.arguments[1:]), strict=True))
        keywords = {python.identifier_for(label): given for label, given in others if label}
        arguments = [old, *(given for label, given in others if not label)]
        if self.scope.function_owner(name, False):
            return python.call(python.name(self.variable(name)), *arguments, **keywords, value=value)
        if (entry := public_entry(name)) is None:
            raise lacking(name)
        if len(arguments) > 1 and entry.parameters[1] in ("value", "how_many"):
            return self.helper(entry.python_name or "", old, value, *arguments[1:], **keywords)
        return self.helper(entry.python_name or "", *arguments, value, **keywords)

    def _prints_by_itself(self, expr: Expr) -> bool:
        """In R, `summary` of a PLS fit prints wherever it is called."""
        if not self.calls & knowledge.PLS_MODELS or not self.scope.calls_r(expr, {"summary"}):
            return False
        fit = expr.arguments[0] if isinstance(expr, Call) and expr.arguments else tree.NULL
        owner = self.scope.owner(fit.name) if isinstance(fit, Symbol) else None
        values = owner.values(text_of(fit) or "") if owner else [fit]
        is_known = bool(values) and all(
            self.scope.kind(value) == "result" or self.is_data_set(text_of(value) or "") for value in values
        )
        return not is_known or any(tree.called(value) in knowledge.PLS_MODELS for value in values)

    def _value_that_prints(self, expr: Expr, to: Destination) -> None:
        if to is To.CONSOLE:
            self.write(ast.unparse(self._printing(expr)))
            return
        value = self.helper("printed_if_pls", self.expression(expr))
        to(value) if callable(to) else self.write("return " * (to is To.CALLER) + ast.unparse(value))


def tried_last(body: Expr) -> list[Expr | None]:
    """The code in each `tryCatch` or the like after which nothing is left of `body`."""
    wrappers = knowledge.TAKES_CODE.keys() - {"replicate"}
    ends = (end for end in tree.results(body) if isinstance(end, Call) and end.function in wrappers)
    return [tree.argument(end, "expr", 0) for end in ends]


def _needs_statements(expr: Expr) -> bool:
    """Whether a function may have to be defined before `expr`, for which `elif` leaves no room."""
    return bool(
        tree.functions_called(expr)
        & {"function", "{", "<-", "<<-", "switch", "with", "within", *knowledge.TAKES_CODE}
    )
