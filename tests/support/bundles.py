"""Whatever a test of the analysis plants must be found again in its bundle."""

from replay.bundle.making import make_bundle


def gist(result):
    return sorted((each.kind, each.severity, each.fix, each.direction) for each in result.findings)


def assert_survives_bundling(recording, result):
    if result.findings:
        assert gist(make_bundle(recording).result) == gist(result)
