# Real vLLM releases around a scripted engine. The quick suite replays their cassettes, and
# `make record-vllm` records them again.
version: 1
entries:
  old-name-0.15.1: &old-name
    process:
      command: &serve ["{python}", ../serve.py, "{version}"]
      version: 0.15.1
    sends: reasoning_content
    model: Qwen/Qwen3-0.6B
    contract: vllm
    engine: scripted
  old-name-0.16.0:
    <<: *old-name
    process: {command: *serve, version: 0.16.0}
  old-name-0.22.0:
    <<: *old-name
    process: {command: *serve, version: 0.22.0}

  # No reasoning parser, and the tool parser of another model family.
  misparsing:
    process:
      command: ["{python}", ../serve.py, "{version}",
                --reasoning-parser, none, --tool-call-parser, pythonic]
      version: 0.35.0
    model: Qwen/Qwen3-0.6B
    contract: vllm
    engine: scripted

  # No tool parser, and thinking off unless a request turns it on.
  bare:
    process:
      command: ["{python}", ../serve.py, "{version}",
                --reasoning-parser, qwen3, --tool-call-parser, none, --enable-tokenizer-info-endpoint,
                --default-chat-template-kwargs, '{"enable_thinking": false}']
      version: 0.35.0
    model: Qwen/Qwen3-0.6B
    contract: vllm
    engine: scripted
