"""Lowers the body of a function."""

from pushcheck.go import inference, names, syntax, types
from pushcheck.go.errors import MOST_NESTING, DamagedError, TooDeepError
from pushcheck.go.expressions import Expressions, boxed
from pushcheck.go.focus import Focus
from pushcheck.go.ir import (
    NIL,
    SKIPPED,
    Arm,
    Assign,
    Block,
    Body,
    Branch,
    Call,
    Comparison,
    DeadEnd,
    Defer,
    Expression,
    Go,
    Jump,
    Label,
    Loop,
    Operation,
    Return,
    Statement,
    Switch,
)
from pushcheck.go.scope import Function, Scope, Site, Variable, specs
from pushcheck.go.syntax import Node, children, field

_SWITCHES = ("expression_switch_statement", "type_switch_statement", "select_statement")


def lower(function: Function, focus: Focus) -> Body:
    """Raises DamagedError for a syntax error, and TooDeepError past the limit on nesting."""
    block = function.body
    if block is None or any(syntax.errors(function.node) if function.node.has_error else ()):
        raise DamagedError
    body = Body()
    lowering = _Lowering(function, focus, body)
    lowering.block(block, function.scope.at(block))
    if not function.results:
        lowering.out.append(Return((), Site(block.children[-1], function.scope), is_written=False))
    body.block = lowering.out
    return body


