"""A hardened suite plays what it played before, unless state was lost."""

import gzip
import json
from urllib.parse import quote_plus, urlencode

import pytest
import requests
import vcr
from vcr.errors import CannotOverwriteExistingCassetteException

import replay

ACCESS, REFRESH, SECRET = "ya29.a0Af-1234567890abc", "1//0gRefresh+98765/4321=", "s3cret value!42"
CODE, ASSERTION = "4/0AX4XfWh-code-777", "signed.assertion.0099"


@pytest.fixture
def cassette(tmp_path):
    def use(hardened, **options):
        recorder = replay.harden(vcr.VCR()) if hardened else vcr.VCR()
        return recorder.use_cassette(tmp_path / "cassette.yaml", **options)

    return use


CURSORS = ("pageToken", "next_token", "$skiptoken", "resumeToken", "scroll-token", "afterToken")


@pytest.mark.parametrize(
    ("recorded_hardened", "name", "value"),
    [
        *((True, name, "CiAKGjBpNDd2Nmp2Zml2") for name in CURSORS),
        *((True, name, "FR") for name in ("code", "key")),
        *((False, name, "CiAKGjBpNDd2Nmp2Zml2") for name in ("pageToken", "token", "key", "code")),
    ],
)
def test_each_page_plays_its_own_answer(serve, cassette, recorded_hardened, name, value):
    url = serve(lambda received: (200, {"asked": received.path})).url
    urls = [f"{url}/files?q=&{name}={value}{page}" for page in (1, 2)]
    with cassette(recorded_hardened):
        pages = [requests.get(each).json() for each in urls]
    with cassette(True):
        assert [requests.get(each).json() for each in urls[::-1]] == pages[::-1]


def test_a_key_in_the_url_is_left_out_and_any_key_plays(serve, cassette, tmp_path):
    url = serve(lambda _: (200, {"n": 1})).url
    with cassette(True):
        requests.get(f"{url}/?key={ACCESS}&code=FR")
    assert ACCESS not in (tmp_path / "cassette.yaml").read_text()
    with cassette(True):
        assert requests.get(f"{url}/?key=dummy&code=FR").json() == {"n": 1}


def test_an_older_cassette_plays_its_cookies_and_tokens_as_they_are(serve, cassette):
    url = serve(lambda _: (200, {"access_token": ACCESS}, {"set-cookie": "id=biscuit"})).url
    for hardened in (False, True):
        with cassette(hardened):
            answer = requests.post(url, json={"sent_at": hardened})
        assert (answer.json(), answer.cookies["id"]) == ({"access_token": ACCESS}, "biscuit")


def history(**state):
    turns = [{"role": "user", "content": "?"}, {"role": "assistant", "content": "!", **state}]
    return json.dumps({"model": "m", "messages": turns}).encode()


@pytest.mark.parametrize(
    ("path", "pack", "headers"),
    [
        ("/v1/chat/completions", lambda body: body[:-1], {}),
        ("/v1/chat/completions", gzip.compress, {"content-encoding": "gzip"}),
        ("/gateway/ask", bytes, {}),
    ],
    ids=["cut short", "compressed", "at an unknown route"],
)
def test_a_loss_is_refused_in_a_request_that_is_hard_to_read(serve, cassette, path, pack, headers):
    url = serve(lambda _: (200, {})).url + path
    for hardened in (False, True):
        with cassette(hardened):
            assert requests.post(url, pack(history(reasoning_content="So")), headers=headers).ok
    with cassette(True), pytest.raises(CannotOverwriteExistingCassetteException):
        requests.post(url, pack(history()), headers=headers)


@pytest.mark.parametrize("write", [json.dumps, urlencode])
def test_oauth_tokens_are_masked_in_both_bodies_and_still_play(serve, cassette, tmp_path, write):
    issued = {"access_token": ACCESS, "refresh_token": REFRESH, "scope": "read-everything"}
    url = serve(lambda _: (200, write(issued))).url
    grant = {"grant_type": "authorization_code", "client_secret": SECRET}
    for code in (CODE, f"{CODE}-another"):
        with cassette(True, match_on=["uri", "body"]):
            answer = requests.post(url, write(grant | {"code": code, "assertion": ASSERTION}))
        assert "read-everything" in answer.text
    written = "".join((tmp_path / "cassette.yaml").read_text().split())
    for each in (ACCESS, REFRESH, *SECRET.split(), CODE, ASSERTION):
        assert each not in written
        assert quote_plus(each) not in written
