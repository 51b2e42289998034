version: 1
metadata:
  hopreplay:
    version: 1
    entry: bare
    source: live
    direct: true
    provenance:
      model: Qwen/Qwen3-0.6B
      contract: vllm
      endpoint: http://localhost
      vllm_version: 0.35.0
      launch_arguments:
      - '{python}'
      - ../serve.py
      - 0.35.0
      - --port
      - '{port}'
      - --reasoning-parser
      - qwen3
      - --tool-call-parser
      - none
      - --enable-tokenizer-info-endpoint
      - --default-chat-template-kwargs
      - '{"enable_thinking": false}'
      reasoning_parser: qwen3
      tool_parser: none
      chat_template_hash: sha256:a55ee1b1660128b7
      template_defaults: '{"enable_thinking": false}'
      engine: scripted
      thinking: not set in the request
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: greeting
      stream: false
      file: '{"steps": [{"user": "Good morning."}, {"assistant": {"reasoning": "A greeting needs no tool.", "content": "Hello."}}]}'
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:22988/v1/chat/completions
    headers: {content-type: [application/json]}
    body: '{"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Good morning."}]}'
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-9c32c35ddf15ecdc","object":"chat.completion","created":1798269514,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":"Hello.","refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":16,"total_tokens":19,"completion_tokens":3,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 5.6e-05
      ended: 0.049502
      chunks: 685@49
