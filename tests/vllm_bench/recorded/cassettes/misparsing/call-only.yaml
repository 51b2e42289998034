version: 1
metadata:
  hopreplay:
    version: 1
    entry: misparsing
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
      - none
      - --tool-call-parser
      - pythonic
      reasoning_parser: none
      tool_parser: pythonic
      chat_template_hash: unknown
      engine: scripted
      thinking:
        chat_template_kwargs:
          enable_thinking: false
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: call-only
      stream: false
      file: |-
        {"params": {"chat_template_kwargs": {"enable_thinking": false}}, "tools": [{"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "steps": [{"user": "What is the weather in Taipei?"}, {"assistant": {"tool_calls": [{"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}]}}, {"tool": {"name": "get_weather", "result": "rain"}}, {"assistant": {"content": "It is raining."}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:23298/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "chat_template_kwargs": {"enable_thinking": false}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-ab0a9506f7f2fc90","object":"chat.completion","created":1798269503,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":"<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Taipei\"}}\n</tool_call>","refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":174,"total_tokens":199,"completion_tokens":25,"completion_tokens_details":null},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000105
      ended: 0.295014
      chunks: 757@295
