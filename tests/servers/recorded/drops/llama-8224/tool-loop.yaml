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
      - --temp
      - '1'
      - --min-p
      - '0.005'
      - --port
      - '{port}'
      reasoning_parser: not in the launch arguments
      chat_template_hash: sha256:e26ef0938e82bc7e
      model_file: tiny.gguf
      model_digest: sha256:c8352a71c96a8f51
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
    - {place: '1.1', names: [tool_calls], reached: true, better_name: null}
    - {place: '1.1', names: [tool_results], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:17857/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "parallel_tool_calls": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"choices":[{"finish_reason":"tool_calls","index":0,"message":{"role":"assistant","content":"I will look that up.\n","reasoning_content":"Let me think. I need live data, so I will call the tool.","tool_calls":[{"type":"function","function":{"name":"get_weather","arguments":"{\"city\":\"Taipei\"}"},"id":"SIWw9xfUFLewe2tvusfpmsInRZyfcBTP"}]}}],"created":1798713664,"model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion","usage":{"completion_tokens":51,"prompt_tokens":25,"total_tokens":76},"id":"chatcmpl-ulnVvEsFr5sO2IBb9ZbUFQybVxV43tLb","timings":{"cache_n":0,"prompt_n":25,"prompt_ms":1.837,"prompt_per_token_ms":0.07348,"prompt_per_second":13609.145345672292,"predicted_n":51,"predicted_ms":54.607,"predicted_per_token_ms":1.0707254901960783,"predicted_per_second":933.9461973739631}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000101
      ended: 0.099286
      chunks: 8160@64
      raw_output: |-
        <think>
        Let me think. I need live data, so I will call the tool.
        </think>

        I will look that up.
        <tool_call>
        {"name": "get_weather", "arguments": {"city": "Taipei"}}
        </tool_call><|im_end|>
- request:
    method: POST
    uri: http://127.0.0.1:17857/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "reasoning_content": "Let me think. I need live data, so I will call the tool.", "tool_calls": [{"type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}, "id": "SIWw9xfUFLewe2tvusfpmsInRZyfcBTP"}]}, {"role": "tool", "tool_call_id": "SIWw9xfUFLewe2tvusfpmsInRZyfcBTP", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "parallel_tool_calls": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"It is 24 °C and raining.","reasoning_content":"Let me think. The tool gave both the temperature and the sky, which is all that was asked."}}],"created":1798713664,"model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion","usage":{"completion_tokens":45,"prompt_tokens":74,"total_tokens":119},"id":"chatcmpl-TLRSVqRTX0o8cZMdhEiEKactXhAKouZ8","timings":{"cache_n":27,"prompt_n":47,"prompt_ms":66.094,"prompt_per_token_ms":1.406255319148936,"prompt_per_second":711.1084213393046,"predicted_n":45,"predicted_ms":64.228,"predicted_per_token_ms":1.4272888888888888,"predicted_per_second":700.6290091548858}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.099472
      ended: 0.252481
      chunks: 6947@135
      raw_output: |-
        <think>
        Let me think. The tool gave both the temperature and the sky, which is all that was asked.
        </think>

        It is 24 °C and raining.<|im_end|>
- request:
    method: POST
    uri: http://127.0.0.1:17857/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "reasoning_content": "Let me think. I need live data, so I will call the tool.", "tool_calls": [{"type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}, "id": "SIWw9xfUFLewe2tvusfpmsInRZyfcBTP"}]}, {"role": "tool", "tool_call_id": "SIWw9xfUFLewe2tvusfpmsInRZyfcBTP", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "parallel_tool_calls": true, "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<think>\n\n</think>\n\nI will look that up.\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\"}}\n</tool_call><|im_end|>\n<|im_start|>tool\n24 °C, rain<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 362@11
- request:
    method: POST
    uri: http://127.0.0.1:17857/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "tool_calls": [{"type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}, "id": "SIWw9xfUFLewe2tvusfpmsInRZyfcBTP"}], "reasoning": "Let me think. I need live data, so I will call the tool."}, {"role": "tool", "tool_call_id": "SIWw9xfUFLewe2tvusfpmsInRZyfcBTP", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "parallel_tool_calls": true, "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\nI will look that up.\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\"}}\n</tool_call><|im_end|>\n<|im_start|>tool\n24 °C, rain<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 339@3
- request:
    method: POST
    uri: http://127.0.0.1:17857/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "reasoning_content": "Let me think. I need live data, so I will call the tool.", "tool_calls": [{"type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\", \"remark\": \" hopreplay0mark\"}"}, "id": "SIWw9xfUFLewe2tvusfpmsInRZyfcBTP"}]}, {"role": "tool", "tool_call_id": "SIWw9xfUFLewe2tvusfpmsInRZyfcBTP", "content": "24 \u00b0C, rain hopreplay1mark"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "parallel_tool_calls": true, "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<think>\n\n</think>\n\nI will look that up.\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Taipei\", \"remark\": \" hopreplay0mark\"}}\n</tool_call><|im_end|>\n<|im_start|>tool\n24 °C, rain hopreplay1mark<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 411@14
- request:
    method: POST
    uri: http://127.0.0.1:17857/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "parallel_tool_calls": true, "max_tokens": 1}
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
      chunks: 146@1
