"""The entries that change the table directly, most of them with a `!`. The referee applies them under any rule set."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve

from ..events import SUPPLY, Chose, How, limits
from .forms import Form, Slot, Values
from .hands.stock import HOLDS
from .offers import Foul
from .play import LEFT, Play
from .wording import dice


def _move(how: How, play: Play, _: Chose, values: Values) -> None:
    count, source, target = int(values["count"]), values["source"], values["target"]
    pools = play.table.pools
    limits.within(count, limits.DICE, "dice at a time")
    if not count or source == target:
        raise Foul("That moves nothing.", "Expected at least 1 die, and two different pools.")
    if how == "home":
        if (lent := pools.loans.count((target, source))) < count:  # pyright: ignore[reportArgumentType]
            advice = "A loan is returned from its holder to its lender."
            raise Foul(f"{source} holds {dice(lent)} on loan from {target}, not {count}.", advice, pool=source)
    elif source != SUPPLY and pools.own(source) < count:
        raise Foul(f"{source} has {dice(pools.own(source))} of its own in hand, not {count}.", pool=source)
    play.move(source, target, count, "ruling", how)


def change_score(rule: str, play: Play, entry: Chose, values: Values) -> None:
    points = values["points"]
    change = int(points[1:]) - play.table.scores.whole(entry.actor) if points[0] == "=" else int(points)
    play.score(entry.actor, change, rule)


def _rule_on_score(sides: Sequence[Sequence[str]], play: Play, entry: Chose, values: Values) -> None:
    for player in next((side for side in sides if entry.actor in side), [entry.actor]):
        change_score("ruling", play, evolve(entry, actor=player), values)


def end_game(play: Play, entry: Chose, _: Values) -> None:
    for winner in entry.players:
        if winner in play.table.marks[LEFT]:
            raise Foul(f"{winner} has left, and cannot win.")
    play.end(entry.players, "called-off" if entry.ruling is not None else "ended")


def _pass(play: Play, entry: Chose, _: Values) -> None:
    if play.table.turns.actor != entry.actor:
        raise Foul(f"It is not {entry.actor}'s turn, so there is none to pass.")
    play.call(entry.actor, "passed")
    play.turn_is_cut = True


def _leave(then: Callable[[Play, str], None], play: Play, entry: Chose, _: Values) -> None:
    if entry.actor in play.table.marks[LEFT]:
        raise Foul(f"{entry.actor} has already left.")
    play.turn_is_cut = play.table.turns.actor == entry.actor
    play.mark(entry.actor, LEFT, "yes", "left")
    then(play, entry.actor)


def _hold(play: Play, entry: Chose, _: Values) -> None:
    play.note_cards(entry.actor, entry.words)


HOLDING = Form(
    HOLDS, _hold, "Some or all of a secret hand. Only its holder is taken to know.", (Slot("cards", "text"),)
)


def rulings(
    pools: tuple[str, ...],
    scored: bool,
    after_leaving: Callable[[Play, str], None],
    sides: Sequence[Sequence[str]] = (),
) -> list[Form]:
    """The rulings that make sense for a game with these pools, and with or without scores. `sides` share a score."""

    def transfer(verb: str, how: How, meaning: str, among: tuple[str, ...]) -> Form:
        source = Slot("source", after="from", among=among, closed=True)
        target = Slot("target", after="to", among=among, closed=True)
        return Form(verb, partial(_move, how), meaning, (Slot("count", "count"), source, target), ruling=True)

    transfers = [
        transfer("give", "own", "Moves own dice for good. `supply` is outside the game.", (*pools, SUPPLY)),
        transfer("lend", "loan", "Moves own dice as a loan.", pools),
        transfer("return", "home", "Sends borrowed dice home.", pools),
    ]
    points = (Slot("points", "points"),)
    score = Form("score", partial(_rule_on_score, sides), "Changes a score.", points, "player", ruling=True)
    leave = partial(_leave, after_leaving)
    return [
        *(transfers if pools else []),
        *([score] if scored else []),
        Form("pass", _pass, "The player's turn ends here with no effect.", by="player", ruling=True),
        Form("leave", leave, "The player takes no further part, and cannot win.", by="player", ruling=True),
        Form("end", end_game, "The game stops here.", by="table", ruling=True, lists_players=True),
    ]
