"""What the pytest plugin loads on demand. The plugin itself is `_hopreplay.pytest_plugin`.

pluggy 1.0 knows only `hookwrapper=True`, so no hook here is a `wrapper=True`.
"""

import pytest

from _hopreplay import pytest_plugin


def pytest_addoption(pluginmanager: pytest.PytestPluginManager) -> None:
    """`-p replay.pytest_plugin` loads the plugin, once, with or without its entry point."""
    if not pluginmanager.is_registered(pytest_plugin):
        name = "hopreplay"  # pytest skips an entry point whose name is registered already
        taken = pluginmanager.has_plugin(name) or pluginmanager.is_blocked(name)
        pluginmanager.register(pytest_plugin, None if taken else name)
