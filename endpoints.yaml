# Where scenarios are sent. Paths are relative to this file, and commands run in its folder.
version: 1
entries:
  # Offline, its cassette or a stand-in answers. Only `run --live` needs the key.
  official:
    url: https://api.deepseek.com
    key_env: DEEPSEEK_API_KEY
    model: deepseek-v4-pro
    contract: deepseek

  # Offline, its cassettes answer. `run --live` starts the container, which takes Docker, but no GPU.
  # In place of `container`, name a running server or a command that starts one:
  #   url: http://127.0.0.1:8000
  #   process: vllm serve Qwen/Qwen3-0.6B --port {port} --reasoning-parser qwen3 ...
  vllm:
    container:
      image: vllm/vllm-openai:v0.35.0 # `run --entry vllm --at VERSION` tries another
      args: [
        Qwen/Qwen3-0.6B, --reasoning-parser, qwen3,
        --enable-auto-tool-choice, --tool-call-parser, hermes,
        --enable-tokenizer-info-endpoint, # so that the chat template's hash is known
      ]
    engine: scripted # vLLM's real routes, template and parsers. Take it out to run the real model
    model: Qwen/Qwen3-0.6B
    contract: vllm

  # An app that really runs, offline too: put your own here. To see a failure, try
  #   CHAIN_FAULT=schema,gateway-placeholder hopreplay run tool-loop --entry chain
  # To run the app and its gateway against the real vLLM above, still with no GPU, try
  #   hopreplay run --entry chain --set upstream=vllm
  chain:
    command: ["{python}", examples/chain/app.py] # {python} is hopreplay's own interpreter
    env:
      APP_BASE_URL: "{taps.outbound}" # {taps.NAME} is that tap's origin
      GATEWAY_PORT: "{ports.gateway}" # {ports.NAME} is a free port
      GATEWAY_UPSTREAM: "{taps.gateway}"
    concurrency: 4 # its runs share no file or port, so several scenarios may run at once
    upstream: official # whose model and contract apply
    hops: # in the order that a value passes through them
      - {name: sdk, probe: true}
      - {name: memory, probe: true}
      - {name: database, probe: true}
      - {name: outbound, tap: {to: "http://127.0.0.1:{ports.gateway}"}} # from the app to its gateway
      - {name: gateway, tap: {}} # from the gateway to the model
