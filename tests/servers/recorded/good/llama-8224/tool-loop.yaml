version: 1
metadata:
  hopreplay:
    version: 1
    entry: llama-8224
    source: live
    direct: true
    provenance:
      model: tiny
      contract: llama.cpp
      endpoint: http://localhost
      llama_cpp_version: b188-36b4d5b
      launch_arguments:
      - installed/llama-8224/bin/llama-server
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
    proof: rendered prompt
    proofs:
    - {place: '1.1', names: [reasoning_content], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:24118/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"choices":[{"finish_reason":"tool_calls","index":0,"message":{"role":"assistant","content":"","reasoning_content":"Right. I need live data, so I will call the tool.","tool_calls":[{"type":"function","function":{"name":"get_weather","arguments":"{\"city\":\"Taipei\"}"},"id":"FOYTbxNVOUTtah246ooP00HLdNTBv82y"}]}}],"created":1798355572,"model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion","usage":{"completion_tokens":42,"prompt_tokens":25,"total_tokens":67},"id":"chatcmpl-9SQfGiUwDPyRtIXGAqVvm8PNnlG60qGL","timings":{"cache_n":0,"prompt_n":25,"prompt_ms":2.362,"prompt_per_token_ms":0.09448000000000001,"prompt_per_second":10584.250635055037,"predicted_n":42,"predicted_ms":57.272,"predicted_per_token_ms":1.3636190476190475,"predicted_per_second":733.3426456208969}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000271
      ended: 0.080115
      chunks: 794@75
- request:
    method: POST
    uri: http://127.0.0.1:24118/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "", "reasoning_content": "Right. I need live data, so I will call the tool.", "tool_calls": [{"type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}, "id": "FOYTbxNVOUTtah246ooP00HLdNTBv82y"}]}, {"role": "tool", "tool_call_id": "FOYTbxNVOUTtah246ooP00HLdNTBv82y", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"It is 24 °C and raining.","reasoning_content":"Okay. The tool gave both the temperature and the sky, which is all that was asked."}}],"created":1798355573,"model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion","usage":{"completion_tokens":34,"prompt_tokens":80,"total_tokens":114},"id":"chatcmpl-ma6R17G3lNjXrJkSFM3HSJsWfuYMbDjz","timings":{"cache_n":60,"prompt_n":20,"prompt_ms":17.544,"prompt_per_token_ms":0.8772,"prompt_per_second":1139.9908800729595,"predicted_n":34,"predicted_ms":53.253,"predicted_per_token_ms":1.566264705882353,"predicted_per_second":638.461682909883}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.081086
      ended: 0.189076
      chunks: 689@101
- request:
    method: POST
    uri: http://127.0.0.1:24118/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "", "reasoning_content": "Right. I need live data, so I will call the tool.", "tool_calls": [{"type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}, "id": "FOYTbxNVOUTtah246ooP00HLdNTBv82y"}]}, {"role": "tool", "tool_call_id": "FOYTbxNVOUTtah246ooP00HLdNTBv82y", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<think>\nRight. I need live data, so I will call the tool.\n</think>\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\"}}\n</tool_call><|im_end|>\n<|im_start|>tool\n24 °C, rain<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 387@8
- request:
    method: POST
    uri: http://127.0.0.1:24118/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: '{"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n"}'
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 146@6
