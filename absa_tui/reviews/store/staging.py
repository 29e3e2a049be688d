"""Copy the cells of all files into the workspace, a stage for each layout."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace

from absa_tui.reviews.columns.outputs import why_not_reviews
from absa_tui.reviews.files import Found
from absa_tui.reviews.formats.detect import file_faults
from absa_tui.reviews.formats.embedded import open_cells
from absa_tui.reviews.formats.table import FormatError, InputTable
from absa_tui.reviews.names import ranks
from absa_tui.reviews.store.stage import InputPart, Stage
from absa_tui.reviews.workspace import Workspace

TableOpener = Callable[[Found], Iterable[InputTable]]


class Staging:
    def __init__(self, workspace: Workspace, files: Sequence[Found], tables: TableOpener) -> None:
        self.workspace = workspace
        self.parts: list[InputPart] = []
        self._stages: dict[Hashable, Stage] = {}
        for file in files:
            if file.skip:
                self.parts.append(InputPart(file, fault=FormatError(file.skip)))
            else:
                self._add_file(tables, file)
        self.stages = list(self._stages.values())
        for stage in self.stages:
            self._load(stage)

    def faulty(self, stage: Stage) -> list[int]:
        return [number for number in stage.parts if self.parts[number].fault]

    def _add_file(self, tables: TableOpener, file: Found) -> None:
        first = len(self.parts)
        try:
            with file_faults():
                for table in tables(file):
                    self._add_table(file, open_cells(table))
            if len(self.parts) == first:
                raise FormatError("it is empty")
        except FormatError as fault:
            if len(self.parts) == first:
                self.parts.append(InputPart(file))
            for part in self.parts[first:]:
                part.fault, part.sheet = fault, ""

    def _add_table(self, file: Found, table: InputTable) -> None:
        number = len(self.parts)
        first = table.head[0][0] if table.head else 1
        self.parts.append(
            InputPart(file, table.sheet, table.lone_review, table.misshapen, table.notes, first)
        )
        if reason := why_not_reviews(table.names, table.open_ended, file.named):
            self.parts[number].fault = reason
            return
        if not table.names:
            raise FormatError("it holds no reviews")
        # JSON leaves out empty keys, so its files go together if the keys that matter are the same.
        telling = frozenset(n for n in table.names if max(ranks(n).values(), default=0) > 1)
        key = (
            table.open_ended,
            telling if table.open_ended and telling else frozenset(table.names),
        )
        stage = self._stages.get(key) or Stage(self.workspace, len(self._stages))
        stage.add_columns(table.names)
        self._stages[key] = stage
        stage.parts.append(number)
        stage.aliases |= table.aliases
        stage.typed |= table.typed
        if table.scan:
            scan, path = table.scan
            alike = replace(scan, types=(*scan.types, *table.names))
            stage.scans[alike].append((number, table, path))
        else:
            stage.spool(number, self.parts[number], table)

    def _load(self, stage: Stage) -> None:
        stage.create()
        for scan, files in stage.scans.items():
            if len(files) > 1 and stage.load_scan(scan, files):
                continue
            for number, table, path in files:
                if not stage.load_scan(scan, [(number, table, path)]):
                    try:
                        with file_faults():
                            stage.spool(number, self.parts[number], table)
                    except FormatError as fault:
                        self.parts[number].fault = fault
        stage.scans.clear()
        stage.load_spool()
