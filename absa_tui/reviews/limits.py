"""The stated limits. Each lies far above real use; docs/input-files.md lists them."""

MB = 1 << 20

REVIEW_CHARACTERS = 100_000
RECORD_BYTES = 8 * MB  # one CSV row or one JSON string
COLUMNS = 2_000
JSON_DEPTH = 64
WORKBOOK_BYTES = 1024 * MB  # unpacked
WORKBOOK_CELLS = 40_000_000  # rows times columns of one sheet
ARCHIVE_BYTES = 8192 * MB  # a zip or gzip file, unpacked
PACKING_RATIO = 400  # real reviews pack 3 to 10 times
PACKING_RATIO_FROM = 128 * MB  # smaller contents may pack as well as they like
ROWS_NAMED = 5  # of those that are set aside for one reason

LONG_REVIEW = f"longer than the limit of {REVIEW_CHARACTERS:,} characters"
LONG_RECORD = f"a value is longer than the limit of {RECORD_BYTES // MB} MB"
MANY_COLUMNS = f"it has more than the limit of {COLUMNS:,} columns"
DEEP_JSON = f"the JSON is nested deeper than the limit of {JSON_DEPTH} levels"


def unpacking_fault(unpacked: int, packed: int, most: int) -> str | None:
    """Why contents of this size are refused, if they are."""
    if unpacked > most:
        return f"it unpacks to more than the limit of {most // MB:,} MB"
    if unpacked > max(PACKING_RATIO_FROM, PACKING_RATIO * packed):
        return f"it unpacks to more than the limit of {PACKING_RATIO} times its size"
    return None
