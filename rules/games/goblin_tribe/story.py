"""An entry told as a story: what was tried and what came of it first, and where borrowed dice went last."""

from collections.abc import Callable, Iterator, Sequence

from ....events import SUPPLY, Called, Chose, Consequence, Counted, Ended, Marked, Moved, Placed, Rolled, Step, Taken
from ....projections import Table
from ...wording import in_letters, listed
from .amounts import MOVES, Amounts
from .terms import INVADERS, TRIBE, YOU, claim, counted
from .words import ability_effect, some_dice

_TRIES = {
    "scrap": "scraps with",
    "talk-smack": "talks smack about",
    "brag": "brags",
    "preach": "preaches",
    "get-frisky": "gets frisky",
    "set-traps": "sets a trap",
}
_AIMED = ("scrap", "talk-smack")
_GOES = {"1-3": "badly", "4-5": "fairly well", "6": "well", "crit": "splendidly", "crit+": "splendidly"}
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")


def _named(pool: str) -> str:
    return f"the {pool}" if pool in (TRIBE, INVADERS) else pool


def _subject(pool: str) -> str:
    return f"The {pool}" if pool in (TRIBE, INVADERS) else pool


def _sixes(count: int) -> str:
    return f"{in_letters(count)} {'6' if count < 2 else '6s'}"


def _against(count: int) -> str:
    return f"against {in_letters(count) if count else 'none'}"


def _transfer(event: Moved, mover: str) -> str | Moved:
    source, target, some = _named(event.source), _named(event.target), some_dice(event.count)
    match event.rule:
        case "connected":
            return f"{target} is Connected, and borrows {some} from the tribe."
        case "back-scratcher":
            return f"{source} does {target} a favour: {some} more for this roll."
        case "back-scratcher-reward":
            return f"{target} calls in the favour, and borrows {some} from {source}."
        case "backing":
            return f"{source} backs {target}'s claim with {some}."
        case "litter":
            return f"A litter of {event.count} is born to {target}."
        case "attack-damage":
            return f"The tribe loses {some}."
        case "overflow":
            return f"The tribe has run out, so {source} loses {some}."
        case rule if rule.partition(".")[0] not in MOVES:
            return event
        case _ if event.source == SUPPLY:
            return f"{_subject(event.target)} gains {some}."
        case _ if event.target == mover:
            return f"{target} {'borrows' if event.how == 'loan' else 'steals'} {some} from {source}."
        case _:
            gives = "has to lend" if event.how == "loan" else "loses"
            return f"{_subject(event.source)} {gives} {some}{'' if event.target == SUPPLY else f' to {target}'}."


def _repayments(loans: Sequence[Moved]) -> Iterator[str]:
    lenders: dict[tuple[str, int], list[str]] = {}
    for loan in loans:
        lenders.setdefault((loan.source, loan.count), []).append(_named(loan.target))
    for (borrower, count), names in lenders.items():
        yield f"{_subject(borrower)} repays {some_dice(count)}{' each' * (len(names) > 1)} to {listed(names)}."


def _catches(catches: Sequence[tuple[str, int]], owner: str, ending: str) -> str:
    """What a trap does, given where each lot of dice goes. `ending` makes the verbs agree."""

    def does(target: str, count: int) -> str:
        deed = {owner: f"steal{ending}", TRIBE: f"win{ending} the tribe"}.get(target, f"destroy{ending}")
        return f"{deed} {some_dice(count)}"

    return listed(does(*each) for each in catches) or f"take{ending} nothing"


def _trap_set(trap: Placed, amounts: Amounts) -> str:
    place = _PLACES[trap.place - 1] if trap.place <= len(_PLACES) else f"number {trap.place}"
    catches = [(each.target, each.dice) for each in amounts.moves["set-traps"][trap.item]]
    return f"The trap is {place} in line, ready to {_catches(catches, YOU, '')}."


def _is_a_catch(event: Consequence) -> bool:
    return isinstance(event, Moved) and event.rule.startswith("set-traps.")


