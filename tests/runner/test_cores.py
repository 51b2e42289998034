"""A large offline suite is replayed on several cores, with the results of one."""

import pytest

from replay.commands.reading import Reading
from replay.config.project import load_project
from replay.errors import InputError
from replay.report.listing import listing
from replay.runner import cores, suite
from replay.runner.options import Options


@pytest.fixture
def project(starter, monkeypatch):
    """The starter counts as large, and each of its files is a batch."""
    monkeypatch.setattr(cores, "_FILES_PER_CORE", 1)
    monkeypatch.setattr(suite, "_BATCH", 1)
    monkeypatch.setattr(cores.os, "cpu_count", lambda: 2)
    return load_project(starter.path / "endpoints.yaml")


def replayed(project, jobs=None):
    direct = [each for each in project.select([]) if not each.entry.is_chain]
    recorded = [each for each in direct if (project.root / "cassettes" / each.name).is_dir()]
    with cores.Cores(jobs) as shared:
        options = Options(cores=shared)
        return list(suite.run_suite(project, project.scenarios(), recorded[:1], options))


def test_two_cores_give_the_outcomes_of_one_in_the_same_order(project):
    one, two = replayed(project, jobs=1), replayed(project)
    assert sum(each.result.verdict == "pass" for each in one) > 4
    assert not any(each.session for each in two)
    assert [(e.result, e.outline) for e in two] == [(e.result, e.outline) for e in one]
    for alone, shared in zip(one, two, strict=True):
        again = Reading(shared.result, suite.session_of(shared, project))
        assert listing(again, text=True) == listing(Reading(alone.result, alone.session), text=True)
        assert bool(shared.as_stored().cassette) == bool(alone.session)


def test_a_small_suite_starts_no_process():
    with cores.Cores() as shared:
        assert shared.workers_for(499) is None


def test_of_several_bad_cassettes_the_first_is_reported(project):
    for path in project.root.glob("cassettes/*/*.yaml"):
        if "baseline" not in path.name:
            path.write_text("interactions: [")
    with pytest.raises(InputError) as one:
        replayed(project, jobs=1)
    with pytest.raises(InputError) as two:
        replayed(project)
    assert str(two.value) == str(one.value)
