version: 1
name: anthropic
dialect: messages
date: 2026-12
source: https://platform.claude.com/docs/en/build-with-claude/thinking
hosts: [api.anthropic.com]
models: claude-
emits: [thinking, signature]
reads: [thinking, signature, redacted_thinking]
trace: summary
params: {thinking: {type: adaptive}}
