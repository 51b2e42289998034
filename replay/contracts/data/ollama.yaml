# Ollama's `/v1`. Its own `/api/chat` is `ollama-native`.
version: 1
name: ollama
date: 2026-12
source: ollama 0.6.5, and recordings in pydantic-ai's tests
hosts: [ollama.com, "*:11434"]
self_hosted: true
emits: [reasoning]
reads: [reasoning]
switches:
  # This route does not read `think`.
  - {field: reasoning.effort, value: none, thinking: false}
  - {field: reasoning_effort, value: none, thinking: false}
