import csv
import io
import json

import pytest


@pytest.fixture
def write(tmp_path):
    """Write bytes, text, or rows (as JSON or CSV, by the name's ending) and return the path."""

    def write(name, content):
        if not isinstance(content, (str, bytes)):
            if name.endswith(".json"):
                content = json.dumps(content)
            else:
                text = io.StringIO()
                csv.writer(text).writerows(content)
                content = text.getvalue()
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
