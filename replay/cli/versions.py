"""Server versions, as `probe` and `bisect` take them."""

import click


def listed(ctx: click.Context, param: click.Parameter, words: tuple[str, ...]) -> list[str]:
    """Separated by spaces or by commas."""
    versions = [version for word in words for version in word.replace(",", " ").split()]
    if words and not versions:
        raise click.BadParameter("a version can't be empty")
    if twice := [each for each in versions if versions.count(each) > 1]:
        raise click.BadParameter(f"{twice[0]} is given twice")
    return versions