def _trap_met(trap: Taken, later: Sequence[Consequence]) -> str:
    until = next((n for n, event in enumerate(later) if isinstance(event, Taken)), len(later))
    catches = [
        (event.target, event.count) for event in later[:until] if isinstance(event, Moved) and _is_a_catch(event)
    ]
    return f"{trap.who}'s trap {_catches(catches, trap.who, 's')}."


def _latest_rolls(steps: Sequence[Step]) -> dict[str, Rolled]:
    """Each pool's roll since the turn began, or since the last tie."""
    rolls: dict[str, Rolled] = {}
    for step in reversed(steps):
        if step is not steps[-1] and any(event.rule in ("tie", "succession", "attack") for event in step.consequences):
            break
        if isinstance(step.entry, Rolled):
            rolls.setdefault(step.entry.actor, step.entry)
    return rolls


def _fight(result: Called, steps: Sequence[Step], amounts: Amounts) -> str | Called:
    rolls = _latest_rolls(steps)
    if INVADERS not in rolls or not amounts.attack_damage:
        return result
    theirs, through = rolls[INVADERS].faces.count(6), int(result.value) // amounts.attack_damage
    if through:
        return f"The invaders break through, with {_sixes(theirs)} {_against(theirs - through)}."
    return f"The tribe holds them off: {f'it matches their {_sixes(theirs)}' if theirs else 'they roll no 6'}."


def _new_chief(end: Ended, steps: Sequence[Step], table: Table, amounts: Amounts) -> str | Ended:
    """A ruling may have changed a pool since it was rolled, and the rolls then no longer tell the story."""
    rolls, chief, size = _latest_rolls(steps), end.winners[0], table.pools.size
    claims = {who: (*claim(counted(roll, size(who), amounts.empty_dice)), size(who)) for who, roll in rolls.items()}
    own, best = claims.pop(chief, ()), max(claims.values(), default=())
    if not (own and best and own > best) or any(step.entry.ruling is not None for step in steps[-2 * len(rolls) :]):
        return end
    if own[0] > best[0]:
        return f"{chief} is the new chief, with {_sixes(own[0])} {_against(best[0])}."
    if own[1] > best[1]:
        return (
            f"{chief} is the new chief: level on 6s, and ahead on 4s and 5s, {in_letters(own[1])} {_against(best[1])}."
        )
    return f"{chief} is the new chief: level on the roll, and with the larger pool, {own[2]} against {best[2]}."


def _move(result: Called, before: Sequence[Step]) -> str:
    entries = (step.entry for step in reversed(before))
    named = next((each for each in entries if isinstance(each, Chose) and each.verb == result.rule), None)
    target = "".join(f" {_named(word)}" for word in named.words) if named else " someone" * (result.rule in _AIMED)
    return f"{result.who} {_TRIES[result.rule]}{target}, and it goes {_GOES[result.value]} ({result.value})."


def retold(
    step: Step, before: Sequence[Step], table: Callable[[], Table], amounts: Amounts
) -> Iterator[str | Consequence]:
    caused, entry = step.consequences, step.entry
    for number, event in enumerate(caused):
        match event:
            case Moved(rule="loan-ends"):
                continue
            case Moved():
                yield "" if _is_a_catch(event) else _transfer(event, entry.actor)
            case Marked(rule="ability"):
                yield ability_effect(event.who, event.value, amounts)
            case Marked(rule="order") if isinstance(entry, Chose) and entry.verb == "order":
                continue
            case Called() if event.rule in MOVES:
                yield _move(event, before)
            case Called(rule="repelled" | "damage"):
                yield _fight(event, [*before, step], amounts)
            case Called(who="invaders", rule="no-dice"):
                continue
            case Counted(rule="litter-due"):
                yield f"{_subject(event.who)} can expect a litter of {event.by} next round."
            case Placed(rule="trap-set"):
                yield _trap_set(event, amounts)
            case Taken(rule="trap-met"):
                yield _trap_met(event, caused[number + 1 :])
            case Ended(rule="new-chief"):
                yield _new_chief(event, [*before, step], table(), amounts)
            case _:
                yield event
    yield from _repayments([event for event in caused if isinstance(event, Moved) and event.rule == "loan-ends"])
