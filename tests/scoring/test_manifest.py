import json
from dataclasses import replace

import pytest

from absa_tui.base.errors import UserError
from absa_tui.pack import MANIFEST, IncidentKind, Manifest, Scheme, Topic, read_manifest

FORMAT_1 = {
    "format_version": 1,
    "name": "cafe",
    "attributes": ["coffee", "overall"],
    "thresholds": {"coffee": 0.4, "overall": 0.5},
    "span_thresholds": [0.4, 0.4],
    "temperatures": [1.1, 1.0],
    "cues": {"latte": 3.0},
    "sources": ["mine"],
    "checksums": {},
}
TOPICS = Topic("brew", "Brew", "coffee", trusted=False), Topic("all", "All", "overall")
FORMAT_2 = Manifest(
    "cafe",
    Scheme(("coffee", "overall"), TOPICS, (IncidentKind("burn", "Burn"),)),
    {"coffee": 0.4, "overall": 0.5},
    {"brew": 0.3, "all": 0.5},
    {"burn": 0.2},
    version=2,
)


def read(folder, content):
    (folder / MANIFEST).write_bytes(content)
    return read_manifest(folder)[0]


def test_format_1_has_each_attribute_for_its_only_topic_and_is_written_as_it_was(tmp_path):
    manifest = read(tmp_path, json.dumps(FORMAT_1).encode())
    assert manifest.scheme.topics[0] == Topic("coffee", "Coffee", "coffee")
    assert json.loads(manifest.to_json({})) == FORMAT_1
    # What the imputation tables of a 0.1.0 pack are stamped with.
    stamped = '[["coffee", "overall"], [0.4, 0.5], [0.4, 0.4], [1.1, 1.0]]'
    assert json.dumps(manifest.decisions) == stamped


def test_format_2_comes_back_whole(tmp_path):
    assert read(tmp_path, FORMAT_2.to_json({})) == FORMAT_2


@pytest.mark.parametrize("lacking", ["thresholds", "topic_thresholds", "incident_thresholds"])
def test_a_missing_threshold_is_damage(tmp_path, lacking):
    with pytest.raises(UserError, match="needs one threshold"):
        read(tmp_path, replace(FORMAT_2, **{lacking: {}}).to_json({}))
