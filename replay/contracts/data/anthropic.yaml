# Claude, over Messages. Only the words under `match` are confirmed. The rest of a message is ours.
version: 1
name: anthropic
dialect: messages
date: 2026-12
source: https://platform.claude.com/docs/en/build-with-claude/thinking
hosts:
  - api.anthropic.com
  - aws-external-anthropic.*.api.aws
  - claude.googleapis.com
  - aiplatform.googleapis.com
  - "*-aiplatform.googleapis.com"
  - aiplatform.*.rep.googleapis.com
  - "*.openai.azure.com/anthropic"
  - "*.services.ai.azure.com/anthropic"
  - "*.cognitiveservices.azure.com/anthropic"
shared_hosts:
  - bedrock-mantle.*.api.aws
  - bedrock-runtime*.amazonaws.com
  - bedrock-runtime*.amazonaws.com.cn
  - bedrock-runtime*.amazonaws.eu
  - bedrock-runtime*.api.aws
  - bedrock-runtime*.api.amazonwebservices.com.cn
  - bedrock-runtime*.api.amazonwebservices.eu
  - "*.bedrock-runtime.*.vpce.amazonaws.com"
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
    beside: [messages, required]
    <<: &sdk {grade: A, date: 2026-12, source: anthropic 2.25.0}
  - check: state_incomplete
    message: >-
      messages.{index}.content: `thinking` or `redacted_thinking` blocks in the latest assistant
      message cannot be modified.
    match: blocks in the latest assistant message cannot be modified
    causes:
      - the app drops, merges or reorders some thinking blocks of a turn, such as empty or redacted ones
      - one turn was split into several messages, or two were joined into one
      - the text of a block was trimmed or re-encoded when it was stored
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
  # The wording is ours.
  - &always_thinks
    check: parameter
    field: thinking.type
    values: [disabled]
    models: 'claude-(fable-5[-.]1|(opus|sonnet)-5[-.]5)(?!\d)'
    message: '"thinking.type.disabled" is not supported for this model.'
    grade: A
    date: 2026-12
    source: the "What's new" pages of these models, at https://platform.claude.com/docs
  # No source says whether later models keep this rule.
  - <<: *always_thinks
    models: 'claude-(fable-5[-.][2-9]|(opus|sonnet)-5[-.][6-9])(?!\d)'
    grade: C
  - &forced
    check: parameter
    field: tool_choice.type
    values: [any, tool]
    only_with: {thinking.type: enabled}
    message: Thinking may not be enabled when tool_choice forces tool use.
    grade: A
    date: 2026-12
    source: https://platform.claude.com/docs/en/build-with-claude/thinking-tool-workflows
  - &never_forced
    <<: *forced
    only_with: {}
    models: 'claude-((fable|mythos)-5[-.][1-9]|(opus|sonnet)-5[-.]5)(?!\d)'
    message: tool_choice forces tool use, which this model does not support.
  - {<<: *never_forced, models: 'claude-(opus|sonnet)-5[-.][6-9](?!\d)', grade: C}
wordings:
  - match: Invalid `signature` in `thinking` block. The block is bound to a different conversation
    check: context_changed
    source: https://github.com/anomalyco/opencode/issues/48637
  - match: "tool_use.id: String should match pattern"
    check: foreign_id
    source: https://github.com/maximhq/bifrost/issues/5097
  - match: Invalid `signature` in `thinking` block
    check: state_forged
    field: signature
    source: *hermes
  - match: the blocks must match the parameters during the original request
    check: state_incomplete
    source: https://github.com/anthropics/claude-code/issues/2171
  - match: a final `assistant` message must start with a thinking block
    check: turn_without_state
    source: https://github.com/lbjlaq/Antigravity-Manager/issues/139
  - match: Invalid `data` in `redacted_thinking` block
    check: state_forged
    field: redacted_thinking
    source: error lists in several public gateways and clients
  - match: If an assistant message contains any thinking blocks, the first block must be
    check: state_incomplete
    kind: order
    meaning: another block stands before the thinking block
    causes:
      - the app builds the turn again from its fields, with the text first
      - two assistant messages were joined into one
    source: https://github.com/anthropics/claude-code/issues/20705
  - match: The final block in an assistant message cannot be `thinking`
    check: thinking_alone
    meaning: an assistant message ends with a thinking block
    source: https://github.com/tailcallhq/forgecode/issues/2107
  - match: message in the final position cannot contain `thinking`
    check: state_present
    meaning: a tool turn has thinking blocks, but thinking is off
    causes:
      - the app leaves the `thinking` parameter out of the request that returns the results
      - thinking was turned off in the middle of a tool turn
    source: https://github.com/tailcallhq/forgecode/issues/1853
  - match: unexpected `tool_use_id` found in `tool_result` blocks
    check: stray_result
    source: https://github.com/anthropics/claude-code/issues/13460
  - match: "`tool_use` ids must be unique"
    check: duplicate_id
    causes:
      - a turn or a call was added to the history twice, by a retry or by the stream merger
      - the calls came from another provider, which numbers them anew in each turn
      - the app or a gateway makes up its own call ids
    source: https://github.com/anthropics/claude-code/issues/21317
  - match: each thinking block must contain
    check: state_edited
    kind: emptied
    field: thinking
    meaning: a thinking block has no text
    causes:
      - the app or a gateway makes up an empty block for a turn that had none
      - the turn came from another model, whose reasoning was empty
      - the text was removed when the turn was stored
    source: error lists in several public gateways and clients
