# DeepSeek V4 and V4.1, over Messages. A signature is issued, and not checked.
version: 1
name: deepseek-messages
dialect: messages
date: 2026-12
source: deepseek-recipe 0.2.0
hosts: [api.deepseek.com]
models: ^deepseek-[^:]*$
emits: [thinking, signature]
reads: [thinking]
ignores: [signature]
earlier_turns: used_with_tools
as_user: [system, text, image]
nothing_owed: call_\d+_ET_
switches:
  - {field: thinking.type, value: disabled, thinking: false}
  - {field: output_config.effort, value: none, thinking: false}
error_body:
  error: {message: "{message}", type: invalid_request_error, param: null, code: invalid_request_error}
rules:
  - check: state_missing
    when: [thinking]
    message: The `content[].thinking` in the thinking mode must be passed back to the API.
    match: in the thinking mode must be passed back
    beside: ["content[].thinking"]
    <<: &recipe {grade: A, date: 2026-12, source: deepseek-recipe 0.2.0}
  - &uncalled
    check: unknown_result
    message: "unexpected `messages.{index}.content.0: tool_use_id` found in `tool_result` blocks: {id}."
    match: found in `tool_result` blocks
    <<: *recipe
  - {<<: *uncalled, check: stray_result}
  - {<<: *uncalled, check: early_result}
  - check: missing_result
    message: "messages.{index}: `tool_use` ids were found without `tool_result` blocks immediately after: {id}."
    match: ids were found without `tool_result` blocks immediately after
    <<: *recipe
  - check: duplicate_id
    message: "messages.{index}.content: `tool_use` ids must be unique"
    match: ids must be unique
    beside: [tool_use]
    <<: *recipe
  - check: no_messages
    message: "messages: at least one message is required"
    <<: *recipe
  - check: parameter
    field: tool_choice.type
    values: [tool]
    when: [thinking, tools]
    message: Thinking mode does not support this tool_choice
    <<: *recipe
