# DeepSeek V4 and V4.1, over Responses. Only the raw text counts, and it may not be empty.
version: 1
name: deepseek-responses
dialect: responses
date: 2026-12
source: deepseek-recipe 0.2.0
hosts: [api.deepseek.com]
models: ^deepseek-[^:]*$
emits: [reasoning_text]
reads: [reasoning_text]
ignores: [summary, encrypted_content, reasoning_id]
earlier_turns: used_with_tools
as_user: [developer]
nothing_owed: call_\d+_ET_
switches:
  - {field: reasoning.effort, value: none, thinking: false}
error_body:
  error: {message: "{message}", type: invalid_request_error, param: null, code: invalid_request_error}
rules:
  - check: state_missing
    values: [""]
    when: [thinking]
    message: The `reasoning_text` in the thinking mode must be passed back to the API.
    match: in the thinking mode must be passed back
    beside: [reasoning_text]
    <<: &recipe {grade: A, date: 2026-12, source: deepseek-recipe 0.2.0}
  - &unanswered
    check: interleaved
    message: No tool output found for tool call {id}.
    match: No tool output found for tool call
    <<: *recipe
  - {<<: *unanswered, check: missing_result}
  - &uncalled
    check: unknown_result
    message: No tool call found for tool output with call_id {id}.
    match: No tool call found for tool output
    <<: *recipe
  - {<<: *uncalled, check: stray_result}
  - {<<: *uncalled, check: early_result}
  - check: duplicate_id
    message: "Duplicate 'call_id': {id}."
    match: Duplicate 'call_id'
    <<: *recipe
  - check: no_messages
    message: Input items array must not be empty
    <<: *recipe
  - check: parameter
    field: tool_choice
    values: [required, object]
    when: [thinking, tools]
    message: Thinking mode does not support this tool_choice
    <<: *recipe
