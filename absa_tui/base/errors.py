"""The errors that end a run without a traceback."""


class UserError(Exception):
    """Something the user can mend. The message names the cause and, where known, the mend."""


class CancelledError(Exception):
    """Raised by a progress callback to stop the job that called it."""
