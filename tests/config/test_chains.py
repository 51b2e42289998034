import pytest

from replay.config.project import load_project
from replay.errors import InputError

ENTRY = """\
entries:
  app:
    model: m
    contract: deepseek
    callable: agent:run
    listen_on: 127.0.0.1
    concurrency: 2
    services:
      db:
        command: serve
        health: /health
    hops:
      - name: store
        sql:
          url: sqlite:///chat.db
          query: SELECT body::text, ';:x' FROM messages WHERE id = :conversation;
      - name: outbound
        tap: {}
    env:
      BASE: "{taps.outbound}"
"""


def test_casts_and_quoted_text_in_a_query_are_no_mistake(folder):
    assert load_project(folder.write("endpoints.yaml", ENTRY)).targets["app"].entry.is_chain


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("agent:run", "agent.run", 5, "my_app.agent:run"),
        ("127.0.0.1", "http://127.0.0.1:80", 6, "no scheme and no port"),
        ("health: /health", "port: 5432", 7, "fixed port"),
        ("health:", "helth:", 11, "Did you mean 'health'?"),
        ("command: serve", "command: serve 'it", 10, "quotation"),
        ("        sql:", "        log: a.log\n        sql:", 13, "exactly one of"),
        ("query:", "querry:", 16, "Did you mean 'query'?"),
        (":conversation;", ":conversaton", 16, "Did you mean 'conversation'?"),
        (":conversation;", "'{conversation}'", 16, "write :conversation"),
        (":conversation;", "1; COMMIT; DELETE FROM messages", 16, "one statement"),
        ("name: outbound", "name: store", 17, "two hops are named"),
        ("taps.outbound", "taps.outbund", 20, "Did you mean 'outbound'?"),
        ("    listen_on: 127.0.0.1", "    retries: 1", 6, "would do nothing here"),
    ],
)
def test_a_mistake_in_a_chain_is_shown_at_its_line(folder, old, new, line, words):
    with pytest.raises(InputError) as raised:
        load_project(folder.write("endpoints.yaml", ENTRY.replace(old, new)))
    assert f"endpoints.yaml:{line}: " in str(raised.value)
    assert words in str(raised.value)
