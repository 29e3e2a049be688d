"""The invented reviews that `--demo` opens."""

from pathlib import Path

DEMO_REVIEWS = Path(__file__).with_name("reviews.csv")
DEMO_NOTICE = "Demo: the restaurants and their reviews are invented."
