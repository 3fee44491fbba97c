"""The numbers that a game's options set. The referee, the bots, the odds and the shortcut all read them here."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from ....events import SUPPLY
from ...cards import CARDS
from .options import OPTIONS
from .terms import INVADERS, RESULTS, SLEAZY_CRIT, TARGET, TRIBE, YOU, Transfer

# For each result of each Move: the option that gives an amount, and where those dice go.
_ROUTES: dict[str, dict[str, dict[str, Transfer]]] = {
    "scrap": {
        "1-3": {"scrap-fail": Transfer(YOU, TARGET)},
        "4-5": {"scrap-mid": Transfer(TARGET, YOU, how="loan")},
        "6": {"scrap-six": Transfer(TARGET, YOU)},
        "crit": {"scrap-crit": Transfer(TARGET, YOU)},
    },
    "talk-smack": {
        "1-3": {"smack-fail": Transfer(YOU, TRIBE)},
        "4-5": {"smack-mid": Transfer(TARGET, TRIBE, how="loan")},
        "6": {"smack-six": Transfer(TARGET, TRIBE), "smack-gain": Transfer(TRIBE, YOU)},
        "crit": {"smack-crit": Transfer(TARGET, TRIBE), "smack-gain": Transfer(TRIBE, YOU)},
    },
    "brag": {
        "1-3": {"brag-fail": Transfer(YOU, TRIBE)},
        "4-5": {"brag-mid": Transfer(TRIBE, YOU, how="loan")},
        "6": {"brag-six": Transfer(TRIBE, YOU)},
        "crit": {"brag-crit": Transfer(TRIBE, YOU)},
    },
    "preach": {
        "1-3": {"preach-fail": Transfer(YOU, SUPPLY)},
        "4-5": {"preach-mid": Transfer(TRIBE, YOU, how="loan")},
        "6": {"preach-six": Transfer(TRIBE, YOU)},
        "crit": {"preach-crit-gain": Transfer(SUPPLY, YOU), "preach-crit": Transfer(TRIBE, YOU)},
    },
    "get-frisky": {
        "1-3": {"frisky-fail": Transfer(YOU, TRIBE)},
        "4-5": {"frisky-mid": Transfer(SUPPLY, TRIBE, how="litter")},
        "6": {"frisky-six": Transfer(SUPPLY, TRIBE, how="litter")},
        "crit": {
            "frisky-crit": Transfer(SUPPLY, TRIBE, how="litter"),
            "frisky-crit-gain": Transfer(SUPPLY, YOU, how="litter"),
        },
        SLEAZY_CRIT: {
            "sleazy-crit": Transfer(SUPPLY, TRIBE, how="litter"),
            "sleazy-crit-gain": Transfer(SUPPLY, YOU, how="litter"),
        },
    },
    # These happen when the invaders meet the trap.
    "set-traps": {
        "1-3": {"trap-fail": Transfer(INVADERS, SUPPLY)},
        "4-5": {"trap-mid": Transfer(INVADERS, TRIBE)},
        "6": {"trap-six": Transfer(INVADERS, YOU)},
        "crit": {"trap-crit": Transfer(INVADERS, YOU), "trap-crit-tribe": Transfer(INVADERS, TRIBE)},
    },
}
_NUMBERS = tuple(option for option in OPTIONS if option.tacit)


class Amounts:
    """The numbers for one set of options.

    Games with equal options share one instance, so it makes a quick cache key.
    """

    def __init__(self, numbers: Mapping[str, int]) -> None:
        def transfers(routes: Mapping[str, Transfer]) -> list[Transfer]:
            return [route._replace(dice=numbers[name]) for name, route in routes.items() if numbers[name]]

        self.moves = {move: {result: transfers(row[result]) for result in row} for move, row in _ROUTES.items()}
        self.tribe_dice = numbers["tribe-dice"]
        self.faction_dice = min(numbers["faction-dice"], self.tribe_dice)
        self.safe_cards = numbers["safe-cards"]
        self.rounds = self.safe_cards + numbers["risky-cards"] + 1
        """The most that a game can have, which is the size of the invaders deck."""
        self.initiative_cards = len(CARDS) - (self.rounds - 1)
        self._jokers = [Fraction(drawn >= self.safe_cards, self.rounds - drawn) for drawn in range(self.rounds)]
        self.deaths = [float(chance) for chance in self._jokers]
        self.crit_sixes, self.empty_dice = numbers["crit-sixes"], numbers["empty-pool-dice"]
        faces = range(1, numbers["invader-sides"] + 1)
        self.invaders = [numbers["invader-times"] * (numbers["invader-base"] + face) for face in faces]
        """Their dice for each face of the die that sizes an attack."""
        self.attack_damage, self.overflow_dice = numbers["attack-damage"], numbers["overflow-dice"]
        self._steps: dict[tuple[str, str | None], int] = {
            ("get-frisky", "sleazy"): numbers["sleazy-steps"],
            ("set-traps", "trap-expert"): numbers["expert-steps"],
        }
        self.stash_dice, self.connected_dice = numbers["stash-dice"], numbers["connected-dice"]
        self.scratcher_dice, self.scratcher_reward = numbers["scratcher-dice"], numbers["scratcher-reward"]
        self.backing_dice = numbers["backing-dice"]
        every = [transfers for row in self.moves.values() for transfers in row.values()]
        self.most_gained = max(sum(t.dice for t in transfers if t.target == YOU) for transfers in every)
        """The most dice that one Move can bring its faction."""
        self.most_lost = max(sum(t.dice for t in transfers if t.source == YOU) for transfers in every)
        taken = (t.dice for transfers in every for t in transfers if t.source in (TARGET, TRIBE))
        self.most_taken = max([1, self.connected_dice, *taken])
        """The most dice that one transfer can ask of a target or the tribe."""

    def joker_chance(self, drawn: int) -> Fraction:
        """The chance that the next invaders card is the joker, with so many drawn before it."""
        return self._jokers[min(drawn, self.rounds - 1)]

    def adjusted(self, result: str, move: str, ability: str | None) -> str:
        """A rolled result, after any steps up that the ability gives this Move."""
        if not (steps := self._steps.get((move, ability))):
            return result
        ladder = list(self.moves[move])
        return ladder[min(RESULTS.index(result) + steps, len(ladder) - 1)]


@lru_cache(maxsize=256)
def _shared(values: tuple[int, ...]) -> Amounts:
    return Amounts({option.name: value for option, value in zip(_NUMBERS, values, strict=True)})


def amounts_of(numbers: Mapping[str, int]) -> Amounts:
    return _shared(tuple(numbers.get(option.name, int(option.default)) for option in _NUMBERS))


def are_published(numbers: Mapping[str, int]) -> bool:
    return all(numbers[option.name] == option.default for option in _NUMBERS)


MOVES = {move: tuple(row) for move, row in _ROUTES.items()}
"""Each Move, with the results that it can have."""
