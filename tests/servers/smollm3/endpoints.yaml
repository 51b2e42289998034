# SmolLM3-3B on Ollama, whose build uses AVX2. `installed` is a link to $HOPREPLAY_SERVERS.
version: 1
entries:
  smollm3: &smollm3
    process:
      command: installed/ollama-{version}/bin/ollama serve
      version: 0.24.0
      health: /api/version
      env:
        HOME: .
        OLLAMA_HOST: 127.0.0.1:{port}
        OLLAMA_MODELS: installed/ollama-{version}/smollm3
        OLLAMA_NO_CLOUD: "1"
    model: smollm3
    contract: ollama
    timeout: 900
    params: {max_tokens: 400}
    provenance: {weights: HuggingFaceTB/SmolLM3-3B at 4 bits}
  # The same weights and template, with the parser for gpt-oss.
  wrong-parser: {<<: *smollm3, model: smollm3-harmony}
