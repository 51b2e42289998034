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
      - --temp
      - '1'
      - --min-p
      - '0.005'
      - --port
      - '{port}'
      reasoning_parser: not in the launch arguments
      chat_template_hash: sha256:88d2bc8565008c59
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
    - {place: '1.1', names: [reasoning_content], reached: true, better_name: null}
    - {place: '1.1', names: [tool_calls], reached: true, better_name: null}
    - {place: '1.1', names: [tool_results], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18461/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "parallel_tool_calls": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"choices":[{"finish_reason":"tool_calls","index":0,"message":{"role":"assistant","content":"One moment.\n","reasoning_content":"Right. I need live data, so I will call the tool.","tool_calls":[{"type":"function","function":{"name":"get_weather","arguments":"{\"city\":\"Taipei\"}"},"id":"D10MoMQTjMBgwdv4iRnt44ByRgCA5VR7"}]}}],"created":1798713661,"model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion","usage":{"completion_tokens":46,"prompt_tokens":25,"total_tokens":71},"id":"chatcmpl-fWVZsu25wYJZTK6VWbk3lJVVWsvtW2gA","timings":{"cache_n":0,"prompt_n":25,"prompt_ms":1.722,"prompt_per_token_ms":0.06888,"prompt_per_second":14518.002322880371,"predicted_n":46,"predicted_ms":30.582,"predicted_per_token_ms":0.6648260869565218,"predicted_per_second":1504.1527696030346}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000107
      ended: 0.054467
      chunks: 7434@44
      raw_output: |-
        <think>
        Right. I need live data, so I will call the tool.
        </think>

        One moment.
        <tool_call>
        {"name": "get_weather", "arguments": {"city": "Taipei"}}
        </tool_call><|im_end|>
- request:
    method: POST
    uri: http://127.0.0.1:18461/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "One moment.\n", "reasoning_content": "Right. I need live data, so I will call the tool.", "tool_calls": [{"type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}, "id": "D10MoMQTjMBgwdv4iRnt44ByRgCA5VR7"}]}, {"role": "tool", "tool_call_id": "D10MoMQTjMBgwdv4iRnt44ByRgCA5VR7", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "parallel_tool_calls": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"It is 24 °C and raining.","reasoning_content":"Right. The tool gave both the temperature and the sky, which is all that was asked."}}],"created":1798713661,"model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion","usage":{"completion_tokens":43,"prompt_tokens":85,"total_tokens":128},"id":"chatcmpl-nPn9Vc89FQ2z49MraGXpjw11NMeLbANV","timings":{"cache_n":49,"prompt_n":36,"prompt_ms":42.689,"prompt_per_token_ms":1.1858055555555556,"prompt_per_second":843.3085806648082,"predicted_n":43,"predicted_ms":35.344,"predicted_per_token_ms":0.821953488372093,"predicted_per_second":1216.6138524219102}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.054673
      ended: 0.149816
      chunks: 6647@85
      raw_output: |-
        <think>
        Right. The tool gave both the temperature and the sky, which is all that was asked.
        </think>

        It is 24 °C and raining.<|im_end|>
- request:
    method: POST
    uri: http://127.0.0.1:18461/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "One moment.\n", "reasoning_content": "Right. I need live data, so I will call the tool.", "tool_calls": [{"type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}, "id": "D10MoMQTjMBgwdv4iRnt44ByRgCA5VR7"}]}, {"role": "tool", "tool_call_id": "D10MoMQTjMBgwdv4iRnt44ByRgCA5VR7", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "parallel_tool_calls": true, "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<think>\nRight. I need live data, so I will call the tool.\n</think>\n\nOne moment.\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\"}}\n</tool_call><|im_end|>\n<|im_start|>tool\n24 °C, rain<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 402@7
- request:
    method: POST
    uri: http://127.0.0.1:18461/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "One moment.\n", "reasoning_content": "Right. I need live data, so I will call the tool.", "tool_calls": [{"type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\", \"remark\": \" hopreplay0mark\"}"}, "id": "D10MoMQTjMBgwdv4iRnt44ByRgCA5VR7"}]}, {"role": "tool", "tool_call_id": "D10MoMQTjMBgwdv4iRnt44ByRgCA5VR7", "content": "24 \u00b0C, rain hopreplay1mark"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "parallel_tool_calls": true, "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<think>\nRight. I need live data, so I will call the tool.\n</think>\n\nOne moment.\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Taipei\", \"remark\": \" hopreplay0mark\"}}\n</tool_call><|im_end|>\n<|im_start|>tool\n24 °C, rain hopreplay1mark<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 451@4
- request:
    method: POST
    uri: http://127.0.0.1:18461/apply-template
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
      chunks: 146@2
