# DeepSeek V4 and V4.1, over Chat Completions.
version: 1
name: deepseek
date: 2026-12
source: https://api-docs.deepseek.com/guides/thinking_mode
hosts: [api.deepseek.com]
models: ^deepseek-[^:]*$
emits: [reasoning_content]
reads: [reasoning_content]
# The docs promise a 400 when an earlier turn's reasoning is missing, and the vendor's code accepts
# it. So that loss is a warning, and no rule predicts a status for it.
earlier_turns: used_with_tools
nothing_owed: call_\d+_ET_
switches:
  - {field: thinking.type, value: enabled, thinking: true}
  - {field: thinking.type, value: disabled, thinking: false}
  - {field: reasoning_effort, value: none, thinking: false}
  - {models: ^deepseek-chat, thinking: false}
stand_in: deepseek-recipe
error_body:
  error: {message: "{message}", type: invalid_request_error, param: null, code: invalid_request_error}
rules:
  - check: state_missing
    when: [thinking]
    message: The `reasoning_content` in the thinking mode must be passed back to the API.
    match: in the thinking mode must be passed back
    beside: [reasoning_content]
    <<: &recipe {grade: A, date: 2026-12, source: deepseek-recipe 0.2.0}
  - check: unknown_result
    message: >-
      An assistant message with 'tool_calls' must be followed by tool messages responding to each
      'tool_call_id', The following tool_call_ids did not have response messages: {id}
    match: did not have response messages
    <<: *recipe
  - check: missing_result
    message: >-
      An assistant message with 'tool_calls' must be followed by tool messages responding to each
      'tool_call_id'. (insufficient tool messages following tool_calls message)
    match: insufficient tool messages
    <<: *recipe
  - check: stray_result
    message: &stray Messages with role 'tool' must be a response to a preceding message with 'tool_calls'
    match: must be a response to a preceding message
    <<: *recipe
  - check: early_result
    message: *stray
    <<: *recipe
  - check: duplicate_id
    message: Duplicate value for 'tool_call_id' of {id} in message[{index}]
    match: Duplicate value for 'tool_call_id'
    <<: *recipe
  - check: empty_calls
    message: >-
      Invalid 'messages[{index}].tool_calls': empty array. Expected an array with minimum length 1,
      but got an empty array instead.
    match: empty array
    beside: [tool_calls, minimum length]
    <<: *recipe
  - check: empty_message
    message: "Invalid assistant message: content or tool_calls must be set"
    <<: *recipe
  - check: no_messages
    message: Empty input messages
    <<: *recipe
  - check: parameter
    field: tool_choice
    values: [required, object]
    when: [thinking, tools]
    message: Thinking mode does not support this tool_choice
    <<: *recipe
  - check: parameter
    field: stream_options
    values: [object]
    when: [unstreamed]
    message: stream_options should be set along with stream = true
    <<: *recipe
  # The vendor's code refuses these two without a status or a body. Ours are a plain 400.
  - check: role
    values: [developer, function]
    message: "invalid request body: unknown variant `{id}`"
    beside: [role]
    <<: *recipe
  - check: wrong_type
    message: "invalid request body: invalid type for messages[{index}].{field}"
    <<: *recipe
