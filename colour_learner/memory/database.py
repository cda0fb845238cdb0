"""The SQLite file under a memory: its format, its transactions, and what can go wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from threading import RLock

from colour_learner.errors import Refusal

APPLICATION_ID = int.from_bytes(b"SnTl", "big")
FORMAT = 2
BUSY_SECONDS = 2.0
"""How long a call waits for another process's lock before it is refused."""
# Checking reads every page. A larger file is checked before it is first changed instead.
CHECK_ON_OPENING_BYTES = 100_000_000

_FORMAT_1_TABLES = ("labels", "relations", "lessons")
_CAUSES = {
    "SQLITE_NOTADB": "is not a Show and Tell memory, or is damaged",
    "SQLITE_CORRUPT": "is damaged",
    "SQLITE_FULL": "cannot be written: the disk is full",
    "SQLITE_READONLY": "cannot be written: it or its folder is read-only, or it has been moved",
    "SQLITE_BUSY": "is locked by another program",
}


class Database:
    """A missing file reads as an empty one, and is created by the first write.

    It uses a rollback journal, not a write-ahead log: once a commit returns, the one file holds
    all that was taught and nothing that was purged. Any thread may use it.
    """

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.write_problem = ""
        """Why the last write failed, if it did."""
        self._lock = RLock()
        self._connection = _connect(":memory:")
        _create_tables(self._connection)
        self._awaits_file = path is not None
        self._checked = path is None
        with self.reading():  # Opens the file, so that a bad one is refused now.
            pass

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Open a transaction that sees one consistent state of the file."""
        with self._lock, self._errors_as_refusals():
            if self._awaits_file and self.path and self.path.exists() and self.path.stat().st_size:
                self._open(self.path)
            with _transaction(self._connection, "DEFERRED"):
                yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Open a transaction whose changes are all on the disk when the block
        ends, or else none.
        """
        with self._lock, self._errors_as_refusals(writing=True):
            if self._awaits_file and self.path:
                if not self.path.exists():
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                    self.path.touch(mode=0o600)  # It will hold pictures from a camera.
                self._open(self.path)
            self.check()
            with _transaction(self._connection, "IMMEDIATE"):
                yield self._connection

    def check(self) -> None:
        """Refuse a damaged file."""
        if not self._checked and not self._awaits_file:
            with self._lock, self._errors_as_refusals():
                self._check_pages(self._connection)

    def outside_version(self) -> int:
        """Return a number that changes whenever another process has changed the file."""
        with self.reading() as connection:
            version: int = connection.execute("PRAGMA data_version").fetchone()[0]
        return -1 if self._awaits_file else version

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _open(self, path: Path) -> None:
        connection = _connect(str(path.absolute()))
        try:
            outdated = self._read_format(connection, path) < FORMAT
            if outdated or path.stat().st_size < CHECK_ON_OPENING_BYTES:
                self._check_pages(connection)
            if outdated:
                connection = _upgraded(connection)
        except BaseException:
            connection.close()
            raise
        self._connection.close()
        self._connection, self._awaits_file = connection, False

    def _read_format(self, connection: sqlite3.Connection, path: Path) -> int:
        """Return the file's format, creating the tables in a new file and
        refusing a foreign one.
        """
        with _transaction(connection, "DEFERRED"):
            blank = _is_blank(connection)
            if blank and path.stat().st_size:  # SQLite takes a very short file for an empty one.
                raise Refusal(f"{path} is not a Show and Tell memory")
        if blank:
            _create_tables(connection)
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise Refusal(f"{self.path} is another program's database, not a Show and Tell memory")
        found = connection.execute("PRAGMA user_version").fetchone()[0]
        if found > FORMAT:
            raise Refusal(
                f"{self.path} is from a newer release (format {found}; this one reads {FORMAT}). "
                "Upgrade Show and Tell to use it"
            )
        return found

    def _check_pages(self, connection: sqlite3.Connection) -> None:
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise Refusal(f"the memory {self.path} is damaged")
        self._checked = True

    @contextmanager
    def _errors_as_refusals(self, writing: bool = False) -> Iterator[None]:
        """Turn SQLite's and the system's errors into refusals that name the cause."""
        problem = ""
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            family = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            cause = _CAUSES.get(family, f"cannot be used: {getattr(error, 'strerror', error)}")
            problem = f"the memory {self.path} {cause}"
            raise Refusal(problem) from error
        finally:
            if writing:
                self.write_problem = problem


def _connect(name: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        name, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA synchronous = EXTRA")
    return connection


def _is_blank(connection: sqlite3.Connection) -> bool:
    return not any(
        connection.execute(query).fetchone()[0]
        for query in ("SELECT count(*) FROM sqlite_master", "PRAGMA application_id")
    )


def _create_tables(connection: sqlite3.Connection) -> None:
    with _transaction(connection, "IMMEDIATE"):
        if _is_blank(connection):  # Another process may have got here first.
            _run_scripts(connection, "schema.sql", "history.sql")
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {FORMAT}")


def _upgraded(connection: sqlite3.Connection) -> sqlite3.Connection:
    """Upgrade the file to the present format or, if it cannot be written, a
    read-only copy in RAM.
    """
    try:
        _upgrade(connection)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise
        copy = _connect(":memory:")
        connection.backup(copy)
        connection.close()
        _upgrade(copy)
        copy.execute("PRAGMA query_only = ON")
        return copy
    return connection


def _upgrade(connection: sqlite3.Connection) -> None:
    """Migrate format 1 to 2 in one transaction, so that a kill leaves the old file whole."""
    connection.create_function("lower_case", 1, str.lower)
    with _transaction(connection, "IMMEDIATE"):
        if connection.execute("PRAGMA user_version").fetchone()[0] == FORMAT:
            return  # Another process got here first.
        for table in _FORMAT_1_TABLES:
            connection.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
        _run_scripts(connection, "history.sql", "from_format_1.sql")
        for table in _FORMAT_1_TABLES:
            connection.execute(f"DROP TABLE old_{table}")
        connection.execute(f"PRAGMA user_version = {FORMAT}")


def _run_scripts(connection: sqlite3.Connection, *names: str) -> None:
    """Run SQL files statement by statement, since `executescript` would end the transaction."""
    for name in names:
        for statement in files(__package__).joinpath(name).read_text().split(";"):
            connection.execute(statement)


@contextmanager
def _transaction(connection: sqlite3.Connection, kind: str) -> Iterator[None]:
    if connection.in_transaction:
        yield
        return
    try:
        connection.execute(f"BEGIN {kind}")
        yield
        connection.execute("COMMIT")
    finally:
        connection.rollback()
