"""The scene of a fault that has nothing to do with the height of a stack."""

from pushcheck.analysis.domain.stack import Act, Stack
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.trail import Trail
from pushcheck.analysis.faults import Scene
from pushcheck.go.scope import Site


def scene_on(trail: Trail | None, place: Act | Site) -> Scene:
    state = State()
    state.trail = trail or state.trail
    if isinstance(place, Act):
        return Scene(place.via.site, state, Stack(0, 0), place)
    return Scene(place, state, Stack(0, 0))
