"""What a user can do about a refusal. It is data, so that each front end can word it for its own users."""

from typing import Literal

from attrs import field, frozen

Action = Literal[
    "ruling", "keep-as-ruling", "insert", "branch", "history", "unarchive", "use-new-name", "list-games", "give-name",
    "partial", "set-columns", "choose-sheets", "audit", "rebuild", "trust", "add-rules", "remove-rules", "other-rules",
]  # fmt: skip

WORDS: dict[Action, str] = {
    "ruling": "If it really happened, type: {}",
    "keep-as-ruling": 'It can be kept anyway, as a ruling: "{}"',
    "insert": "If this entry was missed, add it after the entry that it followed.",
    "branch": "To go on from {}, make a branch there.",
    "history": "The history of {} lists its writes.",
    "unarchive": "To change it, bring it back first.",
    "use-new-name": "Use its new name.",
    "list-games": "Look for its name in the list of games.",
    "give-name": "Give it another name.",
    "partial": "A partial import takes all that can be read.",
    "set-columns": "If a column was misunderstood, say what it is.",
    "choose-sheets": "If that sheet has no plays, choose the sheets to read.",
    "audit": "Audit the game to see what is wrong.",
    "rebuild": "Rebuild the standings.",
    "trust": "Read them, and then decide whether to trust them.",
    "add-rules": "If you have read the file of rules and trust it, add it to your rule sets.",
    "remove-rules": "Mend the file, save the house rules again, or remove them.",
    "other-rules": "Make a branch that a file of rules referees.",
}


@frozen
class Remedy:
    """`argument` is the line, game, position or name that the action needs, if any.

    `words` suit any front end, since they name no command, flag or key.
    """

    action: Action
    argument: str = ""
    words: str = field(init=False)

    @words.default  # pyright: ignore
    def _words(self) -> str:
        return WORDS[self.action].format(self.argument)
