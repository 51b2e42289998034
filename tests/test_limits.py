"""Past a limit, the real command refuses in words. Each runs with its memory capped."""

import base64
import gzip
import json
import subprocess
import sys
import zlib
from functools import cache

import brotli
import pytest
import yaml
import zstandard

from replay import limits
from replay.config.yamlfile import YamlFile
from replay.errors import InputError, OverLimit
from replay.wire import json_text
from replay.wire.compression import Undecodable, decompressed
from tests.support.core import read_traffic
from tests.support.folder import ROOT, Run, environment
from tests.support.live import chain, direct, posts_only
from tests.support.traffic import REASONING, URL, bodies, cassette, dumps, interaction, stream

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="RLIMIT_AS holds on Linux only")

MB = 1 << 20
(ASK, CALL), (BACK, END) = CLEAN = bodies(REASONING)
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv.pop(1)) << 20,) * 2)
from replay.cli import main
main()
"""


def capped(folder, *arguments, megabytes=1024):
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, str(megabytes), *arguments],
        cwd=folder.path,
        env=environment(MALLOC_ARENA_MAX="1"),  # each thread's arena would count as 64 MB
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return Run(done.returncode, done.stdout, done.stderr)


@cache
def bomb(encoding, megabytes=2048):
    """Blanks, which may precede any JSON. Members, frames and flushed blocks can be repeated."""
    blanks = b" " * MB
    if encoding == "br":
        packer = brotli.Compressor(quality=1, lgwin=24)
        first, again = (packer.process(blanks) + packer.flush() for _ in range(2))
        return first + again * (megabytes - 1) + packer.finish()
    pack = {"gzip": gzip.compress, "zstd": zstandard.compress, "deflate": zlib.compress}[encoding]
    return pack(blanks) * megabytes


def nested(levels, inner="1"):
    return "[" * levels + inner + "]" * levels


def then(sent=BACK, answer=END, times=1):
    """A loop that passes, and more exchanges."""
    if isinstance(answer, bytes):
        answer = {"encoding": "base64", "text": base64.b64encode(answer).decode()}
        more = interaction(sent, "") | {"response": {"status": 200, "content": answer}}
    else:
        more = interaction(sent, answer)
    return dumps({"interactions": cassette(CLEAN)["interactions"] + [more] * times})


def with_result(text):
    return BACK | {"messages": [*BACK["messages"][:2], BACK["messages"][2] | {"content": text}]}


def arguments_in_pieces():
    calls = ({"index": 0, "id": "c", "function": {"arguments": each}} for each in nested(120))
    events = [*({"delta": {"tool_calls": [each]}} for each in calls), {"finish_reason": "stop"}]
    return "".join(f"data: {dumps({'choices': [each]})}\n\n" for each in events)


def ours(**more):
    document = yaml.safe_load((ROOT / "cassettes/vllm/tool-loop.yaml").read_bytes())
    document["metadata"]["hopreplay"] |= more
    return document


def with_pattern(pattern, key="nothing_owed"):
    facts = {"emits": ["reasoning_content"], "reads": ["reasoning_content"]}
    rule = {"check": "state_missing", "message": "no", "grade": "A", "date": "", "source": ""}
    contract = {"name": "theirs", "date": "", "source": ""} | facts
    contract |= {"rules": [rule | {key: pattern}]} if key == "models" else {key: pattern}
    pairs = bodies(None, call="a" * 60 + "!")
    traffic = cassette([(sent | {"model": "a" * 60 + "!"}, answer) for sent, answer in pairs])
    return ours(contract=contract, scenario=None, proof=None, proofs=[]) | traffic


def aliases(first, levels, each):
    rows = [f"k{n + 1}: &a{n + 1} {each.replace('*', f'*a{n}')}" for n in range(levels)]
    return "\n".join([f"k0: &a0 {first}", *rows])


DEEP, BODY, FILE = "100 levels", "limit of 256 MB", "limit of 512 MB"
FILES = {
    "flow.yaml": (lambda: nested(200_000), DEEP),
    "block.yaml": (lambda: "- " * 200_000 + "x", DEEP),
    "deep-by-alias.yaml": (lambda: aliases("x", 30, nested(20, "*")), DEEP),
    "aliases.yaml": (lambda: aliases("x", 30, "[*, *, *]"), "1,000,000 values"),
    "merges.yaml": (lambda: aliases("{a: 1}", 30, "{<<: [*, *, *]}"), "1,000,000 values"),
    "long-alias.yaml": (lambda: aliases("x" * 100_000, 9, "[*, *, *]"), FILE),
    "deep.json": (lambda: nested(200_000), DEEP),
    "deep.toml": (lambda: f"a = {nested(200_000)}", DEEP),
    "request.json": (lambda: then(dumps(BACK)[:-1] + f', "a": {nested(200_000)}}}'), DEEP),
    "response.json": (lambda: then(answer=END | {"a": json.loads(nested(101))}), DEEP),
    "in-a-string.json": (lambda: then(with_result(nested(60, dumps(nested(60))))), DEEP),
    "escaped.json": (lambda: then(dumps(with_result("@")).replace("@", r"\u005b" * 50_000)), DEEP),
    "in-an-event.json": (lambda: then(answer=f"data: {nested(200_000)}\n\n"), DEEP),
    "across-events.json": (lambda: then(answer=arguments_in_pieces()), DEEP),
    "probe.yaml": (lambda: ours(probes=[{"hop": "a", "at": 0, "messages": nested(500)}]), DEEP),
    "left-out.json": (lambda: then(answer=limits.LEFT_OUT), BODY),
    "event.sse.gz": (lambda: gzip.compress(b"data: ") + bomb("gzip", 65), "limit of 64 MB"),
    "file.har.gz": (lambda: bomb("gzip"), FILE),
    "gzip.json": (lambda: then(answer=bomb("gzip")), BODY),
    "deflate.json": (lambda: then(answer=bomb("deflate")), BODY),
    "brotli.json": (lambda: then(answer=bomb("br")), BODY),
    "zstd.json": (lambda: then(answer=bomb("zstd")), BODY),
    "many-bodies.json": (lambda: then(answer=bomb("zstd", 20), times=100), FILE),
    "id-pattern.yaml": (lambda: with_pattern("(a|aa)+$"), "limit of 0.25 s"),
    "model-pattern.yaml": (lambda: with_pattern("(a|aa)+$", "models"), "limit of 0.25 s"),
    "counts.yaml": (lambda: with_pattern("((a{999}){999}){999}"), "limit of 100,000"),
    "verbose.yaml": (lambda: with_pattern("(?x)((a{ 999}){ 999}){ 999}"), "(?x)"),
}


def test_check_refuses_each_file_past_a_limit_and_judges_the_rest(folder):
    for name, (make, _) in FILES.items():
        folder.write(name, make())
    with folder.write("large.har", "").open("wb") as sparse:
        sparse.truncate(4096 * MB)
    folder.write("z.json", then())
    run = capped(folder, "check", ".", "--json")
    results = {each["file"]: each for each in run.results}
    assert (run.code, results.pop("z.json")["verdict"]) == (2, "pass")
    expected = {name: words for name, (_, words) in FILES.items()} | {"large.har": FILE}
    assert {name: each["verdict"] for name, each in results.items()} == dict.fromkeys(
        expected, "error"
    )
    for name, words in expected.items():
        assert results[name]["reason"].startswith(f"{name}:")
        assert words in results[name]["reason"]


@pytest.mark.parametrize(
    "command", ["cost", "show", "serve", "bundle -o out.yaml", "scenario -o out.yaml", "run"]
)
def test_every_command_names_the_file_and_the_limit(starter, command):
    starter.write("a.json", FILES["in-a-string.json"][0]())
    run = starter.call(*command.split(), "a.json")
    assert (run.code, f"a.json: {limits.TOO_DEEP}" in run.out + run.err) == (2, True)


@pytest.mark.slow
def test_a_file_that_memory_cannot_hold_is_named(folder):
    folder.write("a.json.gz", gzip.compress(b"[") + gzip.compress(b"[]," * MB) * 20)
    folder.write("z.json", then())
    first, second = capped(folder, "check", ".", "--json", megabytes=400).results
    assert first["reason"] == "a.json.gz: there is not enough memory to read it"
    assert second["verdict"] == "pass"


@pytest.mark.slow
def test_long_odd_texts_hang_no_regular_expression(folder):
    for at, word in enumerate(["content ", "with id ", ".", "<a", "a"]):
        text = word * (MB // len(word))
        refused = interaction(with_result(text), {"error": {"message": text}}, status=400)
        other = interaction("{}", "{}", url=f"https://models.example/{text}")
        folder.write(
            f"{at}.json", dumps({"interactions": [interaction(ASK, CALL), refused, other]})
        )
    results = capped(folder, "check", ".", "--json").results
    assert [each["verdict"] for each in results] == ["inconclusive"] * 5
    for result in results:
        assert "unexplained" in [each["why"] for each in result["coverage"]["unjudged"]]
    assert capped(folder, "bundle", "2.json", "-o", "out.yaml").code == 0


@pytest.mark.parametrize("encoding", ["gzip", "br", "zstd"])
def test_the_client_stops_reading_a_body_past_the_limit(loop, serve, encoding):
    server = serve(posts_only(lambda _: (200, bomb(encoding), {"content-encoding": encoding})))
    loop.entries(api=direct(server.url))
    (result,) = capped(loop, "run", "--live", "--json").results
    assert (result["verdict"], BODY in result["reason"]) == ("error", True)
    assert server.url in result["reason"]


SEND = """
ask(); ask()
tap = HTTPConnection(os.environ["BASE"].removeprefix("http://"))
tap.request("POST", "/v1/chat/completions", open("body", "rb").read(), {"content-encoding": "%s"})
assert tap.getresponse().status == 413
"""


@pytest.mark.parametrize(
    ("script", "body", "words"),
    [
        (SEND % "zstd", lambda: bomb("zstd"), BODY),
        (SEND % "identity", lambda: dumps(with_result(nested(200))), DEEP),
        (f"ask(); probe('app', '{nested(200)}'); ask()", str, DEEP),
        pytest.param(SEND % "identity", lambda: bytes(257 * MB), BODY, marks=pytest.mark.slow),
    ],
    ids=["compressed", "deep", "probe", "large"],
)
def test_a_chain_that_goes_past_a_limit_does_not_pass(loop, script, body, words):
    loop.write("body", body())
    loop.entries(app=chain(loop, script, probes=["app"] * ("probe" in script)))
    (result,) = capped(loop, "run", "--json").results
    assert (result["verdict"], words in result["reason"]) == ("error", True)


@pytest.mark.slow
def test_a_response_past_the_limit_passes_a_tap_and_its_recording_is_refused(folder, serve):
    server = serve(lambda _: (200, bomb("br"), {"content-encoding": "br"}))
    app = f"""
