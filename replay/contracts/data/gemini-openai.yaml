# Gemini, over Chat Completions. The signature sits in a call's `extra_content`.
version: 1
extends: gemini
dialect: chat
source: &docs https://docs.cloud.google.com/vertex-ai/generative-ai/docs/thought-signatures
shared_hosts:
  - aiplatform.googleapis.com
  - "*-aiplatform.googleapis.com"
  - aiplatform.*.rep.googleapis.com
  - aiplatform.mtls.googleapis.com
  - "*-aiplatform.mtls.googleapis.com"
models: ^(models/)?gemini-
emits: [extra_content]
reads: [extra_content]
ignores: []
loose_calls: true
switches:
  - {models: 'gemini-(1|2\.0)', thinking: false}
  - {field: reasoning_effort, value: none, thinking: false}
  - {field: reasoning_effort, models: 'gemini-2\.5-flash-lite', thinking: false}
  - {models: 'gemini-(3\.[5-9]|[4-9])', earlier_turns: used}
error_body:
  - error: {code: 400, message: "{message}", status: INVALID_ARGUMENT}
remove: [call_without_state, split_results]
rules:
  - check: call_without_state
    field: extra_content
    values: [""]
    # Gemini 3 and later, whose names may have no number.
    models: 'gemini-(?![12](?!\d)|3-pro-image|exp|live|robotics|nano|(pro|flash)(?!.*-latest))'
    message: Function call in content {index} is missing a thought_signature.
    match: missing a thought_signature
    grade: A
    date: 2026-12
    source: *docs
