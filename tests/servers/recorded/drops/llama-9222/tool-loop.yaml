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
    uri: http://127.0.0.1:24948/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"choices":[{"finish_reason":"tool_calls","index":0,"message":{"role":"assistant","content":"I will look that up.\n","reasoning_content":"I need live data, so I will call the tool.\n","tool_calls":[{"type":"function","function":{"name":"get_weather","arguments":"{\"city\": \"Taipei\"}"},"id":"dDQOR2zR8XHZp3cOWfRr8Ry9Doqg8P78"}]}}],"created":1798355641,"model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion","usage":{"completion_tokens":47,"prompt_tokens":25,"total_tokens":72,"prompt_tokens_details":{"cached_tokens":0}},"id":"chatcmpl-lwo4CPzUL3NJNwG0Z0XcZSOBCYDaKyDA","timings":{"cache_n":0,"prompt_n":25,"prompt_ms":3.196,"prompt_per_token_ms":0.12784,"prompt_per_second":7822.277847309137,"predicted_n":47,"predicted_ms":89.692,"predicted_per_token_ms":1.9083404255319147,"predicted_per_second":524.0155197787985}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000221
      ended: 0.136985
      chunks: 841@129
- request:
    method: POST
    uri: http://127.0.0.1:24948/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "reasoning_content": "I need live data, so I will call the tool.\n", "tool_calls": [{"type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}, "id": "dDQOR2zR8XHZp3cOWfRr8Ry9Doqg8P78"}]}, {"role": "tool", "tool_call_id": "dDQOR2zR8XHZp3cOWfRr8Ry9Doqg8P78", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"It is 24 °C and raining.","reasoning_content":"Let me think. The tool gave both the temperature and the sky, which is all that was asked.\n"}}],"created":1798355641,"model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion","usage":{"completion_tokens":36,"prompt_tokens":75,"total_tokens":111,"prompt_tokens_details":{"cached_tokens":27}},"id":"chatcmpl-JUeFyQlOtYJNFZ7ro4DQqitEgz0nAGAd","timings":{"cache_n":27,"prompt_n":48,"prompt_ms":56.096,"prompt_per_token_ms":1.1686666666666665,"prompt_per_second":855.6759840273817,"predicted_n":36,"predicted_ms":61.774,"predicted_per_token_ms":1.7159444444444445,"predicted_per_second":582.7694499303914}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.13796
      ended: 0.294766
      chunks: 755@150
- request:
    method: POST
    uri: http://127.0.0.1:24948/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "reasoning_content": "I need live data, so I will call the tool.\n", "tool_calls": [{"type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}, "id": "dDQOR2zR8XHZp3cOWfRr8Ry9Doqg8P78"}]}, {"role": "tool", "tool_call_id": "dDQOR2zR8XHZp3cOWfRr8Ry9Doqg8P78", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<think>\n\n</think>\n\nI will look that up.\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Taipei\"}}\n</tool_call><|im_end|>\n<|im_start|>tool\n24 °C, rain<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 363@30
- request:
    method: POST
    uri: http://127.0.0.1:24948/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "tool_calls": [{"type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}, "id": "dDQOR2zR8XHZp3cOWfRr8Ry9Doqg8P78"}], "reasoning": "I need live data, so I will call the tool.\n"}, {"role": "tool", "tool_call_id": "dDQOR2zR8XHZp3cOWfRr8Ry9Doqg8P78", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\nI will look that up.\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Taipei\"}}\n</tool_call><|im_end|>\n<|im_start|>tool\n24 °C, rain<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 340@23
- request:
    method: POST
    uri: http://127.0.0.1:24948/apply-template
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
      chunks: 146@24
