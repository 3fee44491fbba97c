"""Whether a choice that was clearly not the best came out well all the same."""

from ....events import Chose, Consequence, Drew, Rolled, RolledNamed, Scored
from ....rules.offers import Decision
from ...store.store import Location
from ..intervals import Estimate
from .choices import ChoicePoint
from .reasons import ends_the_turn


def end_of_turn(location: Location, at: int) -> int | None:
    """The last entry of the turn that an entry is in, if that turn has ended. It may be beyond the location."""
    steps = location.timeline.steps
    return next((n for n in range(at, len(steps) + 1) if any(map(ends_the_turn, steps[n - 1].consequences))), None)


def _banked(who: str, caused: list[Consequence]) -> int:
    return sum(event.points for event in caused if isinstance(event, Scored) and event.who == who)


def paid_off(location: Location, moment: ChoicePoint, better: Decision, end: int, ahead: Estimate | None) -> bool:
    """It left the turn to luck, and luck did better than the `better` move would have.

    Either the turn banked more than that move would have banked at once, or by the `end` of the turn the player was
    clearly `ahead` of what that move was worth.
    """
    who, steps = moment.entry.actor, location.timeline.steps[moment.at - 1 : end]
    lucky = [step.entry.actor == who and isinstance(step.entry, Rolled | RolledNamed | Drew) for step in steps]
    if not any(lucky) or any(step.entry.ruling is not None for step in steps):
        return False
    if ahead and ahead.low > 0:
        return True
    if not (lucky[0] and isinstance(better, Chose)):
        return False
    instead = list(moment.referee(rewinds=False).take_up(better))
    lead = _banked(who, [event for step in steps for event in step.consequences]) - _banked(who, instead)
    return any(map(ends_the_turn, instead)) and (lead < 0 if moment.position.rules.lowest_wins else lead > 0)
