"""How fast is scoring going?"""

from absa_tui.analysis import Progress


def pace(now: Progress) -> list[str]:
    """The speed and the time left; nothing while all has come from the cache."""
    if not now.sentences_per_second or now.seconds_left is None:
        return []
    minutes, seconds = divmod(round(now.seconds_left), 60)
    return [f"{now.sentences_per_second:,.0f} sentences/s", f"{minutes}:{seconds:02} left"]
