version: 1
metadata:
  hopreplay:
    version: 1
    entry: llama-9222-messages
    source: live
    direct: true
    provenance:
      model: tiny
      contract: anthropic
      endpoint: http://localhost
      llama_cpp_version: b1-3c585b3
      launch_arguments:
      - installed/llama-9222/bin/llama-server
      - --model
      - installed/tiny.gguf
      - --alias
      - tiny
      - --jinja
      - --chat-template-file
      - templates/good.jinja
      - --offline
      - --threads
      - '1'
      - --min-p
      - '0.1'
      - --port
      - '{port}'
      reasoning_parser: not in the launch arguments
      chat_template_hash: sha256:88d2bc8565008c59
      model_file: tiny.gguf
      model_digest: sha256:47ca50ef99ad68e3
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
    uri: http://127.0.0.1:18023/v1/messages
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "max_tokens": 16000, "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"name": "get_weather", "description": "Current weather of a city", "input_schema": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "thinking": {"type": "adaptive"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"id":"chatcmpl-9u8DDVnew4ex8tLgtGi972k029LkPK7v","type":"message","role":"assistant","content":[{"type":"thinking","thinking":"I need live data, so I will call the tool.\n","signature":""},{"type":"tool_use","id":"zbq1TbghU8pdPfJVFldKFZspmIcl31wB","name":"get_weather","input":{"city":"Taipei"}}],"model":"tiny","stop_reason":"tool_use","stop_sequence":null,"usage":{"cache_read_input_tokens":0,"input_tokens":25,"output_tokens":40}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.007283
      ended: 0.165242
      chunks: 434@147
- request:
    method: POST
    uri: http://127.0.0.1:18023/v1/messages
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "max_tokens": 16000, "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": [{"type": "thinking", "thinking": "I need live data, so I will call the tool.\n", "signature": ""}, {"type": "tool_use", "id": "zbq1TbghU8pdPfJVFldKFZspmIcl31wB", "name": "get_weather", "input": {"city": "Taipei"}}]}, {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "zbq1TbghU8pdPfJVFldKFZspmIcl31wB", "content": "24 °C, rain"}]}], "tools": [{"name": "get_weather", "description": "Current weather of a city", "input_schema": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "thinking": {"type": "adaptive"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"id":"chatcmpl-4vWmTLe1l7GfILCoF4aTghxfQukrqpaF","type":"message","role":"assistant","content":[{"type":"thinking","thinking":"Right. The tool gave both the temperature and the sky, which is all that was asked.\n","signature":""},{"type":"text","text":"It is 24 °C and raining."}],"model":"tiny","stop_reason":"end_turn","stop_sequence":null,"usage":{"cache_read_input_tokens":40,"input_tokens":40,"output_tokens":34}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.166286
      ended: 0.401357
      chunks: 420@228
