import shlex
import sys
from pathlib import Path

import pytest

APP = Path(__file__).with_name("lossy_app.py")


def located(folder, *command, options=(), **env):
    run = folder.call("try", "--locate", "--json", *options, "--", *command, **env)
    errors = [each for each in run.results[0]["findings"] if each["severity"] == "error"]
    assert run.code == 1, run.err
    return errors[0]


@pytest.mark.parametrize(
    ("way", "function"),
    [
        ("rebuilt", "rebuild"),
        ("deleted", "delete"),
        ("cut", "cut"),
        ("moved", "move"),
        ("copied-on", "parse"),
        ("on-self", "Memory.add"),
        ("global", "remember"),
        ("comprehension", "outgoing"),
        ("lambda", "mapped"),
        ("after-a-stream", "rebuild"),
        ("stripped", "join_and_strip"),
        ("async-generator", "events"),
        ("as-json", "to_row"),
        ("in-a-child", "to_row"),
        ("thread", "rebuild"),
        ("asked-on-a-thread", "rebuild"),
        ("renamed", "rename"),
        ("empty", "drop_empty"),
        ("logged", "log_and_rebuild"),
        ("own-locals", "rebuild"),
        ("joiner", "Joiner.feed"),
        ("garbled", "garble"),
        ("garbled-column", "save_garbled"),
        ("cut-column", "to_columns"),
    ],
)
def test_the_function_that_loses_the_value_is_named(folder, way, function):
    finding = located(folder, sys.executable, APP, way)

    code = finding["code"] or pytest.fail(f"{finding['not_located']}: {finding['suspects']}")
    assert (code["file"], code["function"]) == (str(APP), function)
    assert f"def {function.split('.')[-1]}(" in APP.read_text().splitlines()[code["line"] - 1]
    assert code["package"] is code["version"] is None


@pytest.mark.parametrize(
    ("dialect", "function"),
    [
        ("messages", "cut"),
        ("messages", "known_keys"),
        ("messages", "cut_in_place"),
        ("messages", "parse"),
        ("messages", "without_empty"),
        ("messages", "assemble"),
        ("messages", "cut_inline"),
        ("responses", "cut"),
        ("responses", "known_keys"),
        ("gemini", "cut"),
        ("gemini", "known_keys"),
        ("gemini", "rewrap"),
    ],
)
def test_a_helper_for_blocks_is_named_only_if_it_lost_the_value(folder, dialect, function):
    finding = located(folder, sys.executable, APP.with_name("blocks_app.py"), dialect, function)

    code = finding["code"] or pytest.fail(f"{finding['not_located']}: {finding['suspects']}")
    assert code["function"] == function


@pytest.mark.parametrize(
    ("way", "suspect"),
    [
        ("columns", "save"),
        ("columns", "load"),
        ("beside-a-display", "beside_a_display"),
        ("empty-part", "to_parts"),
    ],
)
def test_a_loss_that_is_not_certain_has_only_suspects(folder, way, suspect):
    finding = located(folder, sys.executable, APP, way)

    assert finding["code"] is None
    assert suspect in [each["function"] for each in finding["suspects"]]


@pytest.mark.parametrize(
    ("way", "function"), [("resume", "store"), ("dump", "outgoing"), ("lines", "outgoing")]
)
def test_a_loss_is_followed_across_a_restart(folder, way, function):
    command = [sys.executable, str(APP), way]

    finding = located(folder, *command, options=["--resume", shlex.join(command)])

    assert finding["code"]["function"] == function


def test_a_service_is_traced_too(folder):
    service = f"{shlex.join([sys.executable, str(APP)])} serve {{port}}"
    options = ["--service", service, "--wait", "1"]

    finding = located(folder, sys.executable, APP, "call", "{port}", options=options)

    assert finding["code"]["function"] == "rebuild"


@pytest.mark.parametrize("function", ["without_thinking", "without_reasoning", "rebuilt_parts"])
def test_signatures_and_encrypted_items_are_followed_through_the_sdks(folder, function):
    finding = located(folder, sys.executable, APP.with_name("sdk_app.py"), function)

    assert finding["code"]["function"] == function


