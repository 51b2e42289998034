import pytest

from replay.config.scenarios import load_scenarios
from replay.config.yamlfile import YamlFile
from tests.support.live import KEY, chain, direct

SCENARIO = """\
version: 1
stream: false                 # a remark
tools:
  - name: get_weather
    description: Current weather of a city
    parameters: {type: object, properties: {city: {type: string}}, required: [city]}
steps:
  - user: What is the weather in Taipei?
  - assistant:
      reasoning: I need live data, so I will call the tool.
      tool_calls: [{name: get_weather, arguments: {city: Taipei}}]
  - tool: {name: get_weather, result: 24 °C, rain}
  - next_request: {status: 200, preserves: [reasoning, tool_calls]}
  - assistant: {content: It is 24 °C and raining.}
"""
ENDPOINTS = """\
version: 1
entries:
  api:
    url: http://127.0.0.1:1
    model: m
    contract: deepseek
  app:
    command: [app]
    env: {BASE: "{taps.out}"}
    upstream: api
    hops:
      - {name: out, tap: {}}
"""
S, E = "scenarios/s.yaml", "endpoints.yaml"
BOMB = ", ".join(f"k{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]" for n in range(7))


def test_a_scenario_with_an_unquoted_comma_runs_as_typed(folder):
    (scenario,) = load_scenarios(folder.write(S, SCENARIO))
    assert scenario.steps[1].results[0].result == "24 °C, rain"
    folder.entries(api=direct("http://127.0.0.1:1"), app=chain(folder))
    run = folder.call("run", "--json")
    assert [(each["verdict"], each["exchanges"]) for each in run.results] == [("pass", 2)] * 2


@pytest.mark.parametrize("typed", ["no", "1.10", "12:30", "2026-01-02", "007", "1,000", "a, b, c"])
def test_text_stays_as_it_was_typed(folder, typed):
    (scenario,) = load_scenarios(folder.write(S, SCENARIO.replace("24 °C, rain", typed)))
    assert scenario.steps[1].results[0].result == typed


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_means_the_same(folder, encoding):
    saved = SCENARIO.replace("\n", "\r\n").encode(encoding)
    assert load_scenarios(folder.write(S, saved)) == load_scenarios(folder.write(S, SCENARIO))


def test_an_alias_repeats_a_value(folder):
    text = SCENARIO.replace("steps:", "params: {a: &x [1], b: *x}\nsteps:")
    assert load_scenarios(folder.write(S, text))[0].params == {"a": [1], "b": [1]}


@pytest.mark.parametrize(
    ("name", "old", "new", "line", "words"),
    [
        (S, "reasoning: I", "reasonning: I", 10, "Did you mean 'reasoning'?"),
        (S, "steps:", "step:", 7, "Did you mean 'steps'?"),
        (S, "version: 1", "version: 2", 1, "Upgrade"),
        (S, "stream: false", "stream: maybe", 2, "'both'"),
        (S, "stream: false", "stream: false\nstream: true", 3, "given twice"),
        (S, "  - user", "\t- user", 8, "not tabs"),
        (S, "version: 1", "version:\xa01", 2, "no-break space"),
        (S, "version: 1", "```yaml\nversion: 1", 1, "Markdown fence"),
        (S, "status: 200", "status: fine", 13, "integer"),
        (S, "status: 200", "status: !!int fine", 13, "tag"),
        (S, "stream: false", "params: {a: !!binary /w==}", 2, "tag"),
        (S, "stream: false", "params: !!python/name:os.getcwd", 2, "tag"),
        (S, "stream: false", "params: &p {a: *p}", 2, "alias"),
        (S, "stream: false", f"params: {{k0: &a0 x, {BOMB}}}", 2, "alias"),
        (S, "rain}", "[rain]}", 12, "key"),
        (S, "[{name: get_weather", "[{name: get_wether", 11, "Did you mean 'get_weather'?"),
        (S, "tool: {name: get_weather", "tool: {name: other", 12, "no call to 'other'"),
        (S, SCENARIO, "", 1, "mapping"),
        (E, "model:", "modle:", 5, "Did you mean 'model'?"),
        (E, "deepseek", "deepsek", 6, "Did you mean 'deepseek'?"),
        (E, "http://127.0.0.1:1", "127.0.0.1:1", 4, "URL"),
        (E, "model: m", f"model: m\n    key_env: {KEY}", 6, "never the key itself"),
        (E, "{BASE:", f"{{API_KEY: {KEY}, B: [], BASE:", 9, "string"),
        (E, "upstream: api", "upstream: apis", 10, "Did you mean 'api'?"),
        (E, "taps.out", "taps.outs", 9, "Did you mean 'out'?"),
        (E, "tap: {}", "probe: true", 11, "needs a tap"),
        (E, "tap: {}", "tap: {lisen: 1}", 12, "Did you mean 'listen'?"),
        (E, "[app]", "[]", 8, "at least 1"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_gives_one_message_with_its_line(folder, name, old, new, line, words):
    folder.write(S, SCENARIO)
    folder.write(E, ENDPOINTS)
    folder.edit(name, old, new)
    run = folder.call("run")
    assert (run.code, run.out) == (2, "")
    assert run.err.startswith(f"hopreplay: {name}:{line}: ")
    assert words in run.err
    assert KEY not in run.err


def test_a_mapping_that_overrides_a_merged_key_can_be_used_again(folder):
    text = "a: &a {x: 1, y: 1}\nb: &b {in: {<<: *a, x: 2}}\nc: {<<: *b}\nd: *b\n"
    data = YamlFile.read(folder.write(E, text)).data
    assert data["b"] == data["c"] == data["d"] == {"in": {"x": 2, "y": 1}}


def test_a_file_in_a_legacy_encoding_is_refused(folder):
    folder.write(S, SCENARIO.encode("cp1252"))
    folder.write(E, ENDPOINTS)
    run = folder.hopreplay("run")
    assert run.code == 2
    assert f"{S}:12: " in run.err
    assert "UTF-8" in run.err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["lop"], "'loop'?"), (["-e", "apps"], "'app'?"), (["-c", "gone.yaml"], "hopreplay init")],
)
def test_an_unknown_name_gets_a_suggestion(loop, arguments, words):
    loop.write(E, ENDPOINTS)
    run = loop.call("run", *arguments)
    assert run.code == 2
    assert words in run.err
