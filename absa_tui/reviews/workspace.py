"""A private DuckDB database that keeps cells out of Python's memory, and a folder for files."""

import glob
import io
import re
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import duckdb
from numpy.typing import NDArray

from absa_tui.base.cores import available_cores
from absa_tui.base.scratch import scratch_folder, sweep

MEMORY_LIMIT = "400MB"
RESTING_MEMORY = "100MB"
IN_MEMORY = 128 << 20  # bytes of input up to which its cells are staged in memory
MOST_THREADS = 4  # each thread takes buffers out of the memory limit
BATCH_ROWS = 512
ROW_GROUP = 16_384  # a scan is shared among threads by row group


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''").replace("\0", "' || chr(0) || '") + "'"


def literals(texts: Iterable[object]) -> str:
    return "[" + ", ".join(map(literal, texts)) + "]"


def file_list(paths: Iterable[Path]) -> str:
    return literals(glob.escape(str(path.absolute())) for path in paths)


class Workspace:
    """Safe to query from several threads. Its folder goes when it does."""

    def __init__(self, input_bytes: int = 0, in_memory: bool = False) -> None:
        sweep()
        self.in_memory = in_memory  # the reviews came from memory, and stay there
        self._copies: list[Path] = []
        self._cleanup = ExitStack()
        self.close = weakref.finalize(self, self._cleanup.close)
        self.folder = self._cleanup.enter_context(scratch_folder())
        self.db = duckdb.connect(
            config={
                "memory_limit": MEMORY_LIMIT,
                "threads": min(available_cores(), MOST_THREADS),
                "temp_directory": str(self.folder / "spill"),
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "enable_external_file_cache": False,
                "force_compression": "uncompressed",
                "checkpoint_threshold": "1TB",
                "allocator_flush_threshold": "16MB",
                "allocator_bulk_deallocation_flush_threshold": "16MB",
            }
        )
        self._cleanup.callback(self.db.close)
        # DuckDB compresses what spills from memory, at several times the cost of a plain file.
        store = "':memory:' AS store ("
        if input_bytes > IN_MEMORY:
            store = f"{literal(self.folder / 'store')} AS store (RECOVERY_MODE no_wal_writes, "
        self.db.execute(f"ATTACH {store}ROW_GROUP_SIZE {ROW_GROUP})")
        self.db.execute("SET GLOBAL TimeZone = 'UTC'; PRAGMA disable_checkpoint_on_shutdown")

    def shrink(self) -> None:
        """Give back the disk and the memory that only hold copies."""
        for path in self._copies:
            path.unlink(missing_ok=True)
        for limit in (RESTING_MEMORY, MEMORY_LIMIT):
            with suppress(duckdb.OutOfMemoryException), self._cursor() as cursor:
                cursor.execute(f"SET memory_limit = '{limit}'")

    def file(self) -> IO[bytes]:
        """A new file that goes with the folder."""
        if self.in_memory:
            return io.BytesIO()
        return self._cleanup.enter_context(tempfile.TemporaryFile(dir=self.folder))

    def new_copy(self) -> Path:
        """Where to put an unpacked or decoded copy of a file, until `shrink`."""
        self._copies.append(self.folder / f"copy{len(self._copies)}")
        return self._copies[-1]

    @contextmanager
    def _cursor(self) -> Iterator[duckdb.DuckDBPyConnection]:
        try:
            with self.db.cursor() as cursor:
                yield cursor.execute("SET enable_progress_bar = false")
        except (RuntimeError, duckdb.Error) as error:
            if re.search("Query interrupted|KeyboardInterrupt", str(error)[:200]):  # by Ctrl-C
                raise KeyboardInterrupt from None
            raise

    def rows(self, sql: str) -> list[tuple[Any, ...]]:
        try:
            with self._cursor() as cursor:
                return cursor.execute(sql).fetchall()
        except duckdb.OutOfMemoryException:  # each thread holds a Parquet page, of up to 200 MB
            with self._cursor() as cursor:
                return cursor.execute("SET threads = 1").execute(sql).fetchall()

    def batches(self, sql: str) -> Iterator[list[tuple[Any, ...]]]:
        """The rows of a result of any size, some at a time."""
        with self._cursor() as cursor:
            cursor.execute(sql)
            while batch := cursor.fetchmany(BATCH_ROWS):
                yield batch

    def arrays(self, sql: str) -> list[NDArray[Any]]:
        """The columns of a result that has numbers and no nulls."""
        with self._cursor() as cursor:
            return list(cursor.execute(sql).fetchnumpy().values())
