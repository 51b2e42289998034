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
      stream: true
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
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"I"}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" need"}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" live"}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" data"}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":","}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" so"}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" I"}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" will"}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" call"}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" the"}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" tool"}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"\n"}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"I"}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" will"}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" look"}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" that"}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" up"}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"."}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"\n"}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"id":"WTr0jDWlnXTaPLZN8rbHRpN6r79vzq9q","type":"function","function":{"name":"get_weather","arguments":"{"}}]}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\""}}]}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"city"}}]}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":" \""}}]}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"Taipei"}}]}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\"}"}}]}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":"tool_calls","index":0,"delta":{}}],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[],"created":1798355641,"id":"chatcmpl-yC5qW1pXJEqMAaeWGQi6PwJBH5jR61LU","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","usage":{"completion_tokens":47,"prompt_tokens":25,"total_tokens":72,"prompt_tokens_details":{"cached_tokens":24}},"timings":{"cache_n":24,"prompt_n":1,"prompt_ms":1.154,"prompt_per_token_ms":1.154,"prompt_per_second":866.5511265164646,"predicted_n":47,"predicted_ms":120.057,"predicted_per_token_ms":2.554404255319149,"predicted_per_second":391.48071332783593}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000346
      ended: 0.167435
      chunks: |-
        250@49 240@49 244@49 244@49 244@49 240@49 242@50 241@50 244@59 244@60 243@60 244@61 240@65 241@66 230@74 234@76 234@76 234@77 232@80 230@92 231@92 351@107 273@121 275@121 274@131 274@131 277@140 274@142 761@155 14@155
- request:
    method: POST
    uri: http://127.0.0.1:24948/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "reasoning_content": "I need live data, so I will call the tool.\n", "tool_calls": [{"id": "WTr0jDWlnXTaPLZN8rbHRpN6r79vzq9q", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "WTr0jDWlnXTaPLZN8rbHRpN6r79vzq9q", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798355641,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"Okay"}}],"created":1798355641,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798355641,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" The"}}],"created":1798355641,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" tool"}}],"created":1798355641,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" gave"}}],"created":1798355641,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" both"}}],"created":1798355641,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" the"}}],"created":1798355641,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" temperature"}}],"created":1798355641,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" and"}}],"created":1798355641,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" the"}}],"created":1798355641,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" sky"}}],"created":1798355641,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":","}}],"created":1798355641,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" which"}}],"created":1798355641,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" is"}}],"created":1798355642,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" all"}}],"created":1798355642,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" that"}}],"created":1798355642,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" was"}}],"created":1798355642,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" asked"}}],"created":1798355642,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798355642,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"\n"}}],"created":1798355642,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"It"}}],"created":1798355642,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" is"}}],"created":1798355642,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" 24"}}],"created":1798355642,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" °"}}],"created":1798355642,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"C"}}],"created":1798355642,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" and"}}],"created":1798355642,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" raining"}}],"created":1798355642,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"."}}],"created":1798355642,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":"stop","index":0,"delta":{}}],"created":1798355642,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[],"created":1798355642,"id":"chatcmpl-Amgt4yMD5Cn33RsGwqz0OjeS7fZgX08U","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","usage":{"completion_tokens":34,"prompt_tokens":75,"total_tokens":109,"prompt_tokens_details":{"cached_tokens":74}},"timings":{"cache_n":74,"prompt_n":1,"prompt_ms":1.287,"prompt_per_token_ms":1.287,"prompt_per_second":777.000777000777,"predicted_n":34,"predicted_ms":109.069,"predicted_per_token_ms":3.2079117647058824,"predicted_per_second":311.7292722955193}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.169197
      ended: 0.322468
      chunks: |-
        250@46 243@48 240@57 243@57 244@57 244@57 244@63 243@64 251@73 243@73 243@77 243@77 240@83 245@83 242@94 243@94 244@94 243@95 245@107 240@107 241@108 231@121 232@126 232@133 232@135 230@137 233@145 237@145 230@145 755@150 14@150
- request:
    method: POST
    uri: http://127.0.0.1:24948/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "reasoning_content": "I need live data, so I will call the tool.\n", "tool_calls": [{"id": "WTr0jDWlnXTaPLZN8rbHRpN6r79vzq9q", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "WTr0jDWlnXTaPLZN8rbHRpN6r79vzq9q", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1}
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
      chunks: 363@35
- request:
    method: POST
    uri: http://127.0.0.1:24948/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "tool_calls": [{"id": "WTr0jDWlnXTaPLZN8rbHRpN6r79vzq9q", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}}], "reasoning": "I need live data, so I will call the tool.\n"}, {"role": "tool", "tool_call_id": "WTr0jDWlnXTaPLZN8rbHRpN6r79vzq9q", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1}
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
      chunks: 340@27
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
      chunks: 146@23
