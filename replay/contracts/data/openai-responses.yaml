# OpenAI, over Responses. Only the words under `match` are confirmed. The rest of a message is ours.
version: 1
name: openai-responses
dialect: responses
date: 2026-12
source: https://developers.openai.com/api/docs/guides/reasoning
hosts: [api.openai.com, "*.api.openai.com"]
shared_hosts:
  - "*.openai.azure.com"
  - "*.services.ai.azure.com"
  - "*.cognitiveservices.azure.com"
  - "*.api.cognitive.microsoft.com"
  - "*.openai.azure.us"
  - "*.openai.azure.cn"
  - "*.cognitiveservices.azure.us"
  - "*.cognitiveservices.azure.cn"
  - "*.services.ai.azure.us"
  - "*.api.cognitive.microsoft.us"
  - aiplatform.googleapis.com
  - "*-aiplatform.googleapis.com"
  - aiplatform.*.rep.googleapis.com
models: ^(o\d|gpt-(\d|daybreak|rosalind|audio)|chatgpt-|codex-mini|computer-use-)
emits: [encrypted_content, summary]
# Servers of open models issue the reasoning as plain text, and read it back.
reads: [encrypted_content, reasoning_id, reasoning_text]
ignores: [summary]
trace: hidden
pairing: id
# The default effort varies by model, and may be none.
params: {store: false, include: [reasoning.encrypted_content], reasoning: {effort: medium}}
switches:
  - {models: '^(chat)?gpt-([34]|audio)', thinking: false, params: {store: false}}
  - {field: reasoning.effort, value: none, thinking: false}
  - {field: reasoning.context, value: all_turns, earlier_turns: used}
  - {field: reasoning.context, value: auto, models: '^gpt-5\.6', earlier_turns: used}
  - {field: reasoning.context, models: '^gpt-5\.6', earlier_turns: used}
error_body:
  error: {message: "{message}", type: invalid_request_error, param: input, code: null}
# An item that is dropped together with the ids of its calls gets 200, so no rule is about that.
rules:
  - check: state_forged
    message: The encrypted content could not be verified.
    match: could not be verified
    beside: [encrypted content]
    error_body:
      error: {message: "{message}", type: invalid_request_error, param: null, code: invalid_encrypted_content}
    grade: B
    date: 2026-12
    source: https://github.com/Wei-Shaw/sub2api/issues/2863, https://github.com/openai/codex/issues/8145
  - check: unstored_reference
    status: 404
    message: Item with id '{id}' not found. Items are not persisted when `store` is set to false.
    match: Items are not persisted
    causes:
      - reasoning items are sent by their ids, without their encrypted_content
      - the request does not ask for reasoning.encrypted_content under `include`
      - a gateway or the account sets `store` to false
    grade: B
    date: 2026-12
    source: https://github.com/openai/openai-agents-python/issues/919
  - check: orphan_call
    when: [thinking]
    message: Item '{id}' of type 'function_call' was provided without its required 'reasoning' item.
    match: was provided without its required 'reasoning' item
    causes:
      - the app keeps the ids of calls and messages, but filters out the reasoning items
      - trimming the history cut between a reasoning item and the item after it
      - a reasoning item with an empty summary was taken for an empty one, and dropped
    grade: B
    date: 2026-12
    source: https://github.com/cline/cline/issues/12242, https://github.com/mastra-ai/mastra/issues/8738
  - check: lone_state
    message: Item '{id}' of type 'reasoning' was provided without its required following item.
    match: was provided without its required following item
    causes:
      - the call or message after the reasoning item is sent without its id
      - a handoff, a filter or trimming removed that item, and kept the reasoning
      - the answer broke off after its reasoning, and was stored all the same
    grade: B
    date: 2026-12
    source: a recording in pydantic-ai's tests
  - check: missing_result
    message: No tool output found for function call {id}.
    match: No tool output found for function call
    <<: &paired
      grade: B
      date: 2026-12
      source: https://github.com/bytedance/trae-agent/issues/245, https://github.com/continuedev/continue/issues/10092
  - &uncalled
    check: stray_result
    message: No tool call found for function call output with call_id {id}.
    match: No tool call found for function call output
    <<: *paired
  - {<<: *uncalled, check: unknown_result}
wordings:
  - match: Previous response with id
    beside: [not found]
    check: unknown_response
    source: https://github.com/Soju06/codex-lb/issues/395
  - match: Item with id
    beside: [not found]
    check: unstored_reference
    meaning: the endpoint has no item with that id
    causes:
      - the item was made with `store` false, or for another account or upstream
      - the app changed the item's id, or made it up
    source: https://github.com/openai/openai-agents-python/issues/919
  - match: Duplicate item found with id
    check: duplicate_item
    source: https://github.com/continuedev/continue/issues/10723
  - match: invalid_encrypted_content
    check: state_forged
    source: https://github.com/Wei-Shaw/sub2api/issues/3138
