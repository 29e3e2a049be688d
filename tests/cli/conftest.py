import csv
import io
from dataclasses import dataclass

import pytest

from absa_tui.command.cli import main

REVIEWS = """business,date,stars,city,text
Alder,2024-01-05,5,Leeds,The soup was wonderful and the waiter was kind.
Alder,2024-03-31,4,Leeds,Good bread. The room was a little loud.
Alder,2024-04-01,2,Leeds,The fish was cold and we waited an hour.
Birch,2024-02-10,1,York,Rude staff and a terrible steak.
Birch,2024-05-20,3,York,The prices are fair but the pasta was bland.
Crème,2024-12-31,5,York,Lovely terrace and the best cake in town.
"""


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return list(csv.DictReader(io.StringIO(self.out)))


@pytest.fixture
def reviews(tmp_path, monkeypatch):
    """Six reviews, in data/reviews.csv under the working folder."""
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "data" / "reviews.csv"
    path.parent.mkdir()
    path.write_text(REVIEWS, "utf-8")
    return path


@pytest.fixture
def absa(reviews, capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(list(map(str, arguments)))
        return Finished(ended.value.code, *capsys.readouterr())

    return run
