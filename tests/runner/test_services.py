import signal
import socket
import subprocess

import pytest

from replay.net.environment import free_port
from tests.support import desk
from tests.support.folder import COMMAND, environment
from tests.support.live import chain, direct, model
from tests.support.processes import alive, eventually

SLEEPER = "echo $$ >> pids; exec sleep 120"


def sh(script, **more):
    return {"command": ["sh", "-c", script]} | more


def play(folder, services, **more):
    folder.entries(app=desk.entry(services=services, **more))
    return folder.call("run", "--json").results


def test_services_start_in_order_once_and_stop_in_reverse(folder):
    def service(name):
        stop = f"trap 'echo -{name} >> order; exit' TERM"
        script = f"{stop}; sleep 0.2; echo {name} >> order; while :; do sleep 9 & wait; done"
        return sh(script, ready=f"grep -q {name} order")

    folder.scenarios("tool-loop")
    setup = sh("sleep 0.1; echo setup >> order", once=True)
    results = play(folder, {"one": service("one"), "setup": setup, "two": service("two")})
    assert [each["verdict"] for each in results] == ["pass", "pass"]
    assert (folder.path / "order").read_text().split() == ["one", "setup", "two", "-two", "-one"]


@pytest.mark.parametrize("more", [{}, {"health": "/health"}, {"port": free_port()}])
def test_a_service_is_awaited_on_a_port_that_it_learns_from_the_entrys_env(loop, more):
    slow = sh('sleep 0.4; exec "$0" "$@" "$PORT"', **more)
    slow["command"] += desk.program("gateway")
    env = {"PORT": "{ports.slow}"}
    [result] = play(loop, {"slow": slow}, env=env, url="http://127.0.0.1:{ports.slow}")
    assert result["verdict"] == "pass"


@pytest.mark.parametrize(
    ("service", "words"),
    [
        (sh("echo no disk; exit 7", health="/"), "status 7 before it was ready. Its log ends:\nno"),
        (sh("echo no disk; exit 7", once=True), "db exited with status 7. Its log ends:\nno disk"),
        (sh("exit 0"), "db exited with status 0"),
        (sh("sleep 60", once=True, start_timeout=0.2), "db did not end in time"),
        (sh("sleep 60", ready="false", start_timeout=0.2), "db was not ready within 0.2 s"),
        (
            {"command": desk.program("app", "{port}"), "health": "/absent", "start_timeout": 1},
            "db was not ready within 1 s",
        ),
    ],
)
def test_a_service_that_does_not_come_up_is_an_error(loop, service, words):
    [result] = play(loop, {"db": service})
    assert result["verdict"] == "error"
    assert words in result["reason"]


def test_a_service_that_dies_spoils_its_scenario_and_is_started_again(folder):
    folder.scenarios("tool-loop")
    kill = "job['stream'] or (os.kill(int(open('pids').read()), 9), time.sleep(0.2))"
    died, after = play(folder, {"db": sh(SLEEPER, ready="test -s pids")}, env={"AFTER": kill})
    assert (died["reason"], after["verdict"]) == ("db exited with status -9", "pass")
    assert len((folder.path / "pids").read_text().split()) == 2


def test_a_port_in_use_is_not_taken_for_the_service(loop):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        [result] = play(loop, {"db": sh(SLEEPER, port=port)})
    assert result["reason"] == f"port {port} is already in use, so db was not started"


def test_a_failed_start_stops_the_services_before_it(loop):
    play(loop, {"db": sh(SLEEPER, ready="test -s pids"), "setup": sh("exit 1", once=True)})
    assert not alive((loop.path / "pids").read_text())


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_service_outlives_hopreplay(loop, number):
    services = {"db": sh(SLEEPER, ready="test -s pids")}
    hang = "open('busy', 'w'); time.sleep(120)"
    loop.entries(app=desk.entry(services=services, env={"AFTER": hang}))
    env = environment(TMPDIR=str(loop.path))
    with subprocess.Popen([*COMMAND, "run"], cwd=loop.path, env=env) as run:
        assert eventually((loop.path / "busy").exists)
        assert alive(pid := (loop.path / "pids").read_text())
        run.send_signal(number)
    assert eventually(lambda: not alive(pid))


@pytest.mark.parametrize("live", [[], ["--live"]])
def test_a_service_may_check_its_upstream_while_it_starts(loop, serve, live):
    routes = {"/health": (200, {}), "/v1/models": (200, {"data": []})}
    server = serve(lambda received: routes.get(received.path) or model()(received))
    ask = "import sys, urllib.request as r; r.urlopen(sys.argv[1]); r.urlopen(sys.argv[2])"
    urls = ["{taps.outbound}" + path for path in routes]
    router = {"command": ["{python}", "-c", ask, *urls], "once": True}
    script = "import urllib.request as r; ask(); r.urlopen(os.environ['BASE'] + '/health'); ask()"
    app = chain(loop, script, upstream="api", services={"router": router})
    loop.entries(app=app, api=direct(server.url))
    [result] = loop.call("run", "-e", "app", *live, "--json").results
    assert (result["verdict"], result["exchanges"]) == ("pass", 2)