class _Lowering:
    def __init__(self, function: Function, focus: Focus, body: Body) -> None:
        self.out: Block = []
        self._function = function
        self._focus = focus
        self._body = body
        self._values = Expressions(focus, body)
        # The loops and switches that are open: their labels, and where break and continue go.
        self._open: list[tuple[str, int, int | None]] = []
        self._passed_labels: set[str] = set()
        self._jumped_back: set[str] = set()
        self._next_case = 0
        self._loops: tuple[int, ...] = ()

    def block(self, holder: Node, scope: Scope) -> None:
        self._values.depth += 1
        if self._values.depth > MOST_NESTING:
            raise TooDeepError
        self._sequence(syntax.statements(holder), scope)
        self._values.depth -= 1

    def _nested(self, holder: Node, scope: Scope, prologue: Block) -> Block:
        outer, self.out = self.out, prologue
        self.block(holder, scope)
        inner, self.out = self.out, outer
        return inner

    def _sequence(self, nodes: list[Node], scope: Scope) -> None:
        for position, node in enumerate(nodes):
            kind = node.type
            if kind == "labeled_statement":
                self._labelled(node, nodes[position + 1 :], scope)
                return
            if not self._focus.covers(node):
                continue
            if kind == "expression_statement" and self._focus.is_dead_end(node, scope):
                self.out.append(DeadEnd())
                return
            self._statement(node, scope)

    def _labelled(self, node: Node, following: list[Node], scope: Scope) -> None:
        """A label that something jumps back to makes a loop of the rest of its block."""
        label, *statement = children(node)
        name = scope.file.text(label)
        self._passed_labels.add(name)
        self._loops += (node.start_byte,)
        outer, self.out = self.out, []
        for first in statement:
            self._statement(first, scope, name)
        self._sequence(following, scope)
        rest, self.out = self.out, outer
        if name in self._jumped_back:
            done = Label(f"{name} done")
            turn = [*rest, Jump(done.name), Label(f"{name} again")]
            rest = [Loop(1, turn, Site(label, scope), is_endless=True), done]
        self.out += [Label(name), *rest]

    def _statement(self, node: Node, scope: Scope, label: str = "") -> None:
        values, emit = self._values, self.out.append
        match node.type:
            case "expression_statement":
                emit(Assign((), values.each(children(node), scope)))
            case "send_statement":
                self._body.written_fields.add("[]")
                emit(
                    Assign(
                        (), (Operation("send", values.each(children(node), scope), node, scope),)
                    )
                )
            case "return_statement":
                self._return(node, scope)
            case "if_statement":
                self._if(node, scope.at(node))
            case "short_var_declaration" | "assignment_statement" | "receive_statement":
                self._assignment(node, scope)
            case "inc_statement" | "dec_statement":
                self._update(children(node)[0], "+" if node.type[0] == "i" else "-", 1, scope)
            case "var_declaration":
                for spec in specs(node):
                    self._declaration(spec, scope)
            case "for_statement":
                self._for(node, scope.at(node), label)
            case kind if kind in _SWITCHES:
                self._switch(node, scope.at(node), label)
            case "block":
                self.block(node, scope.at(node))
            case "labeled_statement":
                self._labelled(node, [], scope)
            case "defer_statement" | "go_statement":
                call = values.lower(children(node)[0], scope, is_operand=True)
                if isinstance(call, Call):
                    emit(Defer(call) if node.type == "defer_statement" else Go(call))
                elif isinstance(call, Operation):  # of a built-in, only the operands run now
                    emit(Assign((), call.operands))
            case "fallthrough_statement":
                emit(Jump(self._next_case))
            case "break_statement" | "continue_statement" | "goto_statement":
                emit(self._jump(node, scope))

    def _jump(self, node: Node, scope: Scope) -> Jump:
        name = "".join(scope.file.text(label) for label in children(node))
        if node.type == "goto_statement":
            if name not in self._passed_labels:
                return Jump(name)
            self._jumped_back.add(name)
            return Jump(f"{name} again")
        for label, after, again in reversed(self._open):
            target = after if node.type == "break_statement" else again
            if target is not None and name in ("", label):
                return Jump(target)
        raise DamagedError

    def _return(self, node: Node, scope: Scope) -> None:
        nodes, results = children(next(iter(children(node)), None)), self._function.results
        values = self._values.each(nodes, scope, are_operands=True)
        if len(values) == len(results):
            values = tuple(
                map(_as_held_by, results, values, (Site(n, scope) for n in nodes), strict=True)
            )
        self.out.append(Return(values, Site(node, scope)))

    def _declared(self, name: Node, scope: Scope, value: Expression = None) -> Expression:
        variable = scope.names.get(scope.file.text(name))
        if not isinstance(variable, Variable) or variable.name == "_":
            return None
        if variable.start < name.start_byte:  # `:=` assigns to what its scope already has
            self._body.assigned.add(variable)
        else:
            self._focus.declare(variable, value)
        return variable if self._focus.tracks(variable) else SKIPPED

    def _targets(
        self, node: Node, scope: Scope, values: tuple[Expression, ...] = ()
    ) -> tuple[tuple[Expression, ...], bool]:
        """What stands left of `=` or `:=`, and whether it is `:=`."""
        left = node.child_by_field_name("left")
        nodes = children(left)
        if left and (sign := left.next_sibling) and sign.type == ":=":
            return self._declare_all(nodes, scope, values), True
        targets = self._values.each(nodes, scope, are_operands=True)
        for target in targets:
            self._values.note_store(target)
        return targets, False

    def _declare_all(
        self, nodes: list[Node], scope: Scope, values: tuple[Expression, ...]
    ) -> tuple[Expression, ...]:
        given = values + (values[-1] if values else None,) * (len(nodes) - len(values))
        return tuple(map(self._declared, nodes, [scope] * len(nodes), given, strict=False))

    def _assignment(self, node: Node, scope: Scope) -> None:
        right, operator = field(node, "right"), node.child_by_field_name("operator")
        sources = children(right) if right.type == "expression_list" else [right]
        left = children(node.child_by_field_name("left"))
        if operator and operator.type != "=":
            change = self._values.lower(sources[0], scope)
            self._update(left[0], operator.type[:-1], change, scope)
            return
        values = self._sources(sources, len(left), scope)
        self._bind(*self._targets(node, scope, values), values, sources, scope)

    def _declaration(self, spec: Node, scope: Scope) -> None:
        declared, sources = syntax.names(spec), children(spec.child_by_field_name("value"))
        if sources:
            values = self._sources(sources, len(declared), scope)
        else:
            of = types.written(spec.child_by_field_name("type"), scope)
            values = (Operation("zero", (), spec, scope, of),) * len(declared)
        self._bind(self._declare_all(declared, scope, values), True, values, sources, scope)

    def _sources(self, nodes: list[Node], wanted: int, scope: Scope) -> tuple[Expression, ...]:
        """The forms with a second result, `ok`, become two expressions."""
        values = self._values.each(nodes, scope)
        first = values[0] if wanted == 2 and len(values) == 1 else None
        if not (isinstance(first, Operation) and first.operator in ("assert", "index")):
            return values
        operands = tuple([self._temporary(operand, scope) for operand in first.operands])
        found = (first.node, scope, first.target)
        value = Operation(first.operator, operands, *found, ("checked",))
        return value, Operation("is" if first.operator == "assert" else "present", operands, *found)

    def _bind(
        self,
        targets: tuple[Expression, ...],
        declares: bool,
        values: tuple[Expression, ...],
        sources: list[Node],
        scope: Scope,
    ) -> None:
        if len(targets) == len(sources):
            sites = [Site(source, scope) for source in sources]
            values = tuple(
                value
                if declares and _is_inferred(target, site)
                else _as_held_by(target, value, site)
                for target, value, site in zip(targets, values, sites, strict=True)
            )
        for target, value in zip(targets, values, strict=False):
            if isinstance(target, Variable) and _is_step_of(target, value):
                self._body.counters.add(target)
        self.out.append(Assign(targets, values, declares))

    def _update(self, node: Node, operator: str, change: Expression, scope: Scope) -> None:
        target = self._values.lower(node, scope)
        self._values.note_store(target)
        if isinstance(target, Variable):
            self._body.counters.add(target)
        self.out.append(Assign((target,), (Operation(operator, (target, change), node, scope),)))

    def _temporary(self, value: Expression, scope: Scope) -> Expression:
        """Something that gives the value any number of times, though it is computed once."""
        if not isinstance(value, (Operation, Comparison, Call, Variable)):
            return value
        variable = Variable("", scope)
        self.out.append(Assign((variable,), (value,), True))
        return variable

    def _initializer(self, node: Node, scope: Scope) -> None:
        initializer = node.child_by_field_name("initializer")
        if initializer and self._focus.covers(initializer):
            self._statement(initializer, scope)

    def _if(self, node: Node, scope: Scope) -> None:
        self._initializer(node, scope)
        test, then = field(node, "condition"), field(node, "consequence")
        site = Site(test, scope)
        condition = self._values.lower(test, scope, is_operand=_starts_with_constant(test, scope))
        arms = [Arm(condition, self._nested(then, scope.at(then), []), site)]
        if otherwise := node.child_by_field_name("alternative"):
            outer, self.out = self.out, []
            self._statement(otherwise, scope)
            arms.append(Arm(None, self.out, site))
            self.out = outer
        if condition is SKIPPED and not otherwise and _is_dead_end(arms[0].body):
            return  # the one path that goes on is as it was
        default = 1 if otherwise else None
        self.out.append(Branch(tuple(arms), default, site, node.end_byte, self._loops, is_if=True))

    def _switch(self, node: Node, scope: Scope, label: str) -> None:
        self._initializer(node, scope)
        tag, alias = node.child_by_field_name("value"), node.child_by_field_name("alias")
        subject = self._temporary(self._values.lower(tag, scope), scope) if tag else None
        cases = [case for case in node.named_children if case.type.endswith("_case")]
        prologues = [self._prologue(case, alias, subject, scope) for case in cases]
        arms, default = [], None
        self._open.append((label, node.end_byte, None))
        falls_to = self._next_case
        for position, (case, prologue) in enumerate(zip(cases, prologues, strict=True)):
            default = position if case.type == "default_case" else default
            self._next_case = cases[(position + 1) % len(cases)].start_byte
            body = self._nested(case, scope.at(case), prologue)
            arms.append(
                Arm(self._case(case, tag, subject, scope), body, Site(case, scope.at(case)))
            )
        self._next_case = falls_to
        self._open.pop()
        site = Site(node, scope)
        if node.type == "select_statement" and not arms:
            self.out.append(Loop(1, [], site))
        elif node.type == "select_statement" and default is None:  # it waits for one of its cases
            default = len(arms) - 1
        switch = None
        if tag and default is None:
            labels = tuple([Site(each, scope) for case in cases for each in _labels(case)])
            switch = Switch(subject, Site(tag, scope), labels, node.type == "type_switch_statement")
        branch = Branch(tuple(arms), default, site, node.end_byte, self._loops, switch=switch)
        self.out += [branch, Label(node.end_byte)]

    def _prologue(self, case: Node, alias: Node | None, subject: Expression, scope: Scope) -> Block:
        """What a case does before its statements."""
        inner, prologue = scope.at(case), list[Statement]([Label(case.start_byte)])
        if alias and (variable := inner.names.get(scope.file.text(alias))):
            assert isinstance(variable, Variable)
            value = subject
            if len(listed := _labels(case)) == 1 and subject is not SKIPPED:
                of = types.written(listed[0], scope)
                value = Operation("assert", (subject,), listed[0], scope, of, ("checked",))
            self._focus.declare(variable, value)
            prologue.append(Assign((variable,), (value,), True))
        if exchange := case.child_by_field_name("communication"):
            prologue += self._exchange(exchange, inner)
        return prologue

    def _exchange(self, node: Node, scope: Scope) -> Block:
        """The operands of every case of a select are computed before one is chosen."""
        outer, self.out = self.out, []
        self._statement(node, scope)
        steps, self.out = self.out, outer
        for step in steps:
            exchange = step.values[0] if isinstance(step, Assign) and step.values else None
            if isinstance(exchange, Operation):
                exchange.operands = tuple(
                    [self._temporary(each, scope) for each in exchange.operands]
                )
        return steps

    def _case(self, case: Node, tag: Node | None, subject: Expression, scope: Scope) -> Expression:
        if subject is SKIPPED and not self._focus.covers(case):
            return None
        condition: Expression = None
        for position, label in enumerate(_labels(case)):
            test = self._test_of_label(case, label, tag, subject, scope)
            condition = Operation("||", (condition, test), case, scope) if position else test
        return condition

    def _test_of_label(
        self, case: Node, label: Node, tag: Node | None, subject: Expression, scope: Scope
    ) -> Expression:
        if case.type == "type_case" and scope.file.text(label) != "nil":
            return Operation("is", (subject,), label, scope, types.written(label, scope))
        value = NIL if case.type == "type_case" else self._values.lower(label, scope)
        if tag is None:
            return value
        return self._values.comparison(
            "==", (subject, value), (Site(tag, scope), Site(label, scope))
        )

    def _for(self, node: Node, scope: Scope, label: str) -> None:
        *header, body = children(node)
        self._body.has_loop = True
        clause = header[0] if header else node.children[0]
        prologue: Block = []
        update: Block = []
        loop = Loop(1, [], Site(clause, scope), is_endless=True)
        if clause.type == "range_clause":
            loop = self._range(clause, scope, prologue, update)
        elif clause.type == "for_clause":
            self._initializer(clause, scope)
            if test := clause.child_by_field_name("condition"):
                loop = Loop(self._values.lower(test, scope), [], loop.site, is_counted=True)
            if step := clause.child_by_field_name("update"):
                outer, self.out = self.out, update
                self._statement(step, scope)
                self.out = outer
        elif header:
            condition = self._values.lower(clause, scope)
            loop = Loop(condition, [], loop.site, condition == 1, clause.type == "call_expression")
        after, again = node.end_byte, -body.end_byte
        self._open.append((label, after, again))
        around, self._loops = self._loops, (*self._loops, node.start_byte, body.start_byte)
        loop.body.extend([*self._nested(body, scope.at(body), prologue), Label(again), *update])
        self._loops = around
        self._open.pop()
        self.out += [loop, Label(after)]

    def _range(self, clause: Node, scope: Scope, prologue: Block, update: Block) -> Loop:
        """Counts the turns up to a limit that is computed once."""
        source, site = field(clause, "right"), Site(clause, scope)
        value = self._values.lower(source, scope)
        targets, declares = self._targets(clause, scope)
        if value is SKIPPED:
            prologue.append(Assign(targets, (SKIPPED,) * len(targets), declares))
            return Loop(None, [], site, is_counted=True)
        collection, turn = Variable("", scope), Variable("", scope)
        turns = Operation("turns", (collection,), source, scope)
        self.out += [Assign((collection, turn), (value, 0), True)]
        parts = [Operation(name, (collection, turn), source, scope) for name in ("key", "element")]
        prologue.append(Assign(targets, tuple(parts[: len(targets)]), declares))
        if turns.kind == "chan":
            return Loop(None, [], site, is_endless=True)
        if turns.kind in ("slice", "array") and targets and isinstance(targets[0], Variable):
            self._body.subscripts.add(targets[0])
        self._body.counters.add(turn)
        update.append(Assign((turn,), (Operation("next", (turn,), source, scope),)))
        condition = Comparison("<", turn, self._temporary(turns, scope))
        return Loop(condition, [], site, is_counted=True, collection=collection)


