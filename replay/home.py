"""The folders that hold what belongs to a user and to no one log.

A home belongs to the process and not to a Logbook, since rules are trusted once for every log. It is passed in
through the environment, which worker processes inherit.
"""

import os
from pathlib import Path

from attrs import frozen


@frozen
class Home:
    data: Path
    config: Path
    cache: Path

    @classmethod
    def find(cls) -> "Home":
        """The one folder that `$TABLELOG_HOME` names, or else the system's usual folders."""
        if chosen := os.environ.get("TABLELOG_HOME"):
            folder = Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111
            return cls(folder, folder, folder / "cache")
        from platformdirs import PlatformDirs

        usual = PlatformDirs("tablelog", appauthor=False)
        return cls(usual.user_data_path, usual.user_config_path, usual.user_cache_path)

    @property
    def log(self) -> Path:
        """The log to use when none is named."""
        return self.data / "tablelog.db"

    @property
    def trusted_sources(self) -> Path:
        return self.config / "trusted"

    @property
    def added_rules(self) -> Path:
        return self.config / "rules"

    @property
    def house_rules(self) -> Path:
        return self.config / "house-rules"

    @property
    def link_tokens(self) -> Path:
        return self.config / "links"
