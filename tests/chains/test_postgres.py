"""examples/postgres-queue on real PostgreSQL and Redis servers, which its entry starts."""

import shutil
from pathlib import Path

import psutil
import pytest

from tests.chains.environments import environment, on_path
from tests.support.folder import ROOT

pytestmark = pytest.mark.slow

EXAMPLE = ROOT / "examples/postgres-queue"
QUERY = "SELECT * FROM messages WHERE session = :conversation ORDER BY position"


@pytest.fixture
def orders(folder):
    """Runs the command in a copy of the example."""
    shutil.copytree(EXAMPLE, folder.path, dirs_exist_ok=True)
    venv = environment("postgres-queue", *(EXAMPLE / "requirements.txt").read_text().split())
    return lambda *words, **env: folder.hopreplay(*words, PATH=on_path(venv), **env)


def test_a_sound_chain_passes_and_does_not_drift_on_new_servers(orders):
    first = orders("run", "--json")
    assert [(each["verdict"], each["findings"]) for each in first.results] == [("pass", [])]
    assert orders("accept").code == 0
    second = orders("run", "--json")
    assert (second.code, second.results[0]["drift"]) == (0, [])


@pytest.mark.parametrize(
    ("fault", "after", "hop"),
    [("old-table", "consumer", "table"), ("old-consumer", "queue", "consumer")],
)
def test_each_fault_is_blamed_on_its_own_hop(orders, fault, after, hop):
    run = orders("run", "--json", ORDERS_FAULT=fault)
    [finding] = run.results[0]["findings"]
    blamed = [finding[key] for key in ("kind", "after", "hop", "fix")]
    assert (run.code, blamed) == (1, ["dropped", after, hop, "storage"])


def test_postgresql_refuses_a_write_through_the_hop(folder, orders):
    folder.edit("endpoints.yaml", QUERY, "DELETE FROM messages RETURNING *")
    run = orders("run", "--json")
    assert run.code == 3
    assert "cannot execute DELETE in a read-only transaction" in run.results[0]["reason"]


def test_the_servers_and_their_data_go_with_the_run(folder, orders):
    spy = "psql -At $DATABASE_URL -c 'SHOW data_directory' > data; cat $(cat data)/postmaster.pid"
    folder.edit(
        "endpoints.yaml", "python migrate.py", f'[sh, -c, "{spy} > pid; python migrate.py"]'
    )
    assert orders("run").code == 0
    assert not Path((folder.path / "data").read_text().strip()).exists()
    assert not psutil.pid_exists(int((folder.path / "pid").read_text().split()[0]))
