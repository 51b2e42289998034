version: 1
metadata:
  hopreplay:
    version: 1
    entry: ollama-0.24.0-messages
    source: live
    direct: true
    provenance:
      model: tiny
      contract: anthropic
      endpoint: http://localhost
      ollama_version: 0.24.0
      launch_arguments:
      - installed/ollama-0.24.0/bin/ollama
      - serve
      chat_template_hash: sha256:dd128f948dbb9bb6
      capabilities:
      - completion
      - thinking
      - tools
      model_digest: sha256:b3b646efba561e17
      weights: trained on the scenarios
      thinking: not set in the request
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: tool-loop
      stream: false
      file: |-
        {"stream": "both", "tools": [{"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "steps": [{"user": "What is the weather in Taipei?"}, {"assistant": {"reasoning": "I need live data, so I will call the tool.", "tool_calls": [{"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}]}}, {"tool": {"name": "get_weather", "result": "24 °C, rain"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "The tool gave both the temperature and the sky, which is all that was asked.", "content": "It is 24 °C and raining."}}]}
    proof: unavailable
    proofs: []
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18696/v1/messages
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "max_tokens": 16000, "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"name": "get_weather", "description": "Current weather of a city", "input_schema": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "thinking": {"type": "adaptive"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"msg_4d2c7228e6ed9a18de59c033","type":"message","role":"assistant","model":"tiny","content":[{"type":"thinking","thinking":"I need live data, so I will call the tool.\n"},{"type":"tool_use","id":"call_yc3s3p63","name":"get_weather","input":{"city":"Taipei"}}],"stop_reason":"tool_use","usage":{"input_tokens":25,"output_tokens":40}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.006998
      ended: 0.606449
      chunks: 339@595
- request:
    method: POST
    uri: http://127.0.0.1:18696/v1/messages
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "max_tokens": 16000, "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": [{"type": "thinking", "thinking": "I need live data, so I will call the tool.\n"}, {"type": "tool_use", "id": "call_yc3s3p63", "name": "get_weather", "input": {"city": "Taipei"}}]}, {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "call_yc3s3p63", "content": "24 °C, rain"}]}], "tools": [{"name": "get_weather", "description": "Current weather of a city", "input_schema": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "thinking": {"type": "adaptive"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"msg_bf042a51537a1261316403c2","type":"message","role":"assistant","model":"tiny","content":[{"type":"thinking","thinking":"The tool gave both the temperature and the sky, which is all that was asked.\n"},{"type":"text","text":"It is 24 °C and raining."}],"stop_reason":"end_turn","usage":{"input_tokens":79,"output_tokens":32}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.607418
      ended: 0.73985
      chunks: 336@126
