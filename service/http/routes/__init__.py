"""The routes under /api. Each reads a request and calls one operation, from the module of the same name."""

from . import correcting, keeping, lab, recording, replaying, season, studies

ROUTES = [
    *keeping.routes,
    *recording.routes,
    *correcting.routes,
    *replaying.routes,
    *studies.routes,
    *season.routes,
    *lab.routes,
]
