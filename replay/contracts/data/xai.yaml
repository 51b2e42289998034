# xAI's Grok, over Responses. A loss gets 200.
version: 1
name: xai
dialect: responses
date: 2026-12
source: https://docs.x.ai/developers/advanced-api-usage/troubleshooting-reasoning
hosts: [api.x.ai, "*.api.x.ai"]
models: ^grok-
emits: [encrypted_content, summary]
reads: [encrypted_content, reasoning_id]
ignores: [summary]
trace: hidden
params: {store: false, include: [reasoning.encrypted_content]}
earlier_turns: used
switches:
  - {models: non-reasoning, thinking: false}
  - {field: reasoning.effort, value: none, thinking: false}
