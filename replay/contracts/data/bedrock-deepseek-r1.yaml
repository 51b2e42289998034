# DeepSeek R1, over Bedrock's Converse. It issues reasoning, and refuses to take it back.
version: 1
extends: bedrock
source: &report https://github.com/aws-samples/bedrock-chat/pull/851
models: 'deepseek\.r1'
reads: []
ignores: [reasoningContent]
rules:
  - check: state_present
    values: [reasoningContent]
    message: User messages cannot contain reasoning content. Please remove the reasoning content and try again.
    match: cannot contain reasoning content
    grade: B
    date: 2026-12
    source: *report
