# Moonshot's Kimi. Only the words under `match` are confirmed. The rest of a message is ours.
version: 1
name: kimi
date: 2026-12
source: https://platform.moonshot.cn/docs/guide/use-kimi-k2-thinking-model
hosts: [api.moonshot.ai, api.moonshot.cn, api.kimi.com/coding]
models: ^kimi-[^:]*$
emits: [reasoning_content]
reads: [reasoning_content]
thinking: false
switches:
  - {models: 'kimi-k[3-9]', thinking: true, earlier_turns: used}
  - {field: thinking.type, value: disabled, thinking: false}
  - {field: thinking.type, value: enabled, thinking: true}
  - {models: 'kimi-(k2\.[5-9]|.*thinking)', thinking: true}
  - {models: 'kimi-k2\.[7-9]', earlier_turns: used}
  - {field: thinking.keep, value: all, earlier_turns: used}
error_body:
  error: {message: "{message}", type: invalid_request_error}
rules:
  - &missing
    check: call_without_state
    field: reasoning_content
    when: [thinking]
    message: reasoning_content is missing in assistant tool call message at index {index}
    match: reasoning_content is missing in assistant tool call message
    grade: B
    date: 2026-12
    source: https://github.com/iOfficeAI/AionUi/issues/2746, https://github.com/rikkahub/rikkahub/issues/1586
  # Reports disagree on whether an empty string passes.
  - {<<: *missing, values: [""], grade: C}
  - check: parameter
    field: tool_choice
    values: [required]
    models: kimi-k2
    message: tool_choice 'required' is not supported
    grade: C
    date: 2026-12
    source: litellm 1.114.2
