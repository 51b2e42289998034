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
      name: loop
      stream: false
      file: |-
        {"tools": [{"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "steps": [{"user": "What is the weather in Taipei?"}, {"assistant": {"reasoning": "I need live data, so I will call the tool.", "tool_calls": [{"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}]}}, {"tool": {"name": "get_weather", "result": "rain"}}, {"assistant": {"content": "It is raining."}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:22988/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}]}
  response:
    status: {code: 400, message: Bad Request}
    headers: {content-type: [application/json]}
    body:
      string: '{"error":{"message":"\"auto\" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set","type":"BadRequestError","param":null,"code":400}}'
    hopreplay:
      hop: outbound
      purpose: turn
      started: 7.3e-05
      ended: 0.005737
      chunks: 161@5
