# Groq. With `reasoning_format: raw` the text is part of `content`, and with `hidden` there is none.
version: 1
name: groq
date: 2026-12
source: groq 1.7.0
hosts: [api.groq.com]
emits: [reasoning]
reads: [reasoning]
switches:
  - {field: include_reasoning, value: false, thinking: false}
  - {field: reasoning_effort, value: none, thinking: false}
  - {field: reasoning_format, value: hidden, thinking: false}
  - {field: reasoning_format, value: raw, thinking: false}
error_body:
  error: {message: "{message}", type: invalid_request_error}
rules:
  - check: state_present
    values: [reasoning_content]
    message: "'messages.{index}': property 'reasoning_content' is unsupported"
    match: property 'reasoning_content' is unsupported
    grade: B
    date: 2026-12
    source: https://github.com/janhq/jan/issues/8136
