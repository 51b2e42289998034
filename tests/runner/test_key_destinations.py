"""An entry's key goes to that entry's address, and to no other."""

import pytest

from tests.support.live import KEY, chain, direct, model


@pytest.mark.parametrize(
    ("key_env", "code", "sent"),
    [(None, 2, set()), ("null", 0, {None}), ("PASS", 0, {f"Bearer {KEY}"})],
)
def test_set_takes_a_key_to_another_address_only_when_told_to(loop, serve, key_env, code, sent):
    own, other = serve(model()), serve(model())
    loop.entries(api=direct(own.url, key_env="PASS"))
    told = ["--set", f"key_env={key_env}"] if key_env else []
    run = loop.call("run", "--set", f"url={other.url}", *told, PASS=KEY)
    assert (run.code, {each.headers.get("authorization") for each in other.received}) == (
        code,
        sent,
    )


def test_set_keeps_the_key_for_another_path_at_the_same_address(loop, serve):
    own = serve(model())
    loop.entries(api=direct(own.url, key_env="PASS"))
    assert loop.call("run", "--set", f"url={own.url}/v2", PASS=KEY).code == 0
    assert own.posts[-1].headers["authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize("entry", ["api", "app"])
def test_a_redirect_takes_the_key_nowhere(loop, serve, entry):
    other = serve(model())
    own = serve(lambda received: (307, {}, {"location": other.url + received.path}))
    loop.entries(api=direct(own.url, key_env="PASS"), app=chain(loop, upstream="api"))
    loop.call("run", "-e", entry, "--live", PASS=KEY)
    assert own.posts
    assert other.received == []


def test_an_entry_without_key_env_sends_no_vendors_key(loop, serve):
    server = serve(model())
    loop.entries(api=direct(server.url))
    assert loop.call("run", "--live", OPENAI_API_KEY=KEY, DEEPSEEK_API_KEY=KEY).code == 0
    assert KEY not in str(server.received)
