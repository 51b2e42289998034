"""A hop that is a read-only SQL query."""

import json
from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import msgpack
import sqlalchemy
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from replay.errors import InfrastructureError
from replay.model import JSON
from replay.runner.chain.collector import Observer

_MOST_ROWS = 10_000
_READ_ONLY = {
    "sqlite": ("PRAGMA query_only = ON",),
    "postgresql": ("SET TRANSACTION READ ONLY", "SET LOCAL statement_timeout = '30s'"),
    "mysql": ("START TRANSACTION READ ONLY",),
    "mariadb": ("START TRANSACTION READ ONLY",),
    "oracle": ("SET TRANSACTION READ ONLY",),
}
"""Statements that make each database refuse a write. Nothing is ever committed either."""


def query_observer(url: str, query: str, root: Path) -> Observer:
    def observe(names: Mapping[str, JSON]) -> list[JSON]:
        try:
            engine = sqlalchemy.create_engine(_located(url, root), poolclass=sqlalchemy.NullPool)
            with engine.connect() as connection:
                for statement in _READ_ONLY.get(engine.dialect.name, ()):
                    connection.exec_driver_sql(statement)
                result = connection.execute(sqlalchemy.text(query), dict(names))
                rows = [dict(row) for row in result.mappings().fetchmany(_MOST_ROWS + 1)]
        except ImportError as error:
            extra = url.startswith(("postgresql:", "postgresql+psycopg:"))
            driver = "hopreplay[postgres]" if extra else error.name or error
            raise InfrastructureError(f"its driver is missing: install {driver}") from None
        except (SQLAlchemyError, ValueError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            raise InfrastructureError(str(cause).partition("\n")[0]) from None
        if len(rows) > _MOST_ROWS:
            raise InfrastructureError(f"over {_MOST_ROWS} rows: narrow the query by :conversation")
        records: list[JSON] = json.loads(json.dumps(rows, default=_as_data, skipkeys=True))
        return records

    return observe


def _located(url: str, root: Path) -> sqlalchemy.URL:
    """Parse the URL. A SQLite path is relative to `root`, and is opened read-only."""
    try:
        parsed = sqlalchemy.make_url(url)
    except (SQLAlchemyError, ValueError):  # whose words may repeat the password
        raise ValueError("its URL should be like postgresql://user@host:5432/name") from None
    if "@" in (parsed.host or ""):
        raise ValueError("write an @ in its URL's password as %40")
    if parsed.get_backend_name() != "sqlite" or "uri" in parsed.query:
        return parsed
    path = quote((root / (parsed.database or "")).resolve().as_posix())
    return parsed.set(database=f"file:{path}", query={"mode": "ro", "uri": "true"})


def _as_data(value: object) -> JSON:
    """Return a column's value as JSON. A blob is read as text, or else as msgpack, or is base64."""
    if not isinstance(value, bytes | memoryview):
        return str(value)
    blob = bytes(value)
    with suppress(ValueError):
        return blob.decode()
    with suppress(ValueError, TypeError, msgpack.UnpackException):
        return msgpack.unpackb(blob, ext_hook=lambda _, inner: inner, strict_map_key=False)
    return b64encode(blob).decode()
