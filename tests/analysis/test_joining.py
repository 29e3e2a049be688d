from absa_tui.analysis import Settings, pipeline
from absa_tui.demo import DEMO_REVIEWS
from absa_tui.pack import load_pack
from absa_tui.reviews import read_reviews
from absa_tui.scores import building
from absa_tui.scoring.scorer import Scorer


def test_scores_that_are_joined_on_the_way_equal_those_scored_at_once(monkeypatch):
    monkeypatch.setattr(pipeline, "_LOOSE_REVIEWS", 1)
    monkeypatch.setattr(building, "_REVIEWS_AT_ONCE", 7)
    reviews, pack, batches = read_reviews([DEMO_REVIEWS]), load_pack("restaurant"), []
    scored = pipeline.score(reviews, pack, Settings(use_cache=False, threads=2), batches.append)
    assert len(batches) > 2
    assert scored.scores == Scorer(pack).score_reviews(reviews.texts(range(len(reviews))))
