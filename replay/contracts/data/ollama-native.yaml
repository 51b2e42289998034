# Ollama's own `/api/chat`. No refusal of a lost `thinking` is known.
version: 1
name: ollama-native
dialect: ollama
date: 2026-12
source: https://docs.ollama.com/capabilities/streaming, and ollama 0.6.5
hosts: [ollama.com, "*:11434"]
self_hosted: true
emits: [thinking]
reads: [thinking]
switches:
  - {field: think, value: false, thinking: false}
error_body: {error: "{message}"}
