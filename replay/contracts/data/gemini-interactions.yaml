# Gemini's Interactions API. No recording of a refusal is known, so it has no rules.
version: 1
name: gemini-interactions
dialect: interactions
date: 2026-12
source: google-genai 3.12.0, and a recording in openinference's tests
hosts: [generativelanguage.googleapis.com]
models: gemini-
emits: [signature, summary]
reads: [signature]
ignores: [summary]
trace: hidden
switches:
  - {models: 'gemini-(3\.[5-9]|[4-9])', earlier_turns: used}
error_body:
  error: {code: invalid_request, message: "{message}"}
