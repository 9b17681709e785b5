"""Lowers the body of a function."""

from pushcheck.go import syntax, types
from pushcheck.go.expressions import (
    MOST_NESTING,
    Expressions,
    TooDeepError,
    asserted,
    length,
    type_test,
)
from pushcheck.go.focus import Focus
from pushcheck.go.ir import (
    Arm,
    Assign,
    Block,
    Branch,
    Call,
    Defer,
    Expression,
    Jump,
    Label,
    Loop,
    Operation,
    Part,
    Return,
    Then,
)
from pushcheck.go.scope import Function, Scope, Site, Variable, specs
from pushcheck.go.syntax import Node, children, field, unwrapped

_SWITCHES = ("expression_switch_statement", "type_switch_statement", "select_statement")


def lower(function: Function, focus: Focus) -> Block:
    """Raises DamagedError for a syntax error, and TooDeepError past the limit on nesting."""
    body = function.body
    if body is None or any(syntax.errors(function.node) if function.node.has_error else ()):
        raise syntax.DamagedError
    lowering = _Lowering(focus)
    lowering.block(body, function.scope.at(body))
    if not function.results:
        lowering.out.append(Return((), Site(body.children[-1], function.scope)))
    return lowering.out


def _reads_from_top(call: Expression) -> bool:
    nodes = call.argument_nodes if isinstance(call, Call) else []
    return [leaf.type for node in nodes for leaf in syntax.leaves(node)] == ["-", "int_literal"]


def _reads_channel(header: Site) -> bool:
    source = (
        header.node.child_by_field_name("right") if header.node.type == "range_clause" else None
    )
    return (
        source is not None and types.kind_of(types.type_of(source, header.scope)) == "channel_type"
    )


def _started(call: Expression) -> Expression:
    """A goroutine's literal is as good as handed to code out of sight, which runs it some time."""
    if not isinstance(call, Call):
        return None
    if isinstance(call.callee, Function) and call.callee.is_literal:
        handed = Call(call.site, "", None, None, (call.callee,), [call.callee.node])
        return Then((*call.arguments, handed))
    return Then((call.callee, *call.arguments))


