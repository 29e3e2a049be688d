"""From verdicts to opinions: each with its score, the words that judge, and their target."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from absa_tui.base.arrays import Floats, Indices, best_in_runs, run_starts
from absa_tui.pack import Manifest
from absa_tui.scoring.outputs import (
    IN_OPINION,
    IN_TARGET,
    LINK_REACH,
    OPENS_OPINION,
    UNJUDGED,
    LinkWeights,
    WordOutputs,
    sigmoid,
)
from absa_tui.scoring.segmenting import WordPlaces
from absa_tui.scoring.spans import Runs, find_runs
from absa_tui.scoring.verdicts import SentenceVerdicts

# Training shares a verdict out evenly between the phrases that carry it, and a phrase between its
# targets. So a further phrase or target with this much is an opinion of its own.
FURTHER_PHRASE, FURTHER_TARGET = 0.3, 0.27
_NO_TARGET = -1
_LARGEST_LOGIT = 600  # float64 holds its odds


def find_opinions(
    verdicts: SentenceVerdicts,
    outputs: WordOutputs,
    places: WordPlaces,
    links: LinkWeights,
    manifest: Manifest,
) -> dict[str, NDArray[Any]]:
    """The columns of the opinions, in no order."""
    roles = sigmoid(outputs.roles)
    marked = roles[:, [IN_TARGET, IN_OPINION]] >= manifest.span_thresholds
    targets = find_runs(marked[:, 0], np.zeros(len(roles), bool), places)
    phrases = find_runs(marked[:, 1], roles[:, OPENS_OPINION] > 0.5, places)

    owners, anchors, levels = _anchors(verdicts, phrases)
    sentences, topics = verdicts.sentences[owners], verdicts.topics[owners]
    attributes = np.take(manifest.scheme.topic_attributes, topics)
    scores = levels.argmax(1)
    confidence = verdicts.chances[owners] * levels[np.arange(len(scores)), scores]
    # In a bare "Breakfast" the target carries the verdict, and no word judges.
    phrase = phrases.of_words[anchors]
    judges = phrases.is_marked[phrase] | (roles[anchors, IN_OPINION] > roles[anchors, IN_TARGET])
    judges &= verdicts.polarities[owners] != UNJUDGED

    rows, target = _targets(anchors, topics, outputs, links, targets, places.sentences)
    kept = _distinct(phrase[rows], topics[rows], target, confidence[rows])
    rows, target = rows[kept], target[kept]
    return {
        "sentence": sentences[rows],
        "topic": topics[rows],
        "attribute": attributes[rows],
        "score": scores[rows],
        "confidence": confidence[rows],
        "target": np.where((target != _NO_TARGET)[:, None], targets.places[target], 0),
        "words": np.where(judges[rows, None], phrases.places[phrase[rows]], 0),
    }


def _anchors(verdicts: SentenceVerdicts, phrases: Runs) -> tuple[Indices, Indices, Floats]:
    """For each phrase that carries a verdict: the verdict, its strongest word, and its levels."""
    owners = np.repeat(np.arange(len(verdicts.topics)), np.diff(verdicts.edges))
    strengths, runs = np.einsum("wl->w", verdicts.claims), phrases.of_words[verdicts.words]
    keys = owners * len(phrases.places) + runs
    firsts = run_starts(keys)
    owners, totals = owners[firsts], np.add.reduceat(strengths, firsts)
    shares = totals / np.add.reduceat(strengths, verdicts.edges[:-1])[owners]
    kept = phrases.is_marked[runs[firsts]] & (shares >= FURTHER_PHRASE)
    kept &= verdicts.polarities[owners] != UNJUDGED
    kept[best_in_runs(shares, owners)] = True
    levels = np.add.reduceat(verdicts.claims, firsts)[kept] / totals[kept, None]
    return owners[kept], verdicts.words[best_in_runs(strengths, keys)[kept]], levels


def _targets(
    anchors: Indices,
    topics: Indices,
    outputs: WordOutputs,
    links: LinkWeights,
    targets: Runs,
    sentences: Indices,
) -> tuple[Indices, Indices]:
    """Pairs of an index into `anchors` and a run of `targets`; each anchor has at least one."""
    near = anchors[:, None] + np.arange(-LINK_REACH, LINK_REACH + 1)
    inside = sentences.take(near, mode="clip") == sentences[anchors, None]
    rows, offsets = np.nonzero(inside & (near >= 0) & (near < len(sentences)))
    words = near[rows, offsets]
    queries = outputs.queries[anchors] + links.topic_queries[topics]
    scores = np.einsum("wk,wk->w", outputs.keys[words], queries[rows]) + links.distances[offsets]
    nothing = np.einsum("ak,k->a", queries, links.no_target)
    # Against 1 for having no target. A tighter limit would make a sure target tie with others.
    weights = np.exp((scores - nothing[rows]).clip(-_LARGEST_LOGIT, _LARGEST_LOGIT), dtype=float)

    runs = targets.of_words[words]
    firsts = run_starts(rows * len(targets.places) + runs)
    rows, runs, weights = rows[firsts], runs[firsts], np.add.reduceat(weights, firsts)
    totals = np.add.reduceat(weights, run_starts(rows)) + 1
    best = best_in_runs(weights, rows)
    has_target = weights[best] > 1
    kept = targets.is_marked[runs] & (weights >= FURTHER_TARGET * totals[rows]) & has_target[rows]
    kept[best] = True
    return rows[kept], np.where(has_target[rows], runs, _NO_TARGET)[kept]


def _distinct(phrases: Indices, topics: Indices, targets: Indices, confidence: Floats) -> Indices:
    """One phrase cannot judge one thing both ways: the surer reading stays."""
    order = np.lexsort((-confidence, targets, topics, phrases))
    keys = np.stack([phrases, topics, targets])[:, order]
    return order[np.diff(keys, prepend=-2).any(0)]
