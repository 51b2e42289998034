# Real vLLM server code around a scripted engine. `python install.py VERSION` installs a release.
version: 1
entries:
  bench: &bench
    process:
      command: ["{python}", serve.py, "{version}", --port, "{port}"]
      version: 0.22.0
    model: Qwen/Qwen3-0.6B
    contract: vllm
    provenance: {engine: scripted}
  old-client:
    <<: *bench
    sends: reasoning_content
