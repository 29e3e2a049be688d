from absa_tui.analysis import Settings
from absa_tui.analysis.reading import SampleReader
from absa_tui.pack import MANIFEST, Manifest, Scheme


def test_a_users_pack_lends_its_attributes_before_any_text_is_read(tmp_path):
    scheme = Scheme.of_attributes(["doctors", "overall"])
    manifest = Manifest("clinics", scheme, dict.fromkeys(scheme.attributes, 0.5))
    (tmp_path / MANIFEST).write_bytes(manifest.to_json({}))
    assert SampleReader(Settings(model=tmp_path)).is_attribute("doctors")
    assert not SampleReader(Settings()).is_attribute("doctors")
