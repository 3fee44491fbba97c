"""What Goblin Tribe adds to the reasons for its verdicts."""

from collections.abc import Sequence

from ....events import SUPPLY, Chose, Consequence, Counted, Entry, Moved, Placed, Rolled
from ...analysis import Commentary, Decision
from ...offers import Chance, Roll
from ...referee import Referee
from ...wording import dice, how_often, in_letters
from .amounts import MOVES, Amounts
from .odds import results
from .terms import FAILURE, TRIBE, YOU
from .words import ability_effect, some_dice, titled

_MOST_DICE = 40


class TribeCommentary(Commentary):
    def __init__(self, amounts: Amounts) -> None:
        super().__init__()
        self.amounts = amounts

    @property
    def has_gists(self) -> bool:
        return True

    def name(self, move: Decision) -> str:
        if not isinstance(move, Chose) or move.verb not in (*MOVES, "ability"):
            return super().name(move)
        if move.verb == "ability":
            return titled(move.words[0])
        way = "about" if move.verb == "talk-smack" else "with"
        return titled(move.verb) + "".join(f" {way} {'the ' * (word == TRIBE)}{word}" for word in move.words)

    def gist(self, event: Consequence, player: str) -> str:
        match event:
            case Moved(source, target, count, how, rule) if rule.partition(".")[0] in MOVES:
                the = "the " * (source == TRIBE)
                if target == player and source == SUPPLY:
                    return "gains new dice"
                if target == player:
                    return f"{'borrows' if how == 'loan' else 'steals'} from {the}{{source}}"
                if source == player:
                    return f"loses {some_dice(count)}"
                return "makes {source} lend to the tribe" if how == "loan" else f"costs {the}{{source}} dice"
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
        match move:
            case Chose(verb="ability", words=[ability]):
                effect = ability_effect(move.actor, ability, self.amounts)
                return effect and f"{titled(ability)}: {effect}"
            case Chose(verb="place", words=[place]):
                ahead = int(place) - 1
                return f"Place {place} leaves {in_letters(ahead)} {'trap' if ahead < 2 else 'traps'} ahead of this one."
            case Chose(verb="lend"):
                return self._of_a_loan(referee, move)
            case _:
                return ""

    def _of_a_loan(self, referee: Referee, move: Chose) -> str:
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
