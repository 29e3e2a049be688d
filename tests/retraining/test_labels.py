import json

import pytest
from xlsxwriter import Workbook

from absa_tui.answers.table import Table
from absa_tui.base.errors import UserError
from absa_tui.pack import load_pack
from trainer.datasets.example import ANYTHING, NEGATIVE, ONLY_ABSENT, POSITIVE, scored
from trainer.datasets.labels import mentioned, read_labels
from trainer.retraining.dataset import read_dataset
from trainer.retraining.sheet import write_sheet

RESTAURANT = ("food", "service", "price", "ambiance", "location", "overall")
ROWS = [
    ("Slow waiter, superb crème brûlée.", "service", 2),
    ("Slow waiter, superb crème brûlée.", "food", 5),
    ("=1+1 is how they add up the bill", "price", 1),
    ("'Tis a salmon, said he.", "food", 0),
    ("We came at noon.", None, None),
]
MEANT = [
    scored(ROWS[0][0], {"service": 2, "food": 5}),
    scored(ROWS[2][0], {"price": 1}),
    scored(ROWS[3][0], {"food": 0}),
    scored(ROWS[4][0], {}),
]


def xml(tmp_path, tag, *sentences):
    body = "".join(
        f"<sentence><text>{text}</text>"
        + "".join(f'<{tag} category="{name}" polarity="{side}"/>' for name, side in labels.items())
        + "</sentence>"
        for text, labels in sentences
    )
    (tmp_path / "labels.xml").write_text(f"<sentences>{body}</sentences>")
    return tmp_path / "labels.xml"


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl"])
def test_what_we_write_is_read_back(tmp_path, suffix):
    columns = ("text", "attribute", "score")
    table = Table(columns, [dict(zip(columns, row, strict=True)) for row in ROWS])
    write_sheet(table, RESTAURANT, tmp_path / f"labels{suffix}")
    assert read_labels([tmp_path / f"labels{suffix}"]) == MEANT


def test_json_lines_with_lists_of_labels(tmp_path):
    rows = [
        {"text": e.text, "labels": [{"attribute": n, "score": min(s)} for n, s in e.states.items()]}
        for e in MEANT
    ]
    (tmp_path / "labels.jsonl").write_text("\n".join(map(json.dumps, rows)) + "\n\n")
    assert read_labels([tmp_path / "labels.jsonl"]) == MEANT


def test_a_sheet_as_people_save_it(tmp_path):
    lines = ["My labels;;;", "Score (1-5);Notes;Sentence;Aspect"]
    lines += [f"{'' if s is None else f'{s},0'};;{t}; {(a or '').title()}" for t, a, s in ROWS]
    (tmp_path / "labels.csv").write_bytes("\r\n".join([*lines, ";;;", ""]).encode("cp1252"))
    assert read_labels([tmp_path / "labels.csv"]) == MEANT


def test_every_faulty_row_is_named_at_once(train, sheet, tmp_path):
    rows = [("Fine soup.", "food", 7), ("", "food", 4), ("Nice.", "", 4), ("Good.", "food", "")]
    status, _, said = train("fit", sheet(rows), "--from", "restaurant", "--out", tmp_path / "p")
    faults = [
        "score of 'food' is 7",
        "text is empty",
        "has no attribute",
        "is empty. Write a whole",
    ]
    assert status == 2
    for number, (line, fault) in enumerate(zip(said.splitlines(), faults, strict=True), 2):
        assert f"labels.csv, row {number}: " in line
        assert fault in line
    assert not (tmp_path / "p").exists()


@pytest.mark.parametrize(
    ("rows", "start", "fault"),
    [
        ([("Kind staff.", "sevrice", 4)], "restaurant", "row 2: 'sevrice' .* of 'service'"),
        (
            [("Ok.", "food", 3), ("Flat beer.", "drinks", 2)],
            "restaurant",
            "row 3: too few .*drinks",
        ),
        ([("Kind staff.", "service", 4)], None, "too few examples for a new domain"),
        ([("so " * 400, "food", 4)], "restaurant", "row 2: the text has 400 words"),
        ([("Ok.", "food, price", 4)], "restaurant", "several attributes"),
        ([], "restaurant", "holds no labels"),
    ],
)
def test_labels_are_checked(sheet, rows, start, fault):
    with pytest.raises(UserError, match=fault):
        read_dataset([sheet(rows)], start and load_pack(start))


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("a.csv", "text,score\nGood soup.,4\n", "no column 'attribute'"),
        ("a.jsonl", '{"text": "Ok.", "labels": []}\n{"text"', "row 2: not valid JSON"),
        ("a.jsonl", '{"text": "Ok."}', "row 1: not a labelled sentence"),
        ("a.xml", "<sentences>", "not valid XML"),
        ("a.xml", None, "cannot be opened"),
    ],
)
def test_bad_files(tmp_path, name, content, fault):
    if content:
        (tmp_path / name).write_text(content)
    with pytest.raises(UserError, match=fault):
        read_labels([tmp_path / name])


def test_a_workbook_of_results_says_how_to_export_corrections(tmp_path):
    with Workbook(tmp_path / "results.xlsx") as book:
        book.add_worksheet("ratings"), book.add_worksheet("method")
    with pytest.raises(UserError, match="--table corrections"):
        read_labels([tmp_path / "results.xlsx"])


def test_semeval_maps_onto_the_domain(tmp_path):
    labels = {"AMBIENCE#GENERAL": "positive", "DRINKS#PRICES": "negative"}
    (one,) = read_labels([xml(tmp_path, "Opinion", ("Cosy, dear wine.", labels))], RESTAURANT)
    assert one.states == {"ambiance": POSITIVE, "price": NEGATIVE}


def test_a_scheme_of_its_own_is_read_to_suit_the_pack(tmp_path):
    labels = {"staff": "negative", "menu": "positive"}
    path = xml(tmp_path, "aspectCategory", ("Rude host, long menu.", labels))
    for attributes, names in [
        (None, ["staff", "menu"]),
        (("food", "staff", "menu", "overall"), ["staff", "menu"]),
        (RESTAURANT, ["service", "food"]),
    ]:
        assert mentioned(read_labels([path], attributes)[0]) == names


def test_evaluate_refuses_attributes_that_the_pack_lacks(train, clinic):
    status, _, said = train("evaluate", "restaurant", clinic)
    assert status == 2
    assert "row 2: the pack has no attribute 'doctors'" in said


def test_what_a_file_leaves_unsaid(sheet, about):
    drinks = sheet(about("drinks", "wine beer"), "drinks.csv")
    corrections = sheet([("Kind staff.", "service", 4), ("Best wine in town!", "overall", 5)])
    dataset = read_dataset([drinks, corrections], load_pack("restaurant"))
    by_text = {example.text: example for example in dataset.examples}
    assert dataset.scheme.attributes == (*RESTAURANT[:-1], "drinks", "overall")
    assert by_text["Our beer was terrible."].allowed("food") == ANYTHING
    assert by_text["Kind staff."].allowed("food") == ONLY_ABSENT
    assert by_text["Kind staff."].allowed("drinks") == ANYTHING
    assert mentioned(by_text["Best wine in town!"]) == ["drinks", "overall"]
