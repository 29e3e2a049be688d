"""Floors under each bundled pack, a little below the figures of docs/models.md."""

import json

import pytest

from absa_tui import score
from absa_tui.pack import OVERALL, load_pack
from absa_tui.scoring.scorer import Scorer


@pytest.mark.shared
@pytest.mark.parametrize(
    ("domain", "least_f1", "least_exact"), [("restaurant", 0.92, 0.75), ("hotel", 0.88, 0.75)]
)
def test_attributes_and_scores_of_model_labelled_sentences(data, domain, least_f1, least_exact):
    lines = (data / "model-labelled" / f"{domain}-test.jsonl").read_text("utf-8").splitlines()
    rows, pack = list(map(json.loads, lines)), load_pack(domain)
    labelled = {
        (number, label["attribute"]): label["score"] or 3
        for number, row in enumerate(rows)
        for label in row["labels"]
        if label["attribute"] != OVERALL
    }
    found = {
        (number, pack.attributes[mention.attribute]): mention.score or 3
        for number, sentence in enumerate(Scorer(pack).score_sentences([r["text"] for r in rows]))
        for mention in sentence.mentions
        if mention.attribute != pack.scheme.overall
    }
    both = labelled.keys() & found.keys()
    assert 2 * len(both) / (len(labelled) + len(found)) >= least_f1
    assert sum(labelled[key] == found[key] for key in both) / len(both) >= least_exact


@pytest.mark.shared
@pytest.mark.parametrize(
    ("domain", "least_complaints", "least_praise"),
    [("restaurant", 0.77, 0.86), ("hotel", 0.77, 0.85)],
)
def test_complaints_and_praise_of_model_labelled_reviews(
    data, domain, least_complaints, least_praise
):
    lines = (data / "opinions" / f"{domain}-test.jsonl").read_text("utf-8").splitlines()
    rows = list(map(json.loads, lines))
    labelled = [[one for part in row["sentences"] for one in part["opinions"]] for row in rows]
    found = score([row["text"] for row in rows], domain=domain, table="opinions")
    for scores, least in (((1, 2), least_complaints), ((4, 5), least_praise)):
        wanted, got = (
            {
                (number, one["topic"])
                for number, opinions in enumerate(some)
                for one in opinions
                if one["score"] in scores and one["attribute"] != OVERALL
            }
            for some in (labelled, found)
        )
        assert 2 * len(wanted & got) / (len(wanted) + len(got)) >= least
