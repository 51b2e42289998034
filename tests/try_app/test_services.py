import re
import shlex
import signal
import subprocess

import pytest

from replay.net.environment import free_port
from tests.support.folder import COMMAND, environment
from tests.support.processes import alive, eventually
from tests.support.queued import QUEUED, client, server, short_waits, worker  # noqa: F401
from tests.support.tried import python

KEY = "sk-0123456789abcdefghijklmn"
LOSE = "turn.pop('reasoning_content')"


def arguments(services, *flags, command=None, wait=30):
    given = (word for each in services for word in ("--service", shlex.join(each)))
    return ["try", *given, "--wait", str(wait), *flags, "--", *(command or client("A?"))]


def tried(folder, services, *flags, **more):
    run = folder.call(*arguments(services, *flags, **more))
    assert not any(map(alive, (folder.path / "pids").read_text().split()))
    return run


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        (["--before-job", "time.sleep(.3)"], 0),
        (["--one-job", "--url", "{url}/v1"], 0),
        (["--before-tool", f"rounds == 2 and (time.sleep(.3), {LOSE})"], 1),
    ],
)
def test_a_worker_is_judged_on_what_it_sends_after_the_command_has_exited(folder, flags, code):
    assert tried(folder, [server(), worker(*flags)]).code == code


def test_a_job_that_begins_after_the_first_conversation_has_ended_is_judged(folder, monkeypatch):
    monkeypatch.setattr("replay.runner.chain.late_work._NEXT_JOB_SECONDS", 1)
    flags = "--before-job", "time.sleep(.3)", "--before-tool", f"job['text'] == 'B?' and {LOSE}"
    assert tried(folder, [server(), worker(*flags)], command=client("A?", "B?")).code == 1


@pytest.mark.parametrize(("stop", "lingers"), [("time.sleep(99)", 0), ("sys.exit(0)", 1.5)])
def test_a_worker_that_falls_silent_in_mid_job_is_no_pass(folder, stop, lingers):
    flags = (
        "--before-job",
        "time.sleep(.2)",
        "--before-tool",
        f"rounds == 2 and (print(7*6), {stop})",
    )
    command = ["sh", "-c", f"{shlex.join(client('A?'))}; sleep {lingers}"]
    run = tried(folder, [server(), worker(*flags)], command=command, wait=1)
    assert run.code == 4
    assert "waited 1 s for the rest of the conversation" in run.out
    assert "  42\n" in run.out


def test_a_server_that_limits_its_rounds_and_answers_when_it_is_done_passes(folder):
    assert tried(folder, [server("--at-once", "--rounds", "2")], wait=0.2).code == 0


@pytest.mark.parametrize(
    "command", [client("A?"), ["sh", "-c", f"{shlex.join(client('A?'))}; sleep 99"]]
)
def test_a_crash_in_mid_job_ends_the_try_at_once_and_shows_the_log_masked(folder, command):
    crash = "rounds == 2 and sys.exit('no access for ' + os.environ['DB_PASSWORD'])"
    words = arguments([server(), worker("--before-tool", crash)], command=command, wait=99)
    run = folder.call(*words, DB_PASSWORD=KEY)
    assert run.code == 3
    assert "service-2 exited with status 1\n  no access for " in run.out
    assert KEY not in run.out + run.err


def test_a_job_that_nobody_takes_is_inconclusive_and_shows_the_log(folder):
    run = tried(folder, [server()], wait=0.2)
    assert run.code == 4
    assert "waited 0.2 s for a request" in run.out
    assert '"POST / HTTP/1.1" 202' in run.out


def test_a_client_of_the_port_may_come_before_its_server(folder, monkeypatch):
    monkeypatch.setattr("replay.runner.chain.services._CLIENT_SECONDS", 0.1)
    assert tried(folder, [worker("--needs-port", "{port}"), server()]).code == 0


@pytest.mark.parametrize(
    ("service", "said"),
    [
        ([*python("raise SystemExit('no disk')"), "{port}"], "exited with status 1\n  no disk"),
        ([*QUEUED, "serve", str(free_port()), "{port}"], "within 1 s. It listens on "),
        (["no-such-server"], "can't start no-such-server"),
        (worker(), "make it listen on {port}"),
    ],
)
def test_a_server_that_does_not_come_up_is_explained(folder, service, said):
    run = folder.call(*arguments([service], "--timeout", "1"))
    assert run.code == 3
    assert said in run.out


