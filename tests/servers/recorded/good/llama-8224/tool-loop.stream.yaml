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
      stream: true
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
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"I"}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" need"}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" live"}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" data"}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":","}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" so"}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" I"}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" will"}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" call"}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" the"}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" tool"}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"id":"dL0qUh5Dtm5tLhV0gAApOmACbRCN9zp4","type":"function","function":{"name":"get_weather","arguments":""}}]}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"city"}}]}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\""}}]}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"Taipei"}}]}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\"}"}}]}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":"tool_calls","index":0,"delta":{}}],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[],"created":1798355573,"id":"chatcmpl-FSdX5MFf9RQcdfgFLyYNSjCTzOsgzPJ7","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk","usage":{"completion_tokens":40,"prompt_tokens":25,"total_tokens":65},"timings":{"cache_n":24,"prompt_n":1,"prompt_ms":4.034,"prompt_per_token_ms":4.034,"prompt_per_second":247.8929102627665,"predicted_n":40,"predicted_ms":53.161,"predicted_per_token_ms":1.3290250000000001,"predicted_per_second":752.4312936175015}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000296
      ended: 0.089776
      chunks: 252@20 242@21 246@21 246@29 246@30 242@30 244@30 243@31 246@41 246@41 245@41 246@41 242@41 352@65 276@65 277@65 276@65 275@73 279@73 276@85 719@85 14@85
- request:
    method: POST
    uri: http://127.0.0.1:24118/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": null, "reasoning_content": "I need live data, so I will call the tool.", "tool_calls": [{"id": "dL0qUh5Dtm5tLhV0gAApOmACbRCN9zp4", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "dL0qUh5Dtm5tLhV0gAApOmACbRCN9zp4", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"Right"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" The"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" tool"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" gave"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" both"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" the"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" temperature"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" and"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" the"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" sky"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":","}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" which"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" is"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" all"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" that"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" was"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" asked"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"It"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" is"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" 24"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" °"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"C"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" and"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" raining"}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"."}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":"stop","index":0,"delta":{}}],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[],"created":1798355573,"id":"chatcmpl-z1gmhEVpz2xABPh1zwFBdQRTQKk13kSb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk","usage":{"completion_tokens":34,"prompt_tokens":78,"total_tokens":112},"timings":{"cache_n":58,"prompt_n":20,"prompt_ms":8.92,"prompt_per_token_ms":0.446,"prompt_per_second":2242.152466367713,"predicted_n":34,"predicted_ms":72.04,"predicted_per_token_ms":2.118823529411765,"predicted_per_second":471.96002220988333}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.091453
      ended: 0.184732
      chunks: |-
        252@27 246@27 242@27 245@27 246@36 246@36 246@36 245@48 253@48 245@48 245@48 245@48 242@48 247@49 244@51 245@51 246@55 245@57 247@58 242@59 233@75 234@75 234@75 234@88 232@88 235@88 239@88 232@89 713@90 14@90
- request:
    method: POST
    uri: http://127.0.0.1:24118/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": null, "reasoning_content": "I need live data, so I will call the tool.", "tool_calls": [{"id": "dL0qUh5Dtm5tLhV0gAApOmACbRCN9zp4", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "dL0qUh5Dtm5tLhV0gAApOmACbRCN9zp4", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<think>\nI need live data, so I will call the tool.\n</think>\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\"}}\n</tool_call><|im_end|>\n<|im_start|>tool\n24 °C, rain<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 380@9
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
      chunks: 146@5
