"""Where the user's column choices and sites table are kept."""

from absa_tui.base.database import UserDatabase

SAVED = UserDatabase(
    "reading.sqlite",
    holds="your saved columns and sites",
    format_version=1,
    tables=(
        "choices (layout TEXT, role TEXT, name TEXT NOT NULL, PRIMARY KEY (layout, role))",
        "sites (key TEXT PRIMARY KEY, name TEXT NOT NULL, site TEXT, region TEXT, own INTEGER)",
    ),
)
