"""Wording a refusal's remedy for the command line, as the command or the flag to use."""

from ..events.remedy import Action, Remedy
from ..replay import Refusal

COMMANDS: dict[Action, str] = {
    "keep-as-ruling": '--anyway keeps it as a ruling: "{}"',
    "insert": "If this entry was missed, put it in its place with amend --insert, or undo first.",
    "branch": 'To go on from there, make a branch: tablelog branch "{}" NAME',
    "history": 'To list the writes, run: tablelog history "{}"',
    "unarchive": 'To bring it back, run: tablelog archive "{}" --undo',
    "list-games": "To list the games, run: tablelog games",
    "give-name": "Give it another name with --name.",
    "partial": "To take all that can be read, import the file with --partial.",
    "set-columns": "--preview shows what each column was taken for, and --column HEADING=ROLE changes that.",
    "choose-sheets": "If that sheet has no plays, name the others with --sheet.",
    "audit": 'To see what is wrong, run: tablelog audit "{}"',
    "rebuild": "To mend it, run: tablelog standings --rebuild",
    "trust": 'To read them and decide, run: tablelog rules trust "{}"',
    "add-rules": "If you have read the file of rules and trust it, run: tablelog rules add FILE",
    "remove-rules": 'Mend the file, save them again with "tablelog rules add", or run: tablelog rules remove {}',
    "other-rules": "To referee it under a file of rules, run: tablelog branch GAME NAME --rules FILE",
}


def with_remedy(message: str, remedy: Remedy | None) -> str:
    if remedy is None:
        return message
    command = COMMANDS.get(remedy.action)
    return f"{message}\n{command.format(remedy.argument or 'GAME') if command else remedy.words}"


def refusal_text(refusal: Refusal) -> str:
    return with_remedy(refusal.message, refusal.remedy)
