version: 1
metadata:
  hopreplay:
    version: 1
    entry: llama-9222-responses
    source: live
    direct: true
    provenance:
      model: tiny
      contract: openai-responses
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
    uri: http://127.0.0.1:29526/v1/responses
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "input": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}, "strict": false}], "store": false, "include": ["reasoning.encrypted_content"], "reasoning": {"effort": "medium"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"completed_at":1798355603,"created_at":1798355603,"id":"resp_rdkfh4cqiWAFIldFiHSJPszkvUiYcLrx","model":"tiny","object":"response","output":[{"id":"rs_mDbNqfRCdrKFNtIFpaPtEpDaEvlHNgkd","summary":[],"type":"reasoning","content":[{"text":"Let me think. I need live data, so I will call the tool.\n","type":"reasoning_text"}],"encrypted_content":"","status":"completed"},{"content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"I will look that up.\n"}],"id":"msg_JmFdUMWP8Ol4hsAAsTl0joZMF3Uy3Co9","role":"assistant","status":"completed","type":"message"},{"type":"function_call","status":"completed","arguments":"{\"city\": \"Taipei\"}","call_id":"fc_RjB2pQHI1zgsuoVJWcx8JdWO7KMsADie","name":"get_weather"}],"status":"completed","usage":{"input_tokens":25,"output_tokens":51,"total_tokens":76,"input_tokens_details":{"cached_tokens":0}}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000782
      ended: 0.076557
      chunks: 851@75
- request:
    method: POST
    uri: http://127.0.0.1:29526/v1/responses
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "input": [{"role": "user", "content": "What is the weather in Taipei?"}, {"id": "rs_mDbNqfRCdrKFNtIFpaPtEpDaEvlHNgkd", "summary": [], "type": "reasoning", "content": [{"text": "Let me think. I need live data, so I will call the tool.\n", "type": "reasoning_text"}], "encrypted_content": "", "status": "completed"}, {"content": [{"type": "output_text", "annotations": [], "logprobs": [], "text": "I will look that up.\n"}], "id": "msg_JmFdUMWP8Ol4hsAAsTl0joZMF3Uy3Co9", "role": "assistant", "status": "completed", "type": "message"}, {"type": "function_call", "status": "completed", "arguments": "{\"city\": \"Taipei\"}", "call_id": "fc_RjB2pQHI1zgsuoVJWcx8JdWO7KMsADie", "name": "get_weather"}, {"type": "function_call_output", "call_id": "fc_RjB2pQHI1zgsuoVJWcx8JdWO7KMsADie", "output": "24 °C, rain"}], "tools": [{"type": "function", "name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}, "strict": false}], "store": false, "include": ["reasoning.encrypted_content"], "reasoning": {"effort": "medium"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"completed_at":1798355603,"created_at":1798355603,"id":"resp_EF6JPt2rgJipkUkAm5GkMsdbg5VCp4Xe","model":"tiny","object":"response","output":[{"id":"rs_tN2NVLPVXa4QSKhWd4VWsVNLCr03OX2G","summary":[],"type":"reasoning","content":[{"text":"Let me think. The tool gave both the temperature and the sky, which is all that was asked.\n","type":"reasoning_text"}],"encrypted_content":"","status":"completed"},{"content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"It is 24 °C and raining."}],"id":"msg_2AoFuzjc5SKb2a0dDW813SheaJmlMn5s","role":"assistant","status":"completed","type":"message"}],"status":"completed","usage":{"input_tokens":92,"output_tokens":36,"total_tokens":128,"input_tokens_details":{"cached_tokens":44}}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.07743
      ended: 0.228692
      chunks: 738@149
