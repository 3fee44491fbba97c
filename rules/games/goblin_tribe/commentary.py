"""What Goblin Tribe adds to the reasons for its verdicts."""

from collections.abc import Sequence

from ....events import Chose, Consequence, Counted, Entry, Moved, Placed, Rolled
from ...analysis import Commentary, Decision
from ...offers import Chance, Roll
from ...referee import Referee
from ...wording import dice, how_often
from .amounts import MOVES, Amounts
from .odds import results
from .terms import FAILURE, TRIBE, YOU
from .words import some_dice

_MOST_DICE = 40


class TribeCommentary(Commentary):
    def __init__(self, amounts: Amounts) -> None:
        super().__init__()
        self.amounts = amounts

    @property
    def has_gists(self) -> bool:
        return True

    def gist(self, event: Consequence, player: str) -> str:
        match event:
            case Moved(source, target, count, how, rule) if rule.partition(".")[0] in MOVES:
                if target == player:
                    return f"borrows {some_dice(count)}" if how == "loan" else "gains dice"
                if source == player:
                    return f"loses {some_dice(count)}"
                return "makes {source} lend to the tribe" if how == "loan" else "costs {source} dice"
            case Counted(who, rule="litter-due"):
                return "brings the tribe a litter" if who == TRIBE else "brings {who} a litter"
            case Placed(item=result) if any(each.target == YOU for each in self.amounts.moves["set-traps"][result]):
                return "lays a trap that steals for {who}"
            case _:
                return ""

    def _results(self, held: int) -> dict[str, float]:
        found = results(held, self.amounts.empty_dice, self.amounts.crit_sixes)
        return {result: float(chance) for result, chance in found.items() if chance}

    def outcomes(self, referee: Referee, offer: Chance) -> Sequence[tuple[Entry, float]]:
        """A roll for each result of a Move. No other roll is told."""
        held = referee.table.pools.size(offer.actor)
        if not isinstance(offer, Roll) or referee.table.turns.rule in ("attack", "succession") or held > _MOST_DICE:
            return []
        count = offer.count
        faces = {"1-3": (1,) * count, "4-5": (4,) * count, "crit": (6,) * count}
        faces["6"] = (6, *[1] * (count - 1)) if held else faces["crit"]
        return [(Rolled(offer.actor, faces[result]), chance) for result, chance in self._results(held).items()]

    def reason(self, referee: Referee, move: Decision) -> str:
        if not (isinstance(move, Chose) and move.verb == "lend"):
            return ""
        amounts, table, borrower = self.amounts, referee.table, move.words[0]
        held, own = table.pools.size(borrower), table.pools.own(move.actor)
        if table.turns.rule == "succession":
            lent, has = min(amounts.backing_dice, own), table.pools.size(move.actor)
            return f"The loan leaves {move.actor} {dice(has - lent)} for the last roll, and {borrower} {held + lent}."
        named = next((choice.verb for choice in table.turns.choices if choice.verb in MOVES), "")
        if held > _MOST_DICE or amounts.adjusted(FAILURE, named, table.marks["ability"].get(borrower)) != FAILURE:
            return ""
        alone, helped = (1 - self._results(n).get(FAILURE, 0) for n in (held, held + min(amounts.scratcher_dice, own)))
        return f"With the loan, {borrower}'s Move works {how_often(helped)}. Without it, {how_often(alone)}."
