"""Labels the path to a fault: the branches that it takes and the slots that it leaves."""

from collections.abc import Sequence

from pushcheck.analysis.domain.stack import Act, LuaCall, Slots, Stack
from pushcheck.analysis.domain.values import Number, add
from pushcheck.analysis.faults import Scene
from pushcheck.go.scope import Site
from pushcheck.model import Step
from pushcheck.rules.numbers import amount, can_spell, size
from pushcheck.rules.wording import head


def steps_of(at: Scene, lost: Sequence[Slots] = ()) -> list[Step]:
    steps = [step for step in path(at, lost) if step.span != at.site.span]
    if (act := at.act) and act.helper:
        steps.append(Step(head(act.call.site), f"the helper calls {act.call.name} here"))
    return steps


def branches_to(at: Scene) -> list[Step]:
    """For a fault that has nothing to do with what is on the stack."""
    return steps_of(at._replace(stack=Stack(0, 0)))


def path(at: Scene, lost: Sequence[Slots] = ()) -> list[Step]:
    """In the order that they run."""
    stack, choices = at.stack, at.trail.steps()
    placed = [(step.site, Step(head(step.site), step.label)) for step in choices if step.site]
    labels = _slot_labels(at, lost)
    if (call := stack.last_call) and (call.error or call.act not in labels):
        labels[call.act] = call_outcome(call, at)
    entered = set()
    for act, label in labels.items():
        if act.helper and act.via not in entered:
            entered.add(act.via)
            placed.append((act.via.site, Step(head(act.via.site), "through this call")))
        placed.append((act.via.site, Step(head(act.call.site), label)))
    return _in_order(placed)


def call_outcome(call: LuaCall, at: Scene) -> str:
    if call.error:
        return "when this fails, it leaves nothing"
    if call.wanted is None:
        return "leaves every result that Lua returns"
    is_clear = can_spell(at, call.wanted)
    return f"leaves {amount(call.wanted, 'result', at) if is_clear else 'the results it asks for'}"


def _slot_labels(at: Scene, lost: Sequence[Slots]) -> dict[Act, str]:
    """One label for each call, however many slots it made."""
    runs: dict[Act, list[Slots]] = {}
    places: dict[Act, Number] = {}
    below: Number = 0
    for each in at.stack.slots:
        runs.setdefault(each.act, []).append(each)
        places.setdefault(each.act, add(below, 1))
        below = add(below, each.size)
    return {
        act: _made(own, places[act], at)
        + _dropped(size(s for s in lost if s.act == act), size(own))
        for act, own in runs.items()
    }


def _made(runs: list[Slots], place: Number, at: Scene) -> str:
    count = size(runs)
    if call := runs[0].call:
        return call_outcome(call, at)
    if runs[0].origin == "filler":
        return "pads the stack with nil"
    if not isinstance(count, int):  # such a run also stands for the pushes beside it
        is_looped = any(slots.is_looped for slots in runs)
        return "pushes in a loop" if is_looped else "pushes a varying number of values"
    if count != 1:
        return f"pushes {amount(count)}"
    return f"push {place}" if isinstance(place, int) else "another push"


def _dropped(lost: Number, made: Number) -> str:
    if lost == 0:
        return ""
    if lost == made:
        return ": dropped"
    return f": the {'first is' if lost == 1 else 'first ones are'} dropped"


def _in_order(placed: list[tuple[Site, Step]]) -> list[Step]:
    """Source order within each function. A branch in a helper comes just before its pushes."""

    def position(entry: tuple[Site, Step]) -> tuple[int, bool, int]:
        site, step = entry
        function = site.scope.function
        inside = [
            anchor.node.start_byte
            for anchor, other in placed
            if function and not function.contains(anchor) and other.span.path == function.file.path
            if function.start <= other.span.start < function.end
        ]
        is_inner = bool(inside) or step.span.start != site.node.start_byte
        return min(inside, default=site.node.start_byte), is_inner, step.span.start

    return list(dict.fromkeys(step for _, step in sorted(placed, key=position)))
