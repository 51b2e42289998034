# Claude, over Messages. Only the words under `match` are confirmed. The rest of a message is ours.
version: 1
name: anthropic
dialect: messages
date: 2026-12
source: https://platform.claude.com/docs/en/build-with-claude/thinking
hosts:
  - api.anthropic.com
  - aws-external-anthropic.*.api.aws
  - aiplatform.googleapis.com
  - "*-aiplatform.googleapis.com"
  - aiplatform.*.rep.googleapis.com
  - "*.openai.azure.com/anthropic"
  - "*.services.ai.azure.com/anthropic"
  - "*.cognitiveservices.azure.com/anthropic"
shared_hosts: [bedrock-mantle.*.api.aws, bedrock-runtime*.amazonaws.com]
models: claude-
emits: [thinking, signature]
reads: [thinking, signature, redacted_thinking, compaction]
trace: summary
params: {thinking: {type: adaptive}}
switches:
  # Where a forced call is accepted, it comes without thinking.
  - {field: tool_choice.type, value: any, thinking: false}
  - {field: tool_choice.type, value: tool, thinking: false}
  - {field: thinking.type, value: disabled, thinking: false}
  # Through 4.8, thinking is off unless it is asked for.
  - {field: thinking.type, models: 'claude-([a-z]+-)?[34](?!\d)', thinking: false}
  # Through 4.5, it takes a budget.
  - models: 'claude-(3|4-[a-z]|[a-z]+-4(?![-.][6-9](?!\d)))'
    params: {thinking: {type: enabled, budget_tokens: 4096}}
  - models: 'claude-(opus-4[-.][5-9]|sonnet-4[-.][6-9]|[a-z]+-[5-9])(?!\d)'
    earlier_turns: used
error_body:
  type: error
  error: {type: invalid_request_error, message: "{message}"}
  request_id: req_scripted
rules:
  - check: state_forged
    message: "messages.{index}.content.0: Invalid `signature` in `thinking` block"
    match: Invalid `signature` in `thinking` block
    grade: B
    date: 2026-12
    source: &hermes https://github.com/NousResearch/hermes-agent/issues/24107
  - check: unsigned
    message: "messages.{index}.content.0.thinking.signature: Field required"
    match: thinking.signature
    <<: &sdk {grade: A, date: 2026-12, source: anthropic 2.25.0}
  - check: state_incomplete
    message: >-
      messages.{index}.content: `thinking` or `redacted_thinking` blocks in the latest assistant
      message cannot be modified.
    match: blocks in the latest assistant message cannot be modified
    grade: A
    date: 2026-12
    source: https://platform.claude.com/docs/en/build-with-claude/thinking
  # The SDK says that edited text is refused, and a test on Sonnet 4.5 got 200.
  - check: state_edited
    message: "messages.{index}.content: the text of a `thinking` block was modified"
    grade: C
    date: 2026-12
    source: *hermes
  # Refused in 2025. In 2026 it gets 200, and thinking may be off without a word.
  - check: turn_without_state
    only_with: {thinking.type: enabled}
    message: "messages.{index}.content.0.type: Expected `thinking` or `redacted_thinking`, but found `tool_use`."
    match: Expected `thinking` or `redacted_thinking`, but found
    grade: C
    date: 2026-12
    source: https://github.com/anomalyco/opencode/issues/6176
  # Before Fable and Mythos 5.2, accounts older than 2026-08-31 are exempt.
  - &bound
    check: context_changed
    models: 'claude-(fable-5[-.][1-9]|mythos-5[-.][2-9]|(opus|sonnet|haiku)-5[-.][5-9]|[a-z]+-[6-9])(?!\d)'
    silent_with: {thinking.block_binding.prefix_mismatch_behavior: drop_block}
    message: "messages.{index}.content.0: this `thinking` block is bound to a different conversation."
    match: bound to a different conversation
    grade: A
    date: 2026-12
    source: https://platform.claude.com/docs/en/build-with-claude/preserved-thinking
  # The sources disagree on this model.
  - {<<: *bound, models: 'claude-mythos-5[-.]1(?!\d)', silent_with: {}, grade: C}
  - check: empty_text
    message: "messages: text content blocks must be non-empty"
    match: text content blocks must be non-empty
    grade: B
    date: 2026-12
    source: https://github.com/anthropics/claude-code/issues/62396
  - check: missing_result
    message: >-
      messages.{index}: `tool_use` ids were found without `tool_result` blocks immediately after: {id}.
    match: ids were found without `tool_result` blocks immediately after
    grade: B
    date: 2026-12
    source: https://github.com/anthropics/claude-code/issues/3086
  - check: parameter
    field: thinking.type
    values: [enabled]
    models: 'claude-[a-z]+-(4[-.][7-9]|[5-9])(?!\d)'
    message: '"thinking.type.enabled" is not supported for this model.'
    <<: *sdk
  - &forced
    check: parameter
    field: tool_choice.type
    values: [any, tool]
    only_with: {thinking.type: enabled}
    message: Thinking may not be enabled when tool_choice forces tool use.
    grade: A
    date: 2026-12
    source: https://platform.claude.com/docs/en/build-with-claude/thinking-tool-workflows
  - <<: *forced
    only_with: {}
    models: 'claude-((fable|mythos)-5[-.][1-9]|(opus|sonnet)-5[-.]5)(?!\d)'
    message: tool_choice forces tool use, which this model does not support.
