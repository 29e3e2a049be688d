"""What changed, and when? Complaints, praise, ratings and stars, over each whole history."""

from absa_tui.answers.changes.change import Change
from absa_tui.answers.changes.finding import changes_of, changes_table
from absa_tui.answers.changes.method import CHANGES_METHOD, no_changes

__all__ = ["CHANGES_METHOD", "Change", "changes_of", "changes_table", "no_changes"]
