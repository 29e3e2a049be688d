import json

import pytest

from absa_tui.analysis import Settings, run
from absa_tui.demo import DEMO_REVIEWS

NAMES = ['=HYPERLINK("x")', "<script>alert(1)</script>", "Café 東京", "a/b", "A:B", "CON", "{=1+1}"]
TEXTS = [
    "=1+1 is what the bill said, and the soup was cold.",
    "{=SUM(A1)}",
    "@home we ate better, but the waiter was kind.",
    "-The bread was stale and the waiter was rude.",
    'I found a cockroach "{{ 7 * 7 }}" in the \x1b[31m terrible soup & left \u2028 at once.',
    "https://example.org has the menu, and the crème brûlée 🍮 was wonderful.",
    "The rice was good, but the room was loud. " * 500 + "🍮" * 8000 + " The end was near.",
]


def analysed(path, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ABSA_TUI_HOME", str(tmp_path_factory.mktemp("home")))
        return run([path], Settings(domain="restaurant", use_cache=False))


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """With one correction and a watched term, so that no table is empty."""
    analysis = analysed(DEMO_REVIEWS, tmp_path_factory)
    analysis.watch.set_terms(["mouse"])
    return analysis.correcting([analysis.scored.correct(0, [(0, 2)]).new])


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    """Names and texts that look like formulas, markup or paths; no stars and no dates."""
    folder = tmp_path_factory.mktemp("awkward")
    rows = [{"business": name, "text": text} for name, text in zip(NAMES, TEXTS, strict=True)]
    rows.append({"business": "Sólo", "text": "La comida estaba muy fría y el camarero no volvió."})
    (folder / "reviews.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (folder / "broken.json").write_text('[{"text": "cut sho')
    return analysed(folder, tmp_path_factory)
