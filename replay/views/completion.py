"""The legal ways to go on with a half-typed line."""

import re

from ...events import Refusal, fold
from ...events.names import find
from ...rules import Take, Throw
from ...rules.referee import Referee
from ..notation.line import read_line
from ..notation.named_faces import begins, names_of, next_words
from ..store.store import Location

_WORDS_BACK = 5


def _candidates(referee: Referee, actor: str | None, is_first: bool) -> list[str]:
    offers = [offer for offer in referee.offers if actor in (None, offer.actor) or not offer.actor]
    endings = [ending for offer in offers for ending in offer.completions()]
    if is_first:
        free = [form.verb for form in referee.forms if form.verb and not form.ruling]
        actors = [name for offer in offers for name in ([offer.actor] if offer.actor else referee.everyone)]
        endings += [*free, "note"] if actor else [*(f"{name}: " for name in actors), "note"]
    return list(dict.fromkeys(endings))


def _could_become(typed: str, ending: str) -> bool:
    """Each typed word starts the word in its place, so `sc gr` can become `scrap Grub`."""
    starts, words = fold(typed).split(), fold(ending).split()
    if typed.endswith(" "):
        starts.append("")
    return len(starts) <= len(words) and all(map(str.startswith, words, starts))


def _next_die(location: Location, text: str, first: int, actor: str | None) -> tuple[str, list[str]]:
    """Complete one word in a run of named faces, which is no entry until it is whole. Its words start at `first`."""
    kinds = location.timeline.rules.die_kinds
    typed = re.split("[ ,]", text[first:])[-1]
    before, run = list(re.finditer("[^ ,]+", text[first : len(text) - len(typed)])), list[str]()
    while before and begins(fold(before[-1][0]), names_of(kinds)):
        run.insert(0, fold(before.pop()[0]))
    verb = fold(before[-1][0]) if before else Throw.verb
    try:
        referee = location.timeline.referee(location.at)
        if len(before) > 1:
            read_line(referee, text[: first + before[-1].start()])
    except Refusal:
        return "", []
    for offer in referee.offers:
        if isinstance(offer, Throw | Take) and actor in (None, offer.actor) and offer.verb.startswith(verb):
            return typed, [word for word in next_words(offer, kinds, run) if fold(word).startswith(fold(typed))]
    return "", []


def completions(location: Location, text: str) -> tuple[str, list[str]]:
    """The end of `text` that is being typed, and what it could become."""
    gaps = list(re.finditer("[: ]+", text))
    rules = location.timeline.rules
    everyone = (*rules.everyone, *rules.sides(location.timeline.table(location.at)))
    named = [(find(text[: gap.start()], everyone), gap.end()) for gap in gaps[:_WORDS_BACK]]
    actor, first = next(((actor, end) for actor, end in reversed(named) if actor), (None, 0))
    for cut in [first, *(gap.end() for gap in gaps if gap.end() > first)][-_WORDS_BACK:]:
        try:
            referee = location.timeline.referee(location.at)
            if typed := text[first:cut].strip():
                read_line(referee, text[:cut])
        except Refusal:
            continue
        if found := [ending for ending in _candidates(referee, actor, not typed) if _could_become(text[cut:], ending)]:
            return text[cut:], found
    return _next_die(location, text, first, actor) if rules.die_kinds.sides else ("", [])