def _starts_with_constant(test: Node, scope: Scope) -> bool:
    """As in `debug && x`. Any focus keeps such a test, since the code under it may be dead."""
    first = test.child_by_field_name("left") or test.child_by_field_name("operand")
    found = names.entities(first, scope) if first and first.type == "identifier" else ()
    return any(isinstance(each, Variable) and each.kind == "constant" for each in found)


def _is_dead_end(block: Block) -> bool:
    return len(block) == 1 and isinstance(block[0], DeadEnd)


def _labels(case: Node) -> list[Node]:
    if case.type == "type_case":
        return [node for node in case.children_by_field_name("type") if node.is_named]
    return children(case.child_by_field_name("value"))


def _is_inferred(target: Expression, source: Site) -> bool:
    """Whether a variable takes its type from this very value."""
    if not isinstance(target, Variable):
        return True
    return target.type_node is None and target.start >= source.start


def _is_step_of(counter: Variable, value: Expression) -> bool:
    return (
        isinstance(value, Operation)
        and value.operator in ("+", "-", "append", "slice")
        and counter in value.operands
    )


def _as_held_by(target: Expression, value: Expression, source: Site) -> Expression:
    if value is NIL or value is SKIPPED or value is None:
        return value
    if isinstance(target, Variable):
        return boxed(value, source, inference.of_variable(target))
    return boxed(value, source, target.type) if isinstance(target, Operation) else value
