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
      stream: true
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
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"I"}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" need"}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" live"}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" data"}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":","}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" so"}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" I"}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" will"}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" call"}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" the"}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" tool"}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"id":"rOaVhgXwhpsJOtY4WtDZsnuwIgwA4lhO","type":"function","function":{"name":"get_weather","arguments":""}}]}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"city"}}]}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\""}}]}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"Taipei"}}]}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\"}"}}]}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":"tool_calls","index":0,"delta":{}}],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[],"created":1798355636,"id":"chatcmpl-6oA1Jz9zatornjpijmMYshc6V6bx2osb","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk","usage":{"completion_tokens":40,"prompt_tokens":25,"total_tokens":65},"timings":{"cache_n":24,"prompt_n":1,"prompt_ms":0.931,"prompt_per_token_ms":0.931,"prompt_per_second":1074.1138560687432,"predicted_n":40,"predicted_ms":48.768,"predicted_per_token_ms":1.2192,"predicted_per_second":820.2099737532808}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000279
      ended: 0.079953
      chunks: 252@33 242@33 246@42 246@42 246@42 242@42 244@42 243@42 246@42 246@42 245@42 246@42 242@42 352@58 276@65 277@65 276@65 275@73 279@73 276@73 708@75 14@75
- request:
    method: POST
    uri: http://127.0.0.1:25423/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": null, "reasoning_content": "I need live data, so I will call the tool.", "tool_calls": [{"id": "rOaVhgXwhpsJOtY4WtDZsnuwIgwA4lhO", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "rOaVhgXwhpsJOtY4WtDZsnuwIgwA4lhO", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"Let"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" me"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" think"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" The"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" tool"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" gave"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" both"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" the"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" temperature"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" and"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" the"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" sky"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":","}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" which"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" is"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" all"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" that"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" was"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" asked"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"It"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" is"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" 24"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" °"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"C"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" and"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" raining"}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"."}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":"stop","index":0,"delta":{}}],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[],"created":1798355636,"id":"chatcmpl-d10oyh5cLS4L2rW3Q5ePv2rMA1g7GGkX","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk","usage":{"completion_tokens":36,"prompt_tokens":66,"total_tokens":102},"timings":{"cache_n":27,"prompt_n":39,"prompt_ms":15.512,"prompt_per_token_ms":0.39774358974358975,"prompt_per_second":2514.1825683341926,"predicted_n":36,"predicted_ms":53.806,"predicted_per_token_ms":1.4946111111111111,"predicted_per_second":669.0703638999369}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.081566
      ended: 0.17145
      chunks: |-
        252@41 244@41 244@41 247@41 242@41 245@41 246@41 246@41 246@58 245@58 253@58 245@58 245@58 245@58 242@58 247@58 244@60 245@60 246@60 245@65 247@65 242@65 233@77 234@77 234@77 234@77 232@77 235@78 239@80 232@81 731@85 14@85
- request:
    method: POST
    uri: http://127.0.0.1:25423/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": null, "reasoning_content": "I need live data, so I will call the tool.", "tool_calls": [{"id": "rOaVhgXwhpsJOtY4WtDZsnuwIgwA4lhO", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "rOaVhgXwhpsJOtY4WtDZsnuwIgwA4lhO", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<think>\n\n</think>\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\"}}\n</tool_call><|im_end|>\n<|im_start|>tool\n24 °C, rain<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 338@9
- request:
    method: POST
    uri: http://127.0.0.1:25423/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": null, "tool_calls": [{"id": "rOaVhgXwhpsJOtY4WtDZsnuwIgwA4lhO", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}], "reasoning": "I need live data, so I will call the tool."}, {"role": "tool", "tool_call_id": "rOaVhgXwhpsJOtY4WtDZsnuwIgwA4lhO", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\"}}\n</tool_call><|im_end|>\n<|im_start|>tool\n24 °C, rain<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 315@9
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
      chunks: 146@9
