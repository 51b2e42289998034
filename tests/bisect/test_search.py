import pytest

from replay.bisect import first_change


def search(results):
    """One letter a version, and `-` for one that does not start."""
    tried = []

    def run(version):
        tried.append(int(version))
        return None if results[int(version)] == "-" else results[int(version)]

    change = first_change([str(number) for number in range(len(results))], run)
    return change and tuple(map(int, change)), tried


@pytest.mark.parametrize(
    ("results", "change", "tried"),
    [
        ("ab", (0, 1), [0, 1]),
        ("aa", None, [0, 1]),
        ("aba", (0, 1), [0, 2, 1]),
        ("aaabba", (2, 3), [0, 5, 1, 2, 3]),
        ("aaaa", None, [0, 3, 1, 2]),
        ("aaaaaabbb", (5, 6), [0, 8, 4, 6, 5]),
        ("abbcc", (0, 1), [0, 4, 2, 1]),
        ("aa-bb", (1, 3), [0, 4, 2, 3, 1]),
        ("-ab-", (1, 2), [0, 1, 3, 2]),
        ("a-a", None, [0, 2, 1]),
        ("-a-", None, [0, 1, 2]),
        ("--", None, [0, 1]),
    ],
)
def test_the_first_change_is_found_with_no_version_run_twice(results, change, tried):
    assert search(results) == (change, tried)


def test_one_change_among_many_versions_takes_few_runs():
    for at in range(1, 65):
        change, tried = search("a" * at + "b" * (65 - at))
        assert (change, len(tried)) == ((at - 1, at), 8)
