"""The house rules. The ranges keep every pool within the most dice that one roll may have."""

from ... import Option
from ...options import amount


def _dice(name: str, default: int, meaning: str) -> Option:
    return amount(name, default, meaning, 0, 6)


OPTIONS = (
    Option("reshuffle", False, "All initiative cards go back into the deck as each round begins."),
    Option("overflow", True, "With no, factions lose dice to an attack only if the tribe had none at all."),
    amount("tribe-dice", 4, "Dice that the tribe starts with, for each player.", 0, 10),
    _dice("faction-dice", 1, "Dice that each faction takes from the tribe at the start, up to tribe-dice."),
    amount("safe-cards", 3, "Cards on top of the invaders deck, which cannot be the joker.", 0, 6),
    amount("risky-cards", 3, "Cards under those, which are shuffled with the joker.", 0, 6),
    amount("crit-sixes", 2, "The 6s that make a crit.", 2, 4),
    amount("empty-pool-dice", 2, "Dice that an empty pool rolls, of which the lowest counts.", 1, 4),
    amount("invader-sides", 3, "Sides of the die that sizes an attack.", 2, 6),
    amount("invader-base", 3, "What is added to that die.", 0, 8),
    amount("invader-times", 2, "What that sum is multiplied by, to give the invaders' dice.", 1, 4),
    amount("attack-damage", 1, "Damage for each 6 that the invaders roll beyond the tribe's.", 0, 4),
    _dice("overflow-dice", 1, "Dice that each faction destroys when the tribe runs out."),
    _dice("scrap-fail", 1, "Scrap, 1-3: dice that you lose to the target."),
    _dice("scrap-mid", 1, "Scrap, 4-5: dice that you borrow from the target."),
    _dice("scrap-six", 1, "Scrap, 6: dice that you steal from the target."),
    _dice("scrap-crit", 2, "Scrap, crit: dice that you steal from the target."),
    _dice("smack-fail", 1, "Talk Smack, 1-3: dice that you lose to the tribe."),
    _dice("smack-mid", 1, "Talk Smack, 4-5: dice that the target lends to the tribe."),
    _dice("smack-six", 1, "Talk Smack, 6: dice that the target loses to the tribe."),
    _dice("smack-crit", 2, "Talk Smack, crit: dice that the target loses to the tribe."),
    _dice("smack-gain", 0, "Talk Smack, 6 or crit: dice that you then steal from the tribe."),
    _dice("brag-fail", 1, "Brag, 1-3: dice that you lose to the tribe."),
    _dice("brag-mid", 1, "Brag, 4-5: dice that you borrow from the tribe."),
    _dice("brag-six", 1, "Brag, 6: dice that you steal from the tribe."),
    _dice("brag-crit", 2, "Brag, crit: dice that you steal from the tribe."),
    _dice("preach-fail", 1, "Preach, 1-3: dice of your own that you destroy."),
    _dice("preach-mid", 1, "Preach, 4-5: dice that you borrow from the tribe."),
    _dice("preach-six", 1, "Preach, 6: dice that you steal from the tribe."),
    _dice("preach-crit", 1, "Preach, crit: dice that you steal from the tribe."),
    _dice("preach-crit-gain", 1, "Preach, crit: dice that you gain as well."),
    _dice("frisky-fail", 1, "Get Frisky, 1-3: dice that you lose to the tribe."),
    _dice("frisky-mid", 1, "Get Frisky, 4-5: the tribe's litter."),
    _dice("frisky-six", 2, "Get Frisky, 6: the tribe's litter."),
    _dice("frisky-crit", 2, "Get Frisky, crit: the tribe's litter."),
    _dice("frisky-crit-gain", 1, "Get Frisky, crit: your own litter."),
    _dice("trap-fail", 1, "A 1-3 trap: invader dice that it destroys."),
    _dice("trap-mid", 1, "A 4-5 trap: invader dice that the tribe steals."),
    _dice("trap-six", 1, "A 6 trap: invader dice that you steal."),
    _dice("trap-crit", 1, "A crit trap: invader dice that you steal."),
    _dice("trap-crit-tribe", 1, "A crit trap: invader dice that the tribe then steals."),
    amount("expert-steps", 0, "Steps that the Trap Expert's Set Traps goes up, as far as a crit.", 0, 3),
    amount("sleazy-steps", 1, "Steps that Sleazy's Get Frisky goes up, as far as one past a crit.", 0, 4),
    _dice("sleazy-crit", 2, "Sleazy's Get Frisky, past a crit: the tribe's litter."),
    _dice("sleazy-crit-gain", 2, "Sleazy's Get Frisky, past a crit: their own litter."),
    _dice("stash-dice", 1, "Own dice that a Secret Stash cannot lose."),
    _dice("connected-dice", 1, "Dice that Connected borrows from the tribe on naming Scrap."),
    _dice("scratcher-dice", 1, "Dice that the Back Scratcher lends for a Move."),
    _dice("scratcher-reward", 1, "Dice that the Back Scratcher borrows if that Move succeeds."),
    _dice("backing-dice", 1, "Dice that a faction lends to another once the chief is dead."),
)
