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
      - templates/drops.jinja
      - --offline
      - --threads
      - '1'
      - --min-p
      - '0.1'
      - --port
      - '{port}'
      reasoning_parser: not in the launch arguments
      chat_template_hash: sha256:e26ef0938e82bc7e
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
    - {place: '1.1', names: [reasoning_content], reached: false, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:25423/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"choices":[{"finish_reason":"tool_calls","index":0,"message":{"role":"assistant","content":"One moment.\n","reasoning_content":"I need live data, so I will call the tool.","tool_calls":[{"type":"function","function":{"name":"get_weather","arguments":"{\"city\":\"Taipei\"}"},"id":"K5QQTWRMcBJomysydmD6AWgNmyDuz2o7"}]}}],"created":1798355636,"model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion","usage":{"completion_tokens":44,"prompt_tokens":25,"total_tokens":69},"id":"chatcmpl-6OBOHlCUeXXoCaaZU1o6uBwaQeBwNHAk","timings":{"cache_n":0,"prompt_n":25,"prompt_ms":7.721,"prompt_per_token_ms":0.30884,"prompt_per_second":3237.9225488926304,"predicted_n":44,"predicted_ms":57.839,"predicted_per_token_ms":1.3145227272727273,"predicted_per_second":760.7323778073619}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000203
      ended: 0.091908
      chunks: 788@77
- request:
    method: POST
    uri: http://127.0.0.1:25423/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "One moment.\n", "reasoning_content": "I need live data, so I will call the tool.", "tool_calls": [{"type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}, "id": "K5QQTWRMcBJomysydmD6AWgNmyDuz2o7"}]}, {"role": "tool", "tool_call_id": "K5QQTWRMcBJomysydmD6AWgNmyDuz2o7", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"It is 24 °C and raining.","reasoning_content":"Okay. The tool gave both the temperature and the sky, which is all that was asked."}}],"created":1798355636,"model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion","usage":{"completion_tokens":34,"prompt_tokens":71,"total_tokens":105},"id":"chatcmpl-YghmtcrjbztcST80xINA2EfCT91KYIf7","timings":{"cache_n":27,"prompt_n":44,"prompt_ms":69.959,"prompt_per_token_ms":1.5899772727272727,"prompt_per_second":628.9398076015951,"predicted_n":34,"predicted_ms":42.182,"predicted_per_token_ms":1.2406470588235294,"predicted_per_second":806.0310084870324}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.092936
      ended: 0.223983
      chunks: 702@128
- request:
    method: POST
    uri: http://127.0.0.1:25423/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "One moment.\n", "reasoning_content": "I need live data, so I will call the tool.", "tool_calls": [{"type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}, "id": "K5QQTWRMcBJomysydmD6AWgNmyDuz2o7"}]}, {"role": "tool", "tool_call_id": "K5QQTWRMcBJomysydmD6AWgNmyDuz2o7", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<think>\n\n</think>\n\nOne moment.\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\"}}\n</tool_call><|im_end|>\n<|im_start|>tool\n24 °C, rain<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 353@9
- request:
    method: POST
    uri: http://127.0.0.1:25423/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "One moment.\n", "tool_calls": [{"type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}, "id": "K5QQTWRMcBJomysydmD6AWgNmyDuz2o7"}], "reasoning": "I need live data, so I will call the tool."}, {"role": "tool", "tool_call_id": "K5QQTWRMcBJomysydmD6AWgNmyDuz2o7", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\nOne moment.\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\"}}\n</tool_call><|im_end|>\n<|im_start|>tool\n24 °C, rain<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 330@15
- request:
    method: POST
    uri: http://127.0.0.1:25423/apply-template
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
      chunks: 146@17
