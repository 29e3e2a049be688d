"""What is said and kept of an error that nobody expected."""

import os
import platform
import traceback
from datetime import datetime

from absa_tui import __version__
from absa_tui.base.errors import UserError
from absa_tui.base.storage import cache_folder, make_private, replacing

LOG_NAME = "last-fault.log"


def report_fault(error: BaseException) -> str:
    """Write the log, and give a few words for the user. Neither quotes a review."""
    said = f"This is a fault in absa-tui ({type(error).__name__}); please report it."
    try:
        with replacing(make_private(cache_folder()) / LOG_NAME) as log:
            log.write_text(_log_of(error), "utf-8")
    except (OSError, UserError):
        return f"{said} No log could be written in {cache_folder()}."
    return f"{said} Its log, which holds no review text, is {cache_folder() / LOG_NAME}"


def _log_of(error: BaseException) -> str:
    """The code's frames alone: an error's message, like a local variable, can hold a review."""
    lines = [
        f"absa-tui {__version__}, Python {platform.python_version()}, {platform.platform()}\n",
        f"{datetime.now():%Y-%m-%d %H:%M:%S}\n",
    ]
    causes: list[BaseException] = []
    cause: BaseException | None = error
    while cause and cause not in causes:
        causes.append(cause)
        cause = cause.__cause__ or cause.__context__
    for cause in reversed(causes):
        reason = (
            f": {os.strerror(cause.errno)}" if isinstance(cause, OSError) and cause.errno else ""
        )
        lines += [
            "\n",
            *traceback.format_tb(cause.__traceback__),
            f"{type(cause).__name__}{reason}\n",
        ]
    return "".join(lines)
