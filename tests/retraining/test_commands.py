import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from absa_tui.demo import DEMO_REVIEWS
from absa_tui.pack import CARD, load_pack
from absa_tui.scoring.scorer import Scorer
from trainer.commands import extra
from trainer.datasets.labels import read_labels
from trainer.packs import write_pack
from trainer.retraining.comparing import missed
from trainer.retraining.suggestions import pick

WITHOUT_THE_EXTRA = f"""
import sys
sys.modules.update(dict.fromkeys({extra.NEEDED}))
from trainer.cli import main
main()
"""


@pytest.mark.parametrize(("arguments", "status"), [(["fit", "a.csv"], 2), (["--help"], 0)])
def test_without_the_extra(arguments, status):
    command = [sys.executable, "-c", WITHOUT_THE_EXTRA, *arguments]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == status
    if status:
        (line,) = run.stderr.splitlines()
        assert "install" in line
        assert '"absa-tui[train]' in line


@pytest.mark.parametrize(
    ("origin", "requirement"),
    [
        (None, "absa-tui[train]"),
        ({"url": "file:///code/absa", "dir_info": {}}, "absa-tui[train] @ file:///code/absa"),
        (
            {"url": "https://example.org/a.git", "vcs_info": {"vcs": "git", "commit_id": "ab12"}},
            "absa-tui[train] @ git+https://example.org/a.git@ab12",
        ),
    ],
)
def test_the_install_line_names_the_origin(monkeypatch, tmp_path, origin, requirement):
    installed = SimpleNamespace(read_text=lambda _: origin and json.dumps(origin))
    monkeypatch.setattr(extra.metadata, "distribution", lambda _: installed)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    (tmp_path / "pipx_metadata.json").touch()
    assert extra.install_line() == f'pipx install --force "{requirement}"'


def test_suggest_writes_the_guesses_and_skips_what_is_done(train, tmp_path):
    first, second, pack = tmp_path / "a.xlsx", tmp_path / "b.csv", load_pack("restaurant")
    assert train("suggest", DEMO_REVIEWS, "--out", first, "--count", 30)[0] == 0
    assert train("suggest", DEMO_REVIEWS, "--out", second, "--count", 30, "--skip", first)[0] == 0
    examples = read_labels([first, second])
    assert len({example.text for example in examples}) == 60
    assert missed(pack, examples, pack.attributes) == []

    kept = first.read_bytes()
    status, _, said = train("suggest", DEMO_REVIEWS, "--out", first)
    assert (status, first.read_bytes()) == (2, kept)
    assert "--overwrite" in said


def test_columns_are_told_as_the_app_tells_them(train, tmp_path):
    nouns = ["soup", "bread", "fish", "rice", "cake", "salad", "lamb", "pie"]
    rows = [
        f"The {noun} was cold and the waiter was rude,Booked by phone for the {n}th of May at {n}"
        for n, noun in enumerate(nouns, 4)
    ]
    (tmp_path / "a.csv").write_text("\n".join(["k1,k2", *rows]))
    assert train("suggest", tmp_path / "a.csv", "--out", tmp_path / "b.csv")[0] == 0
    assert all("waiter" in example.text for example in read_labels([tmp_path / "b.csv"]))


def test_evaluate_refuses_a_bad_output_before_it_measures(train, clinic, tmp_path):
    for out, why in ((clinic, "one of the inputs"), (tmp_path / "absent" / "a.json", "no folder")):
        status, printed, said = train("evaluate", "restaurant", clinic, "--out", out)
        assert (status, printed) == (2, "") and why in " ".join(said.split())


def test_evaluate_keeps_apart_two_files_of_one_name(train, sheet, tmp_path):
    (tmp_path / "more").mkdir()
    first = sheet([("Lovely soup.", "food", 4)])
    second = sheet([("Rude waiter.", "service", 2), ("Cold soup.", "food", 2)], "more/labels.csv")
    assert train("evaluate", "restaurant", first, second, "--out", tmp_path / "a.json")[0] == 0
    sets = json.loads((tmp_path / "a.json").read_text())["sets"]
    assert [one["sentences"] for one in sets.values()] == [1, 2]


def test_evaluate_rewrites_a_cards_figures_and_keeps_its_retraining(train, sheet, tmp_path):
    card = b"Old figures\n\n## Retraining\n\nThe pack is ready.\n"
    write_pack(load_pack("restaurant"), tmp_path / "mine", {CARD: card})
    labels = sheet([("Lovely soup.", "food", 4)])
    assert train("evaluate", tmp_path / "mine", labels, "--card")[0] == 0
    figures, retraining = (tmp_path / "mine" / CARD).read_text("utf-8").split("## Retraining")
    assert "attribute F1" in figures and "Old figures" not in figures
    assert retraining.strip() == "The pack is ready."


def test_meanings_names_the_file_that_the_data_folder_lacks(train, tmp_path):
    status, _, said = train("meanings", "--data", tmp_path, "--out", tmp_path)
    assert status == 2 and "hotel-train.jsonl" in said


def test_picks_are_varied():
    alike = [f"Well, it was what it was, I suppose{'.' * dots}" for dots in range(3, 13)]
    others = ["Parking took a while.", "The soup came lukewarm.", "A bit loud for some.", "Cheap?"]
    picked = pick(Scorer(load_pack("restaurant")), alike + others, 4, seed=0)
    assert len(set(picked) & set(alike)) <= 2
    assert len(set(picked)) == 4
