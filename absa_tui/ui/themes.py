"""The two themes. Good is blue and bad is orange, which colour-blind eyes tell apart."""

from dataclasses import dataclass

from rich.console import Console
from rich.theme import Theme as Styles
from textual.color import Color
from textual.theme import Theme


@dataclass(frozen=True)
class Palette:
    name: str
    dark: bool
    background: str
    surface: str
    text: str
    accent: str
    good: str
    bad: str

    def tint(self, colour: str, strength: float) -> str:
        return Color.parse(self.background).blend(Color.parse(colour), strength).hex

    def theme(self) -> Theme:
        return Theme(
            self.name,
            primary=self.accent,
            accent=self.accent,
            success=self.good,
            warning=self.bad,
            error=self.bad,
            foreground=self.text,
            background=self.background,
            surface=self.surface,
            panel=self.surface,
            dark=self.dark,
        )

    def console(self) -> Console:
        """Resolves the style names that the drawing code uses."""
        muted, band = self.tint(self.text, 0.66), self.tint(self.accent, 0.2)
        bad, text, good = map(Color.parse, (self.bad, self.text, self.good))
        levels = [bad, bad.blend(text, 0.35), text, good.blend(text, 0.35), good]
        styles = {
            "muted": muted,
            "faint": self.tint(self.text, 0.3),
            "accent": self.accent,
            "key": f"bold {self.accent}",
            "warning": self.bad,
            "alarm": f"bold {self.bad}",
            "cursor": f"on {self.tint(self.accent, 0.16)}",
            "stripe": f"on {self.tint(self.text, 0.045)}",
            "chosen": f"bold on {self.tint(self.accent, 0.36)}",
            "band": band,
            "in_band": f"on {band}",
            "target": "bold underline",
            "match": "reverse",
        }
        for score, level in enumerate(levels, 1):
            styles[f"level{score}"] = level.hex
            styles[f"opinion{score}"] = f"italic {level.hex} on {self.tint(level.hex, 0.15)}"
        return Console(theme=Styles(styles))


DARK = Palette("absa-dark", True, "#14161d", "#1d202b", "#d9dce6", "#b4a0ff", "#52c3f0", "#ff9752")
LIGHT = Palette(
    "absa-light", False, "#fcfbf9", "#efede9", "#23252e", "#6242c7", "#0667a8", "#b84500"
)
PALETTES = {palette.name: palette for palette in (DARK, LIGHT)}
