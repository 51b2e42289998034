# Cohere's `/v2/chat`. A reasoning model issues thinking blocks, and any other a `tool_plan`.
# Recordings show a 200 for a request that has lost either.
version: 1
name: cohere
dialect: cohere
date: 2026-12
source: cohere 7.4.0, and recordings in ruby_llm's tests
hosts: [api.cohere.com, api.cohere.ai]
models: ^command-
emits: [thinking, tool_plan]
reads: [thinking, tool_plan]
switches:
  - {field: thinking.type, value: disabled, thinking: false}
error_body: {message: "{message}"}