def test_the_tracers_files_hold_no_conversation_text(folder):
    keep = "import shutil; shutil.copytree(os.environ['PYTHONPATH'].split(os.pathsep)[0], 'kept')"
    folder.write(
        "app.py", APP.read_text().replace("    WAYS[sys.argv[1]]()", f"    resume(); {keep}")
    )

    folder.call("try", "--locate", "--", sys.executable, "app.py")

    written = b"".join(folder.files("*.jsonl").values()).decode()
    assert '"origin"' in written
    for text in ("order 7", "is thought", "One moment", "Consideration"):
        assert text not in written


def test_a_sound_app_passes(folder):
    run = folder.call("try", "--locate", "--json", "--", sys.executable, APP, "sound")

    assert (run.code, run.results[0]["findings"]) == (0, [])


def test_a_failure_ends_with_the_command_that_locates_it(folder):
    run = folder.call("try", "--", "env", "X=1", sys.executable, APP, "rebuilt")

    command = f"hopreplay try --locate -- env X=1 {sys.executable} {APP} rebuilt"
    assert run.out.splitlines()[-1].strip() == command


def test_the_terminal_and_the_page_show_the_place_in_place_of_general_advice(folder):
    run = folder.call("try", "--locate", "--html", "page.html", "--", sys.executable, APP, "cut")

    for report in (run.out, (folder.path / "page.html").read_text("utf-8")):
        assert f"Lost in cut, at {APP}:" in report
        assert "Change the function cut" in report
        assert "Check where the app saves" not in report
    assert "To name the function" not in run.out


def test_a_file_under_the_current_folder_is_shown_by_its_relative_path(folder):
    folder.write("src/app.py", APP.read_text())

    run = folder.call("try", "--locate", "--", sys.executable, "src/app.py", "cut")

    assert "Lost in cut, at src/app.py:" in run.out


def test_an_app_that_no_tracer_reaches_is_told_why(folder):
    finding = located(folder, sys.executable, "-I", APP, "rebuilt")

    assert (finding["code"], finding["suspects"]) == (None, [])
    assert "traces only Python" in finding["not_located"]


def test_the_apps_own_sitecustomize_runs_and_the_command_may_set_its_path(folder):
    folder.write("site/sitecustomize.py", "open('ran', 'w').close()\nMINE = True")
    folder.write("app.py", f"import sitecustomize\nassert sitecustomize.MINE\n{APP.read_text()}")

    finding = located(folder, "env", "PYTHONPATH=site", sys.executable, "app.py", "rebuilt")

    assert finding["code"]["function"] == "rebuild"
    assert (folder.path / "ran").exists()


def bundled(folder):
    run = folder.call("bundle", "-o", "bundle.yaml")
    assert run.code == 0, run.err
    return run.out, (folder.path / "bundle.yaml").read_text("utf-8")


def test_a_library_is_named_with_its_version_also_in_a_bundle(folder):
    folder.write("lib/chatty.py", APP.read_text())
    folder.write("lib/chatty-1.2.dist-info/METADATA", "Name: chatty\nVersion: 1.2\n")
    folder.write("lib/chatty-1.2.dist-info/RECORD", "chatty.py,,\n")

    code = located(folder, sys.executable, "-m", "chatty", "rebuilt", PYTHONPATH="lib")["code"]

    assert (code["package"], code["version"]) == ("chatty", "1.2")
    for text in bundled(folder):
        assert "rebuild of chatty 1.2" in text
        assert "chatty.py" not in text


@pytest.mark.parametrize(("way", "name"), [("global", "remember"), ("columns", "load")])
def test_a_bundle_names_nothing_of_the_users_own_code(folder, way, name):
    located(folder, sys.executable, APP, way)

    assert not any(word in text for text in bundled(folder) for word in (name, "lossy_app"))


def test_saving_does_not_keep_the_tracer(folder):
    located(folder, sys.executable, APP, "rebuilt", options=["--save"])

    saved = (folder.path / "endpoints.yaml").read_text()
    assert "command" in saved
    assert not any(word in saved for word in ("PYTHONPATH", "timeout", "locate:"))


def test_each_contract_gets_its_own_place(folder):
    contracts = ("--contract", "deepseek", "--contract", "vllm")
    run = folder.call("try", "--locate", "--json", *contracts, "--", sys.executable, APP, "rebuilt")

    assert [each["findings"][0]["code"]["function"] for each in run.results] == ["rebuild"] * 2
    assert len({each["entry"] for each in run.results}) == 2
