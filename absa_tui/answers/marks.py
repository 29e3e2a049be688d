"""Every mark on a screen or page. Each has one meaning."""

from absa_tui.ratings.rating import FEW_MENTIONS

FEW = "*"
BETTER, WORSE = "▲", "▼"
RISING, FALLING = "↑", "↓"
OWN = "⌂"
CLUSTER = "‼"
HANDLED = "✓"
WATCHED = "⚑"

MARKS = (
    (FEW, f"unsure: read in fewer than {FEW_MENTIONS} reviews, or not learned by the model"),
    (BETTER, "clearly better than the rest"),
    (WORSE, "clearly worse than the rest"),
    (RISING, "rising"),
    (FALLING, "falling"),
    (OWN, "your own site"),
    (CLUSTER, "several of a kind at one site"),
    (HANDLED, "handled"),
    (WATCHED, "a term on your watch list"),
)
