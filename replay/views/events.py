"""A line's events one by one, as data."""

from collections.abc import Iterator
from typing import Any

from ...events import Event
from ...events.codec import event_fields
from ..notation.canonical import entry_text
from ..notation.sentences import sentence
from ..store.store import Location


def event_records(location: Location) -> Iterator[dict[str, Any]]:
    timeline, round_number = location.timeline, 0
    for at in range(location.at + 1):
        step = timeline.steps[at - 1] if at else None
        time, source = (location.journal.time_of(step), step.source) if step else (timeline.start.time, "start")
        texts: list[tuple[Event, str]] = [(step.entry, entry_text(step.entry, timeline.rules))] if step else []
        for event, text in texts + [(event, sentence(event, timeline.rules)) for event in timeline.caused(at)]:
            fields = event_fields(event)
            round_number = fields["number"] if fields["event"] == "round-begun" else round_number
            where = {"at": at, "round": round_number, "time": time, "source": source}
            yield where | {"event": fields.pop("event"), "text": text, "fields": fields}
