"""TLS, passwords and lost connections, against MariaDB servers that these tests start for themselves."""

import getpass
import os
import shutil
import subprocess
import time
from contextlib import aclosing, contextmanager
from urllib.parse import quote

import pymysql
import pytest

from mud.store import DatabaseError, open_store
from mud.store.db.database import Database, locate
from scripts.dev.server import free_port
from tests.support.certificates import make_certificate

PATH = f"{os.environ['PATH']}:/usr/sbin"
PASSWORDS = ["灯笼-пароль-🔑", "crème brûlée"]


@contextmanager
def mariadb(folder, *flags):
    """The port of a new server, and a cursor for its root."""
    if not (daemon := shutil.which("mariadbd", path=PATH)):
        pytest.skip("MariaDB is not installed")
    common = ["--no-defaults", f"--datadir={folder}/data", f"--user={getpass.getuser()}", "--innodb-log-file-size=4M"]
    install = ["mariadb-install-db", *common, "--auth-root-authentication-method=normal", "--skip-test-db"]
    subprocess.run(install, check=True, capture_output=True, env=os.environ | {"PATH": PATH})
    port = free_port()
    listening = ["--socket=socket", "--bind-address=127.0.0.1", f"--port={port}", f"--log-error={folder}/log"]
    with subprocess.Popen([daemon, *common, *listening, *flags], stderr=subprocess.DEVNULL) as server:
        try:
            with root_connection(port, server) as root:
                root.cursor().execute("CREATE DATABASE game")
                yield port, root.cursor()
        finally:
            server.kill()


def root_connection(port, server):
    deadline = time.monotonic() + 120
    while True:
        try:
            return pymysql.connect(host="127.0.0.1", port=port, user="root", ssl_disabled=True, autocommit=True)
        except pymysql.OperationalError:
            if server.poll() is not None or time.monotonic() > deadline:
                raise
            time.sleep(0.1)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    made = {name: make_certificate(folder, name) for name in ("server", "client", "stranger")}
    return {name: each["tls_cert"] for name, each in made.items()} | {f"{n}_key": made[n]["tls_key"] for n in made}


@pytest.fixture(scope="module")
def port(tmp_path_factory, files):
    tls = [f"--ssl-cert={files['server']}", f"--ssl-key={files['server_key']}", f"--ssl-ca={files['client']}"]
    with mariadb(tmp_path_factory.mktemp("mariadb"), *tls) as (port, root):
        accounts = {"secure": ("secret", "REQUIRE SSL"), "known": ("secret", "REQUIRE X509")}
        accounts |= {f"user{number}": (password, "") for number, password in enumerate(PASSWORDS)}
        for name, (password, demand) in accounts.items():
            root.execute(f"GRANT ALL ON game.* TO {name}@'127.0.0.1' IDENTIFIED BY %s {demand}", (password,))
        root.execute("SELECT PASSWORD(CONVERT('crème' USING latin1))")
        root.execute("GRANT ALL ON game.* TO latin@'127.0.0.1' IDENTIFIED BY PASSWORD %s", root.fetchone())
        yield port


async def cipher_of(url, tmp_path):
    async with aclosing(Database(locate(url, tmp_path))) as database, database.reading() as connection:
        return (await connection.exec_driver_sql("SHOW STATUS LIKE 'Ssl_cipher'")).one()[1]


@pytest.mark.parametrize(
    ("who", "options"),
    [
        ("secure:secret@127.0.0.1", "ssl_mode=required"),
        ("secure:secret@127.0.0.1", "ssl-mode=REQUIRED"),
        ("secure:secret@127.0.0.1", "ssl_ca={server}"),
        ("secure:secret@localhost", "ssl_ca={server}&ssl_mode=verify_ca"),
        ("known:secret@127.0.0.1", "ssl_ca={server}&ssl_cert={client}&ssl_key={client_key}"),
    ],
)
async def test_a_connection_is_encrypted(port, files, tmp_path, who, options):
    assert await cipher_of(f"mysql://{who}:{port}/game?{options.format(**files)}", tmp_path)


async def test_a_game_is_kept_over_tls(port, files, serve):
    url = f"mysql://secure:secret@127.0.0.1:{port}/game?ssl_ca={files['server']}"
    server = await serve(db=url)
    await (await server.join("Ada")).types("take pebble")
    await server.restart()
    assert "grey pebble" in await (await server.join("Ada", "connect")).types("inventory")


@pytest.mark.parametrize(
    ("host", "options", "cause"),
    [
        ("127.0.0.1", "", "Access denied"),
        ("127.0.0.1", "ssl_ca={stranger}", "TLS failed: self.signed"),
        ("127.0.0.1", "ssl_mode=verify_identity", "TLS failed: self.signed"),
        ("localhost", "ssl_ca={server}", "TLS failed: Hostname mismatch"),
        ("127.0.0.1", "ssl_mode=maybe", "one of: disabled, required"),
        ("127.0.0.1", "ssl_ca=nowhere.pem", "nowhere.pem, which is not a file"),
        ("127.0.0.1", "ssl_ca={server_key}", "must be readable PEM"),
        ("127.0.0.1", "ssl_key={client_key}", "needs ssl_cert"),
    ],
)
async def test_a_refusal_names_its_cause(port, files, tmp_path, host, options, cause):
    with pytest.raises(DatabaseError, match=cause) as refusal:
        await open_store(f"mysql://secure:secret@{host}:{port}/game?{options.format(**files)}", tmp_path)
    assert "secret" not in str(refusal.value)


async def test_tls_is_never_silently_skipped(tmp_path):
    with mariadb(tmp_path, "--skip-ssl") as (port, _root), pytest.raises(DatabaseError, match="the server has none"):
        await cipher_of(f"mysql://root@127.0.0.1:{port}/game?ssl_mode=required", tmp_path)


@pytest.mark.parametrize("written", [str, quote])
@pytest.mark.parametrize(("user", "password"), [("user0", PASSWORDS[0]), ("user1", PASSWORDS[1]), ("latin", "crème")])
async def test_a_password_may_be_in_any_script(port, tmp_path, user, password, written):
    assert await cipher_of(f"mysql://{user}:{written(password)}@127.0.0.1:{port}/game", tmp_path) == ""


async def test_a_connection_lost_on_its_way_back_to_the_pool_is_replaced_with_no_traceback(port, tmp_path, caplog):
    url = f"mysql://root@127.0.0.1:{port}/game"
    async with aclosing(Database(locate(url, tmp_path))) as database:
        async with database.reading() as connection:
            lost = (await connection.exec_driver_sql("SELECT CONNECTION_ID()")).scalar_one()
            await connection.commit()
            with pymysql.connect(host="127.0.0.1", port=port, user="root", ssl_disabled=True) as root:
                root.cursor().execute("KILL %s", (lost,))
        async with database.reading() as connection:
            assert (await connection.exec_driver_sql("SELECT CONNECTION_ID()")).scalar_one() != lost
    assert [record.getMessage() for record in caplog.records if record.exc_info] == []
