import pytest


def test_the_starter_passes_on_all_three_entries(folder):
    assert folder.call("init", "new/place").code == 0
    run = folder.call("run", "--json", "--strict", "--config", "new/place/endpoints.yaml")
    assert run.code == 0
    sources = {each["entry"]: each["source"] for each in run.results}
    assert sources == {"official": "stand-in", "vllm": "cassette", "chain": "scripted"}
    assert (folder.path / "new/place/.hopreplay/.gitignore").read_text() == "*\n"


@pytest.mark.parametrize("name", ["endpoints.yaml", "examples/chain/app.py", "examples"])
def test_init_writes_nothing_when_a_file_is_in_the_way(folder, name):
    folder.write(name, "mine")
    run = folder.call("init")
    assert run.code == 2
    assert f"{name} is in the way" in run.err
    assert folder.files() == {name: b"mine"}


def test_init_twice_changes_nothing(starter):
    before = starter.files()
    assert starter.call("init").code == 0
    assert starter.files() == before
