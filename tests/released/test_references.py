import pytest

from absa_tui.pack import bundled_domains
from scripts.references import alike, cache_key, read_now, read_stored


@pytest.mark.parametrize("domain", bundled_domains())
def test_a_pack_reads_the_same_for_as_long_as_its_cached_scores_are_used(domain):
    key, stored = read_stored(domain)
    assert key == cache_key(domain), "run: python -m scripts.references"
    changed = [pair for pair in zip(stored, read_now(domain), strict=False) if not alike(*pair)]
    assert not changed, "raise VERSION in scoring/cache.py, then run: python -m scripts.references"
