# Cerebras, which has Groq's switches and field.
version: 1
extends: groq
source: cerebras-cloud-sdk 2.0.0
hosts: [api.cerebras.ai]
error_body: {message: "{message}", type: invalid_request_error, param: null, code: wrong_api_format}
rules:
  - check: state_present
    values: [reasoning_content]
    message: "property 'messages.{index}.assistant.reasoning_content' is unsupported"
    match: reasoning_content' is unsupported
    grade: B
    date: 2026-12
    source: https://github.com/Kilo-Org/kilocode/issues/10375, pydantic-ai-slim 2.82.0