import os, urllib.request as web
url = os.environ["OPENAI_BASE_URL"] + "/chat/completions"
print(len(web.urlopen(url, {json.dumps(ASK).encode()}).read()))
"""
    run = capped(
        folder, "record", "--to", server.url, "-o", "a.yaml", "--", sys.executable, "-c", app
    )
    assert (run.code, run.out.split()[0], BODY in run.err) == (2, str(len(bomb("br"))), True)
    assert BODY in folder.call("check", "a.yaml", "--json").results[0]["reason"]


def test_nesting_up_to_the_limit_is_judged_shown_and_bundled(folder):
    (ask, call), (back, end) = bodies()
    back["messages"][2]["content"] = '{"a":' * 97 + "1" + "}" * 97
    back["extra"] = json.loads('{"a":' * 99 + "1" + "}" * 99)
    folder.write("a.json", dumps(cassette([(ask, call), (back, "".join(stream(end)))])))
    commands = ["check", "show --text", "cost", "bundle -o b.yaml", "scenario -o s.yaml"]
    assert [folder.call(*each.split(), "a.json").code for each in commands] == [1, 0, 0, 0, 0]


def test_the_limit_on_nesting_is_the_same_in_json_and_yaml(tmp_path):
    assert json_text.loads(nested(100)) == YamlFile(tmp_path, nested(100).encode()).data
    with pytest.raises(OverLimit):
        json_text.loads(nested(101))
    with pytest.raises(InputError, match=DEEP):
        YamlFile(tmp_path, nested(101).encode())


def test_only_what_aliases_add_counts_towards_their_limit(folder, monkeypatch):
    monkeypatch.setattr(limits, "ALIASED_VALUES", 10)
    assert len(read_traffic(folder.write("a.yaml", cassette(CLEAN * 20))).exchanges) == 40


@pytest.mark.parametrize("size", [1, 1000, MB])
@pytest.mark.parametrize(
    ("encoding", "pack"),
    [
        ("GZip", lambda data: gzip.compress(data[:9]) + gzip.compress(data[9:])),
        ("deflate", zlib.compress),
        ("deflate", lambda data: zlib.compress(data, wbits=-15)),
        ("zstd", lambda data: zstandard.compress(data[:9]) + zstandard.compress(data[9:])),
        ("gzip, br", lambda data: brotli.compress(gzip.compress(data))),
        ("br", lambda data: brotli.compress(data, quality=4)),
    ],
)
def test_a_body_within_the_limit_comes_out_whole_however_it_is_cut(encoding, pack, size):
    data = dumps(BACK).encode() * 8000
    packed = pack(data)
    pieces = [packed[at : at + size] for at in range(0, len(packed), size)]
    assert b"".join(decompressed(pieces, encoding)) == data
    with pytest.raises(Undecodable):
        list(decompressed([b"\xff" * 20], encoding))


@pytest.mark.slow
def test_real_use_is_within_the_limits(folder):
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64," + "A" * 27 * MB}}
    pairs = bodies(REASONING)
    pairs[0][0]["messages"][0]["content"] = [image]
    entries = [
        {
            "request": {"method": "POST", "url": URL, "postData": {"text": dumps(sent)}},
            "response": {"status": 200, "content": {"text": dumps(answer)}},
        }
        for sent, answer in pairs * 2
    ]
    assert folder.write("a.har", dumps({"log": {"entries": entries}})).stat().st_size > 100 * MB
    values = "values:\n" + "- [1, 2, 3, 4, 5, 6, 7, 8, 9]\n" * 120_000
    folder.write("b.yaml", yaml.safe_dump(cassette(CLEAN)) + values)
    run = capped(folder, "check", ".", "--json", megabytes=1536)
    assert [each["verdict"] for each in run.results] == ["pass", "pass"]
