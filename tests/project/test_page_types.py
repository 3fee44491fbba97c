"""Every field that the page declares for an answer is there in real answers, with a fitting type."""

import json
import re

from helpers import ROOT
from tour import tour
from typescript import Declarations

GAME = "/api/games/{game}"
ANSWERS = {
    "GET /api/session": "Session",
    "GET /api/rules": "RuleSet[]",
    "GET /api/games": "Games",
    "GET /api/setups": "Setups",
    "GET /api/standings": "Standings",
    "GET /api/recap": "Recap",
    f"GET {GAME}/outcome": "Outcome",
    "POST /api/games": "State",
    "POST /api/samples": "Samples",
    "POST /api/import": "Imported",
    "POST /api/import/undo": "ImportUndone",
    f"POST {GAME}/rematch": "State",
    f"GET {GAME}/state": "State",
    f"GET {GAME}/seal": "Seal",
    f"GET {GAME}/rules": "OwnRules",
    f"GET {GAME}/keys": "Keys",
    f"POST {GAME}/entries": "State",
    f"POST {GAME}/undo": "State",
    f"POST {GAME}/amend": "Corrected",
    f"POST {GAME}/options": "Corrected",
    f"POST {GAME}/carry": "Corrected",
    f"POST {GAME}/restore": "Corrected",
    f"POST {GAME}/revert": "Corrected",
    f"GET {GAME}/history": "Write[]",
    f"GET {GAME}/story": "Story",
    f"GET {GAME}/audit": "Audit",
    f"GET {GAME}/branches": "Branch[]",
    f"POST {GAME}/branches": "State",
    f"POST {GAME}/play": "Played",
    f"GET {GAME}/hint": "Hint",
    f"GET {GAME}/dilemma": "Dilemma",
    f"GET {GAME}/diff": "Diff",
    "GET /api/preparation": "Preparation",
    f"GET {GAME}/chances": "Chances",
    f"GET {GAME}/whatif": "WhatIf",
    f"GET {GAME}/review": "Review",
    "GET /api/lab": "LabStatus",
    "GET /api/lab/result": "LabRun",
    "POST /api/lab": "LabStatus",
    "POST /api/lab/cancel": "LabStatus",
}
UNREAD = {f"POST {GAME}/rename", f"POST {GAME}/archive", "GET /api/results", "GET /api/lab/report"}
UNREAD |= {"POST /api/players/rename"}


def typed(visits):
    """Each answer that the page reads, with the name of its type."""
    for route, status, body in visits:
        if status >= 400:
            yield body, "Failure"
        elif route.startswith("POST") and status == 200 and route != "POST /api/import":
            yield body, "GoingBack" if route.endswith("/restore") else "Preview"
        elif route == "POST /api/import" and "game" not in body:
            yield body, "ImportedMany"
        elif route == "GET /api/standings" and "player" in body:
            yield body, "PlayerSeason"
        elif route == f"GET {GAME}/export":
            for data in re.findall(r'<script type="application/json" id="game">(.*?)</script>', body):
                yield json.loads(data), "Exported"
        elif route not in UNREAD:
            yield body, ANSWERS[route]


def test_real_answers_fit_the_page_s_types_and_fill_every_field(db):
    files = [
        ROOT / "service/page/types" / name for name in ("answers.d.ts", "exported.d.ts", "lab.d.ts", "season.d.ts")
    ]
    declared = Declarations("".join(file.read_text("utf-8") for file in files))
    filled = set().union(*(declared.check(body, name) for body, name in typed(tour(db, with_drawings=True))))
    assert sorted(declared.labels - filled) == [], "these were always null, empty or missing: add a case to tour.py"
