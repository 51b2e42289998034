"""A thread on Messages: the server holds the history, the system prompt and the tools."""

import pytest

from tests.support.demanded import App

BINDING_MODEL = "claude-opus-5-5"


class OnAThread(App):
    """Each user turn opens a thread with the whole history, and then sends only what is new."""

    def __init__(self, **options):
        super().__init__("messages", system="Be brief.", model=BINDING_MODEL, **options)

    def _send(self):
        history, parameters = self.history, self.parameters
        if self.replies and self.replies[-1].message.calls:
            thread = {"type": "continue", "previous_message_id": self.replies[-1].body["id"]}
            self.history = history[-1:]
            self.parameters = {"model": BINDING_MODEL, "thread": thread, "tools": []}
        else:
            self.parameters = parameters | {"thread": {"type": "create"}}
        message = super()._send()
        self.history, self.parameters = history, parameters
        return message


@pytest.mark.parametrize("stream", [False, True])
def test_every_round_is_played_and_the_history_may_open_another_thread(stream):
    app = OnAThread(stream=stream).ask().ask("And tomorrow?")
    result = app.result()
    assert [len(reply.message.calls) for reply in app.replies] == [2, 1, 1, 0, 2, 0]
    assert (result.verdict, result.findings) == ("pass", ())


def test_a_changed_system_prompt_is_still_found():
    app = OnAThread().ask()
    app.parameters["system"] = "Be long."
    assert [each.field for each in app.ask("And tomorrow?").result().findings] == ["system"]


def test_a_call_that_is_left_without_its_result_is_refused():
    def only_the_first_result(turn, results):
        return [*turn, results[0] | {"content": results[0]["content"][:1]}]

    app = OnAThread(keep=only_the_first_result).ask()
    assert (app.exchanges[-1].status, app.result().verdict) == (400, "fail")
