version: 1
name: deepseek-responses
dialect: responses
date: 2026-12
source: deepseek-recipe 0.2.0
hosts: [api.deepseek.com]
models: ^deepseek-
emits: [reasoning_text]
reads: [reasoning_text]
ignores: [summary, encrypted_content, reasoning_id]
rules:
  - check: interleaved
    message: No tool output found for tool call {id}.
    match: No tool output found
    grade: B
    date: 2026-12
    source: a recording in pydantic-ai's tests
