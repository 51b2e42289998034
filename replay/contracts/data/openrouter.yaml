# OpenRouter. The upstream decides what is refused and what the trace is, so there are no rules.
version: 1
name: openrouter
date: 2026-12
source: https://openrouter.ai/docs/use-cases/reasoning-tokens
hosts: [openrouter.ai, "*.openrouter.ai"]
emits: [reasoning_details, reasoning]
# The two plain fields can stand for unsigned text.
reads: [reasoning_details, reasoning, reasoning_content]
trace: null
params: {reasoning: {enabled: true}}
switches:
  - {field: reasoning.enabled, value: false, thinking: false}
  - {field: reasoning.effort, value: none, thinking: false}
  # The model still thinks, but nothing is issued.
  - {field: reasoning.exclude, value: true, thinking: false}
error_body:
  error: {code: 400, message: "{message}"}
wordings:
  - match: require OpenRouter reasoning details to be preserved
    check: state_missing
    source: https://github.com/janhq/jan/issues/7009
