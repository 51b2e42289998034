# DeepSeek V3.2, which wanted the reasoning of the current turn alone.
version: 1
extends: deepseek
date: 2025-12
source: https://api-docs.deepseek.com/updates
models: ^deepseek-(reasoner|chat)
# V4 took the name over in this month, and its answers give a name of their own.
until: 2026-04
earlier_turns: ignored
stand_in: null
remove: [parameter]
rules:
  - check: state_missing
    when: [thinking]
    message: Missing `reasoning_content` field in the assistant message at message index {index}.
    match: Missing `reasoning_content` field in the assistant message
    grade: B
    date: 2025-12
    source: https://github.com/langchain-ai/langchain/issues/34166, https://github.com/abhigyanpatwari/GitNexus/issues/43
