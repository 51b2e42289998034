# Real servers with the tiny model. The tests run these entries in a folder in which `installed` is
# a link to $HOPREPLAY_SERVERS. A swap of `good` for `drops` gives a template that loses reasoning.
version: 1
entries:
  llama-9222: &llama
    process: &llama-server
      command: >-
        installed/llama-{version}/bin/llama-server --model installed/tiny.gguf --alias tiny
        --jinja --chat-template-file templates/good.jinja --offline --threads 1
        --temp 1 --min-p 0.005 --port {port}
      version: "9222"
    model: tiny
    contract: llama.cpp
    provenance: {weights: trained on the scenarios}
  llama-8224:
    <<: *llama
    process: {<<: *llama-server, version: "8224"}
    params: {parallel_tool_calls: true}  # without this, its grammar ends an answer after one call

  ollama-0.24.0: &ollama
    process: &ollama-serve
      command: installed/ollama-{version}/bin/ollama serve
      version: 0.24.0
      health: /api/version
      env:
        HOME: .
        OLLAMA_HOST: 127.0.0.1:{port}
        OLLAMA_MODELS: installed/ollama-{version}/good
        OLLAMA_NO_CLOUD: "1"
    model: tiny
    contract: ollama
    provenance: {weights: trained on the scenarios}
  # This version parses reasoning only when it is asked to think, which its /v1 can't ask.
  ollama-0.11.4-v1: &old-ollama
    <<: *ollama
    process: {<<: *ollama-serve, version: 0.11.4}
  ollama-0.11.4: {<<: *old-ollama, contract: ollama-native, params: {think: true}}

  # The other APIs of the newer builds.
  llama-9222-messages: {<<: *llama, contract: anthropic}
  llama-9222-responses: {<<: *llama, contract: openai-responses}
  ollama-0.24.0-messages: {<<: *ollama, contract: anthropic}
  ollama-0.24.0-responses: {<<: *ollama, contract: openai-responses}
  ollama-0.24.0-native: {<<: *ollama, contract: ollama-native}
