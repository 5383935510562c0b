"""Fixtures that run a test on SQLite and, when MUD_TEST_MYSQL names a server, on MySQL as well."""

import asyncio
import os
import secrets
from contextlib import contextmanager

import pymysql
import pytest
from sqlalchemy import make_url

from mud.store import open_store
from mud.store.db.writer import DatabaseWriter

MYSQL = os.environ.get("MUD_TEST_MYSQL")
KINDS = ["sqlite", "mysql"] if MYSQL else ["sqlite"]


def mysql_admin():
    url = make_url(MYSQL)
    return pymysql.connect(host=url.host, port=url.port, user=url.username, password=url.password, autocommit=True)


@contextmanager
def fresh_database(kind):
    """A value for --db."""
    if kind == "sqlite":
        yield None
        return
    name = f"hearthwick_test_{secrets.token_hex(6)}"
    with mysql_admin() as admin:
        # The least helpful default, which the tables must not inherit.
        admin.cursor().execute(f"CREATE DATABASE {name} CHARACTER SET latin1")
    try:
        yield make_url(MYSQL).set(database=name).render_as_string(hide_password=False)
    finally:
        with mysql_admin() as admin:
            admin.cursor().execute(f"DROP DATABASE {name}")


@pytest.fixture(params=KINDS)
def db_url(request):
    with fresh_database(request.param) as url:
        yield url


@pytest.fixture
async def store(db_url, tmp_path):
    opened = await open_store(db_url, tmp_path / "data")
    yield opened
    await opened.close()


async def crash(store):
    """Close a store as a kill would, with nothing more written."""
    store._committing.cancel()
    await asyncio.wait([store._committing])
    await store.close()


def note_holds_at_commits(store, monkeypatch):
    """A list that gets, at each of the store's table updates from now on, whether players' output is waiting."""
    held, commit = [], DatabaseWriter.commit

    async def noting(writer, work):
        held.append(store.committer.holds_output)
        await commit(writer, work)

    monkeypatch.setattr(DatabaseWriter, "commit", noting)
    return held
