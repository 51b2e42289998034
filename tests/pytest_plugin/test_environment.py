import os
from urllib.request import proxy_bypass_environment

import pytest

from replay.pytest_plugin.fixture import Model
from replay.redaction.credentials import ambient_secrets


def test_a_base_url_under_openais_older_name_leads_to_the_model_too(request, monkeypatch):
    monkeypatch.setenv("OPENAI_API_BASE", "the user's own")
    with Model.serving(request.node) as model:
        assert os.environ["OPENAI_API_BASE"] == model.base_url


@pytest.mark.parametrize("direct", ["*", "inner.invalid"])
def test_only_loopback_goes_past_the_proxy(request, monkeypatch, direct):
    monkeypatch.setenv("no_proxy", direct)
    with Model.serving(request.node):
        assert not proxy_bypass_environment("inner.invalid")
        assert proxy_bypass_environment("127.0.0.1")


def test_nothing_that_the_fixture_sets_is_masked_as_a_key(request):
    before = ambient_secrets()
    with Model.serving(request.node):
        assert ambient_secrets() <= before
