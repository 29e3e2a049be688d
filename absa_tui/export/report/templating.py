"""The templates, and the filters that they write numbers with."""

from functools import cache
from math import isnan
from pathlib import Path
from typing import Any

import jinja2

from absa_tui.answers import marks, wording
from absa_tui.base.console import harmless
from absa_tui.export.report import charts


@cache
def report_template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        auto_reload=False,
        finalize=_printable,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"marks": marks, "meaning": dict(marks.MARKS), "charts": charts}
    environment.tests["known"] = lambda value: not isnan(value)
    environment.filters |= {
        "counted": wording.counted,
        "day": wording.day,
        "label": wording.label,
        "number": "{:,}".format,
        "rating": wording.rating,
        "share": wording.share,
        "star_figure": wording.star_figure,
    }
    return environment.get_template("report.html")


def _printable(value: Any) -> Any:
    """Markup is a subclass of str, and is ours."""
    return harmless(value) if type(value) is str else value
