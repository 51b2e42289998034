# Real vLLM server code around a scripted engine. `python install.py VERSION` installs a release.
version: 1
entries:
  bench: &bench
    process:
      command: ["{python}", serve.py, "{version}"]
      version: 0.22.0
    model: Qwen/Qwen3-0.6B
    contract: vllm
    engine: scripted
  old-client:
    <<: *bench
    sends: reasoning_content
