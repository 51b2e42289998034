version: 1
metadata:
  hopreplay:
    version: 1
    entry: llama-9222
    source: live
    direct: true
    provenance:
      model: tiny
      contract: llama.cpp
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
    proof: rendered prompt
    proofs:
    - {place: '1.1', names: [reasoning_content], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:25032/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"choices":[{"finish_reason":"tool_calls","index":0,"message":{"role":"assistant","content":"","reasoning_content":"Let me think. I need live data, so I will call the tool.\n","tool_calls":[{"type":"function","function":{"name":"get_weather","arguments":"{\"city\": \"Taipei\"}"},"id":"sdciX9jUJbyDv9ZEiYbBxef5PRWBwIWH"}]}}],"created":1798355578,"model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion","usage":{"completion_tokens":44,"prompt_tokens":25,"total_tokens":69,"prompt_tokens_details":{"cached_tokens":0}},"id":"chatcmpl-AgY0WI5UZTb0wsmmBrDp771M3zvpx2p3","timings":{"cache_n":0,"prompt_n":25,"prompt_ms":13.551,"prompt_per_token_ms":0.54204,"prompt_per_second":1844.8822965094828,"predicted_n":44,"predicted_ms":66.913,"predicted_per_token_ms":1.5207499999999998,"predicted_per_second":657.5702778234424}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000253
      ended: 0.128711
      chunks: 835@113
- request:
    method: POST
    uri: http://127.0.0.1:25032/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "", "reasoning_content": "Let me think. I need live data, so I will call the tool.\n", "tool_calls": [{"type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}, "id": "sdciX9jUJbyDv9ZEiYbBxef5PRWBwIWH"}]}, {"role": "tool", "tool_call_id": "sdciX9jUJbyDv9ZEiYbBxef5PRWBwIWH", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"It is 24 °C and raining.","reasoning_content":"The tool gave both the temperature and the sky, which is all that was asked.\n"}}],"created":1798355578,"model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion","usage":{"completion_tokens":32,"prompt_tokens":84,"total_tokens":116,"prompt_tokens_details":{"cached_tokens":44}},"id":"chatcmpl-DWFHtZM2UqerQzifjcbxluwtGSpYQU1T","timings":{"cache_n":44,"prompt_n":40,"prompt_ms":58.981,"prompt_per_token_ms":1.474525,"prompt_per_second":678.1845000932503,"predicted_n":32,"predicted_ms":62.883,"predicted_per_token_ms":1.96509375,"predicted_per_second":508.8815737162667}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.129616
      ended: 0.30073
      chunks: 723@164
- request:
    method: POST
    uri: http://127.0.0.1:25032/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "", "reasoning_content": "Let me think. I need live data, so I will call the tool.\n", "tool_calls": [{"type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}, "id": "sdciX9jUJbyDv9ZEiYbBxef5PRWBwIWH"}]}, {"role": "tool", "tool_call_id": "sdciX9jUJbyDv9ZEiYbBxef5PRWBwIWH", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<think>\nLet me think. I need live data, so I will call the tool.\n\n</think>\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Taipei\"}}\n</tool_call><|im_end|>\n<|im_start|>tool\n24 °C, rain<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 397@31
- request:
    method: POST
    uri: http://127.0.0.1:25032/apply-template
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
      chunks: 146@23
