# Xiaomi's MiMo. It refuses in DeepSeek's words, which it puts under `param`.
version: 1
name: mimo
date: 2026-12
source: https://platform.xiaomimimo.com/docs/en-US/usage-guide/passing-back-reasoning_content
hosts: [api.xiaomimimo.com, token-plan-*.xiaomimimo.com]
emits: [reasoning_content]
reads: [reasoning_content]
earlier_turns: used_with_tools
wordings:
  - match: in the thinking mode must be passed back
    beside: [reasoning_content, Param Incorrect]
    check: state_missing
    source: https://github.com/tailcallhq/forgecode/issues/3347