class _Lowering:
    def __init__(self, focus: Focus) -> None:
        self.out: Block = []
        self._focus = focus
        self._values = Expressions(focus)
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
            if node.type == "labeled_statement":
                self._labelled(node, nodes[position + 1 :], scope)
                return
            if self._focus.covers(node):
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
            case "expression_statement" | "send_statement":
                emit(Assign((), values.each(children(node), scope)))
            case "return_statement":
                listed = children(node)
                results = values.each(children(listed[0]), scope) if listed else ()
                emit(Return(results, Site(node, scope)))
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
            case "defer_statement":
                deferred = values.lower(children(node)[0], scope)
                emit(Defer(deferred) if isinstance(deferred, Call) else Assign((), (deferred,)))
            case "go_statement":
                emit(Assign((), (_started(values.lower(children(node)[0], scope)),)))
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
        raise syntax.DamagedError

    def _declared(self, name: Node, scope: Scope) -> Expression:
        variable = scope.names.get(scope.file.text(name))
        is_tracked = isinstance(variable, Variable) and self._focus.tracks(variable)
        return variable if is_tracked and isinstance(variable, Variable) else None

    def _targets(self, node: Node, scope: Scope) -> tuple[tuple[Expression, ...], bool]:
        """What stands left of `=` or `:=`, and whether it is `:=`."""
        left = node.child_by_field_name("left")
        if left and (sign := left.next_sibling) and sign.type == ":=":
            return tuple([self._declared(name, scope) for name in children(left)]), True
        return tuple([self._target(target, scope) for target in children(left)]), False

    def _target(self, node: Node, scope: Scope) -> Expression:
        if node.type == "index_expression" and self._focus.covers(node):
            whole = field(node, "operand")
            is_variable = whole.type == "identifier" and self._focus.covers(whole)
            if is_variable and types.kind_of(types.type_of(whole, scope)) == "map_type":
                return Operation("address", self._values.lower(whole, scope))  # it may grow
        return self._values.lower(node, scope)

    def _assignment(self, node: Node, scope: Scope) -> None:
        right, operator = field(node, "right"), node.child_by_field_name("operator")
        sources = children(right) if right.type == "expression_list" else [right]
        if operator and operator.type != "=":
            change = self._values.lower(sources[0], scope)
            self._update(children(field(node, "left"))[0], operator.type[:-1], change, scope)
        else:
            targets, declares = self._targets(node, scope)
            self._bind(targets, sources, declares, scope)

    def _declaration(self, spec: Node, scope: Scope) -> None:
        targets = tuple([self._declared(name, scope) for name in syntax.names(spec)])
        if sources := children(spec.child_by_field_name("value")):
            self._bind(targets, sources, True, scope)
        else:
            zeros = tuple([target and Operation("zero", target) for target in targets])
            self.out.append(Assign(targets, zeros, True))

    def _bind(
        self, targets: tuple[Expression, ...], sources: list[Node], declares: bool, scope: Scope
    ) -> None:
        source = unwrapped(sources[0]) if len(targets) > len(sources) else None
        values: tuple[Expression, ...]
        if source and source.type == "type_assertion_expression":
            subject = self._temporary(self._values.lower(field(source, "operand"), scope), scope)
            wanted = field(source, "type")
            values = asserted(subject, wanted, scope), type_test(subject, wanted, scope)
        elif source and source.type == "index_expression":
            entry = self._temporary(self._values.lower(source, scope), scope)
            values = entry, Part(entry, ".present")
        else:
            values = self._values.each(sources, scope)
        for target, value in zip(targets, values, strict=False):
            if isinstance(target, Variable) and isinstance(value, Operation):
                target.counts |= value.left is target or value.left == Operation("len", target)
        # Such reads go one by one, so that each is known by its variable.
        if len(values) == len(targets) > 1 and all(map(_reads_from_top, values)):
            self.out += [Assign((t,), (v,), declares) for t, v in zip(targets, values, strict=True)]
        else:
            self.out.append(Assign(targets, values, declares))

    def _update(self, node: Node, operator: str, change: Expression, scope: Scope) -> None:
        target = self._values.lower(node, scope)
        if isinstance(target, Variable):
            target.counts = True
        self.out.append(Assign((target,), (Operation(operator, target, change),)))

    def _temporary(self, value: Expression, scope: Scope) -> Expression:
        """Something that gives the value any number of times, though it is computed once."""
        if value is None or isinstance(value, int):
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
        site, condition = Site(test, scope), self._values.lower(test, scope)
        arms = [Arm(condition, self._nested(then, scope.at(then), []), site)]
        if otherwise := node.child_by_field_name("alternative"):
            outer, self.out = self.out, []
            self._statement(otherwise, scope)
            arms.append(Arm(None, self.out, site))
            self.out = outer
        self.out.append(
            Branch(tuple(arms), 1 if otherwise else None, site, node.end_byte, self._loops)
        )

    def _switch(self, node: Node, scope: Scope, label: str) -> None:
        self._initializer(node, scope)
        tag = node.child_by_field_name("value")
        subject = self._temporary(self._values.lower(tag, scope), scope) if tag else None
        alias = node.child_by_field_name("alias")
        cases = [case for case in node.named_children if case.type.endswith("_case")]
        arms, default = [], None
        self._open.append((label, node.end_byte, None))
        for position, case in enumerate(cases):
            inner = scope.at(case)
            prologue: Block = [Label(case.start_byte)]
            outer, self.out = self.out, prologue
            if alias:
                listed = case.children_by_field_name("type")
                narrowed = asserted(subject, listed[0], scope) if len(listed) == 1 else subject
                prologue.append(Assign((self._declared(alias, inner),), (narrowed,), True))
            if exchange := case.child_by_field_name("communication"):
                self._statement(exchange, inner)
            self.out = outer
            if case.type == "default_case":
                default = position
            falls_to, self._next_case = (
                self._next_case,
                cases[(position + 1) % len(cases)].start_byte,
            )
            body = self._nested(case, inner, prologue)
            self._next_case = falls_to
            arms.append(Arm(self._case(case, tag, subject, scope), body, Site(case, inner)))
        self._open.pop()
        if node.type == "select_statement" and not arms:
            self.out.append(Loop(1, [], Site(node, scope)))
        elif node.type == "select_statement" and default is None:  # it waits for one of its cases
            default = len(arms) - 1
        self.out += [
            Branch(tuple(arms), default, Site(node, scope), node.end_byte, self._loops, subject),
            Label(node.end_byte),
        ]

    def _case(self, case: Node, tag: Node | None, subject: Expression, scope: Scope) -> Expression:
        if case.type == "type_case":
            listed = [node for node in case.children_by_field_name("type") if node.is_named]
            tests = [type_test(subject, node, scope) for node in listed]
        else:
            labels = self._values.each(children(case.child_by_field_name("value")), scope)
            tests = [Operation("==", subject, label) if tag else label for label in labels]
        condition = tests[0] if tests and (subject is not None or not tag) else None
        for test in tests[1:] if condition is not None else ():
            condition = Operation("||", condition, test)
        return condition

    def _for(self, node: Node, scope: Scope, label: str) -> None:
        *header, body = children(node)
        condition: Expression = 1
        prologue: Block = []
        update: Block = []
        if header and header[0].type == "range_clause":
            condition = self._range(header[0], scope, prologue, update)
        elif header and header[0].type == "for_clause":
            self._initializer(header[0], scope)
            if test := header[0].child_by_field_name("condition"):
                condition = self._values.lower(test, scope)
            if step := header[0].child_by_field_name("update"):
                outer, self.out = self.out, update
                self._statement(step, scope)
                self.out = outer
        elif header:
            condition = self._values.lower(header[0], scope)
        after, again = node.end_byte, -body.end_byte
        self._open.append((label, after, again))
        around, self._loops = self._loops, (*self._loops, node.start_byte, body.start_byte)
        turn = [*self._nested(body, scope.at(body), prologue), Label(again), *update]
        self._loops = around
        self._open.pop()
        site = Site(header[0] if header else node.children[0], scope)
        is_endless = condition == 1 or _reads_channel(site)
        self.out += [Loop(condition, turn, site, is_endless), Label(after)]

    def _range(self, clause: Node, scope: Scope, prologue: Block, update: Block) -> Expression:
        """Counts the turns up to the length."""
        source = field(clause, "right")
        targets, declares = self._targets(clause, scope)
        collection = self._values.lower(source, scope)
        if collection is None:
            prologue.append(Assign(targets, (None,) * len(targets), declares))
            return None
        kind = types.kind_of(types.type_of(source, scope))
        is_counted = kind not in ("string", "channel_type", "function_type")
        turns = (
            length(collection, source, scope)
            if is_counted
            else Operation("len", Then((collection,)))
        )
        limit, turn = self._temporary(turns, scope), Variable("", scope)
        turn.counts = True
        self.out.append(Assign((turn,), (0,), True))
        key = turn if is_counted and kind != "map_type" else None
        prologue.append(Assign(targets, (key, None)[: len(targets)], declares))
        update.append(Assign((turn,), (Operation("+", turn, 1),)))
        return Operation("<", turn, limit)
