"""How to read reviews. Not in reviews/, whose imports the first frame must not wait for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

DateOrder = Literal["dmy", "mdy"]


@dataclass(frozen=True)
class ReadOptions:
    columns: Mapping[str, str] = field(default_factory=dict)  # role -> name; "" for no such column
    as_of: date | None = None  # what "a month ago" counts back from
    date_order: DateOrder | None = None
    stars_scale: int | None = None  # the best possible rating, where the values do not tell
    use_saved: bool = True  # whether the user's saved sites and column choices apply