@pytest.mark.parametrize(("flags", "code"), [([], 0), (["--store-loses"], 1)])
def test_after_a_restart_only_what_the_services_stored_is_left(folder, flags, code):
    resume = "--restart", "--resume", shlex.join(client("B?"))
    assert tried(folder, [server("--at-once", *flags)], *resume, wait=0.2).code == code


def test_services_keep_running_for_resume_and_the_pass_says_so(folder):
    resume = "--json", "--resume", shlex.join(client("B?"))
    (result,) = tried(folder, [server("--at-once", "--store-loses")], *resume, wait=0.2).results
    assert result["verdict"] == "pass"
    assert "services_restart" in result["coverage"]["unseen"]
    assert "later_turn" not in result["coverage"]["unseen"]


def test_each_contract_has_its_own_services_and_the_guard_cures_them(folder):
    service = server("--at-once", "--before-tool", "turn.pop('reasoning_content', None)")
    flags = "--json", "--guard", "--contract", "deepseek", "--contract", "vllm"
    run = tried(folder, [service], *flags, wait=0.2)
    assert [(e["verdict"], len(e["findings"])) for e in run.results] == [("pass", 1), ("pass", 0)]


def test_the_replay_command_and_the_saved_entry_start_the_services_too(folder):
    service = server("--at-once", "--before-tool", f"os.path.exists('lose') and {LOSE}")
    assert tried(folder, [service], "--save", wait=0.2).code == 0
    assert [folder.call(each).code for each in ("run", "accept", "run")] == [0, 0, 0]
    folder.write("lose", "")
    assert folder.call("run").code == 1
    [line] = re.findall("Replay it: hopreplay (.*)", tried(folder, [service]).out)
    assert folder.call(*shlex.split(line)).code == 1


def test_a_key_in_a_services_command_is_not_saved(folder):
    run = folder.call(*arguments([["env", "MY_API_KEY=hunter2hunter2", *server()]], "--save"))
    assert (run.code, folder.files()) == (2, {})
    assert "would write a key" in run.err
    assert "hunter2" not in run.err


def test_a_service_gets_a_dummy_in_place_of_a_real_key(folder):
    note = "Path('key').write_text(os.environ['OPENAI_API_KEY'])"
    folder.call(
        *arguments([server("--at-once", "--before-job", note)], wait=0.1), OPENAI_API_KEY=KEY
    )
    assert (folder.path / "key").read_text() == "offline"


def test_ctrl_c_in_the_wait_judges_what_came_and_leaves_no_grandchild(folder):
    daemon = "setsid sleep 99 & echo $! >> pids; touch busy"
    hang = f"rounds == 2 and (os.system('{daemon}'), time.sleep(99))"
    words = arguments([server(), worker("--before-tool", hang)], wait=99)
    with subprocess.Popen(
        [*COMMAND, *words], cwd=folder.path, env=environment(), stdout=subprocess.PIPE, text=True
    ) as running:
        assert eventually((folder.path / "busy").exists)
        running.send_signal(signal.SIGINT)
        assert "was interrupted" in running.communicate(timeout=30)[0]
    assert running.returncode == 130
    assert not any(map(alive, (folder.path / "pids").read_text().split()))


def test_a_server_that_is_run_as_the_command_is_told_of_service(folder):
    run = folder.call("try", "--timeout", "1", "--", *QUEUED, "serve", free_port())
    assert run.code == 3
    assert f"hopreplay try --service '{shlex.join(QUEUED)} serve {{port}}' -- curl" in run.out
    assert "_BASE_URL" not in run.out


def test_a_saved_try_is_told_what_to_give_its_entry_and_no_flag_of_try(folder):
    assert tried(folder, [server(), worker()], "--save").code == 0
    said = folder.call("run").out
    assert "`restart: true`" in said and "--re" not in said


def test_a_bundle_keeps_the_names_of_its_own_facts(folder):
    tried(folder, [server(), worker("--before-tool", LOSE)])
    report = folder.call("bundle", "-o", "bug.yaml").out
    assert "services_kept_running" in report and "masked_" not in report
