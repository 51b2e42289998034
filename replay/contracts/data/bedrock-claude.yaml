# Claude, over Bedrock's Converse. Bedrock passes Claude's refusals on, in the words of Messages.
version: 1
extends: bedrock
source: https://docs.aws.amazon.com/bedrock/latest/userguide/conversation-inference-call.html
models: claude-
emits: [reasoningContent, signature]
trace: summary
params: {additionalModelRequestFields: {thinking: {type: adaptive}}}
switches:
  # Where a forced call is accepted, it comes without thinking.
  - {field: toolConfig.toolChoice.any, value: {}, thinking: false}
  - {field: additionalModelRequestFields.thinking.type, value: disabled, thinking: false}
  - {field: additionalModelRequestFields.reasoning_config.type, value: enabled, thinking: true}
  # Through 4.8, thinking is off unless it is asked for.
  - field: additionalModelRequestFields.thinking.type
    models: 'claude-([a-z]+-)?[34](?!\d)'
    thinking: false
  # Through 4.5, it takes a budget.
  - models: 'claude-(3|4-[a-z]|[a-z]+-4(?![-.][6-9](?!\d)))'
    params:
      additionalModelRequestFields: {thinking: {type: enabled, budget_tokens: 4096}}
      inferenceConfig: {maxTokens: 16000}
  - models: 'claude-(opus-4[-.][5-9]|sonnet-4[-.][6-9]|[a-z]+-[5-9])(?!\d)'
    earlier_turns: used
remove: [state_present]
rules:
  - check: state_forged
    message: >-
      The model returned the following errors: messages.{index}.content.0: Invalid `signature` in
      `thinking` block
    match: Invalid `signature` in `thinking` block
    grade: B
    date: 2026-12
    source: https://github.com/openclaw/openclaw/issues/109881
  - check: unsigned
    message: >-
      The model returned the following errors: messages.{index}.content.0.thinking.signature: Field
      required
    match: thinking.signature
    grade: B
    date: 2026-12
    source: https://github.com/run-llama/llama_index/issues/20851
  # This is Claude's own rule. It covers a lost redactedContent.
  - check: state_incomplete
    message: >-
      The model returned the following errors: messages.{index}.content: `thinking` or
      `redacted_thinking` blocks in the latest assistant message cannot be modified.
    match: blocks in the latest assistant message cannot be modified
    grade: B
    date: 2026-12
    source: https://platform.claude.com/docs/en/build-with-claude/thinking
  # Refused until February 2026 at least. Anthropic's own endpoint now answers 200.
  - check: turn_without_state
    only_with: {additionalModelRequestFields.thinking.type: enabled}
    message: >-
      The model returned the following errors: messages.{index}.content.0.type: Expected `thinking`
      or `redacted_thinking`, but found `tool_use`.
    match: Expected `thinking` or `redacted_thinking`, but found
    grade: C
    date: 2026-12
    source: https://github.com/langchain-ai/langchain-aws/issues/844
  # Claude's own rule, for the same models. pi sends `block_binding` over Converse.
  - check: context_changed
    models: 'claude-(fable-5[-.][1-9]|mythos-5[-.][2-9]|(opus|sonnet|haiku)-5[-.][5-9]|[a-z]+-[6-9])(?!\d)'
    silent_with:
      additionalModelRequestFields.thinking.block_binding.prefix_mismatch_behavior: drop_block
    message: >-
      The model returned the following errors: messages.{index}.content.0: Invalid `signature` in
      `thinking` block. The block is bound to a different conversation.
    match: Invalid `signature` in `thinking` block. The block is bound to a different conversation
    grade: B
    date: 2026-12
    source: https://platform.claude.com/docs/en/build-with-claude/preserved-thinking
