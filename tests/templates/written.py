"""Small chat templates: one that is right, and a variant of it for each habit or fault."""

GOOD = """\
{{ bos_token }}
{% if tools %}
<|im_start|>system
{% for tool in tools %}
{{ tool | tojson }}
{% endfor %}
<|im_end|>
{% endif %}
{% set last = namespace(user=-1) %}
{% for message in messages %}
    {% if message.role == 'user' %}{% set last.user = loop.index0 %}{% endif %}
{% endfor %}
{% for message in messages %}
<|im_start|>{{ message.role }}
    {% if loop.index0 > last.user and message.reasoning_content %}
<think>{{ message.reasoning_content }}</think>
    {% endif %}
{{ message.content or '' }}
    {% for call in message.tool_calls or [] %}
        {% set given = call.function.arguments %}
<tool_call>{"name": "{{ call.function.name }}", "arguments": {{ ARGUMENTS }}}</tool_call>
    {% endfor %}
<|im_end|>
{% endfor %}
{% if add_generation_prompt %}
<|im_start|>assistant
{% endif %}
""".replace("ARGUMENTS", ARGUMENTS := "given if given is string else given | tojson")

WHEN, CONTENT = "loop.index0 > last.user", "message.content or ''"
THINK = "<think>{{ message.reasoning_content }}</think>"
CALLS = "message.tool_calls or []"


def variant(*changes):
    """Return the good template with each text replaced by the one after it."""
    text = GOOD
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def _printing_results(condition):
    return variant(CONTENT, f"({CONTENT}) if message.role != 'tool' or ({condition}) else ''")


_NO_REASONING = (THINK, "", "message.reasoning_content", "false")
_NO_TOOLS = ("if tools", "if false", CALLS, "[]")
_EITHER = "(message.reasoning or message.reasoning_content)"
_REFUSAL = "{% if messages | length > 2 %}{{ raise_exception('Roles must alternate') }}{% endif %}"
_EXTRAS = """\
{{ strftime_now('%Y') }} {{ {'b': 'é<', 'a': 1} | tojson(sort_keys=true, separators=(',', ':')) }}
{{ ['é'] | tojson(indent=2, ensure_ascii=true) }}
{% for n in range(9) %}{% if n == 1 %}{% continue %}{% elif n == 3 %}{% break %}{% endif %}{{ n }}
{% endfor %}
{% generation %}{% set inner = 1 %}
  marked {% endgeneration %}{{ inner is defined }} {{ documents is none }}
"""

VARIANTS = {
    "good": GOOD,
    "uses what transformers adds": _EXTRAS + GOOD,
    "keeps all reasoning": variant(WHEN, "true"),
    "reads reasoning": variant("reasoning_content", "reasoning"),
    "reads thinking": variant("reasoning_content", "thinking"),
    "reads either": variant("message.reasoning_content", _EITHER),
    "needs thinking": variant(WHEN, f"thinking and {WHEN}"),
    "needs enable_thinking": variant(WHEN, f"enable_thinking and {WHEN}"),
    "drops the text": variant(THINK, "<think></think>"),
    "cuts the text": variant("content }}</think>", "content[:200] }}</think>"),
    "has only tags": variant(THINK, "[THINK][/THINK]", "message.reasoning_content", "true"),
    "tests the key and has no tags": variant(THINK, ""),
    "reads another key": variant("reasoning_content", "thought"),
    "keeps only answers' reasoning": variant(WHEN, "not message.tool_calls"),
    "keeps only the last round": variant(WHEN, "loop.revindex <= 2"),
    "keeps only the first turn": variant(WHEN, "last.user == 0"),
    "drops reasoning beside null": variant(WHEN, f"message.content is not none and {WHEN}"),
    "drops calls beside text": variant(CALLS, f"([] if message.content else {CALLS})"),
    "raises on null": variant(CONTENT, "message.content + ''"),
    "raises on null alone": variant(CONTENT, "message.content + '' if 'content' in message"),
    "raises with no content": variant(
        CONTENT, "'' if message.content is none else '' + message.content"
    ),
    "hides a name in a namespace": "{% set kept = namespace(_seen=false) %}" + GOOD,
    "adds a hidden name to a namespace": variant("{% set last.user", "{% set last._user"),
    "prints null": variant(CONTENT, "message.content"),
    "raises on a string": variant(ARGUMENTS, "dict(given.items()) | tojson"),
    "raises on an object": variant(ARGUMENTS, "'' + given"),
    "needs reasoning": variant(
        "message.reasoning_content %}",
        "message.role == 'assistant' %}",
        "content }}</think>",
        "content.strip() }}</think>",
    ),
    "breaks on every call": variant("call.function.name", "call.tool.name"),
    "refuses a second round": _REFUSAL.replace("> 2", "> 3") + GOOD,
    "counts messages at the top": "{{ messages | length }}" + GOOD,
    "does not reason": variant(*_NO_REASONING),
    "has tags in a comment": "{# <think> message.reasoning_content #}" + variant(*_NO_REASONING),
    "has no tools": variant(*_NO_TOOLS),
    "has no tools and drops the text": variant(*_NO_TOOLS, THINK, "<think></think>"),
    "refuses tools": _REFUSAL + variant("if tools", "if false"),
    "lists tools and prints no call": variant(CALLS, "[]"),
    "prints only the first call": variant(CALLS, f"({CALLS})[:1]"),
    "prints no arguments": variant(ARGUMENTS, "'{}'"),
    "prints no result": _printing_results("false"),
    "prints only the first result": _printing_results("loop.previtem.role != 'tool'"),
    "prints only the last result": _printing_results("loop.last or loop.nextitem.role != 'tool'"),
    "prints only the current results": _printing_results(WHEN),
    "escapes results": variant(CONTENT, "{'result': message.content or ''} | tojson | tojson | e"),
    "refuses parallel calls": variant(
        CALLS, f"(raise_exception('One call') if ({CALLS})[1:] else {CALLS})"
    ),
}
