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
      stream: true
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
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}, "parallel_tool_calls": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"Right"}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" I"}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" need"}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" live"}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" data"}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":","}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" so"}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" I"}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" will"}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" call"}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" the"}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" tool"}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"I"}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" will"}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" look"}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" that"}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" up"}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"."}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"\n"}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"id":"gCQGq8GkSOpW1kHqBEDX4nVQcDtktaSj","type":"function","function":{"name":"get_weather","arguments":""}}]}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"city"}}]}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\""}}]}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"Taipei"}}]}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\"}"}}]}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":"tool_calls","index":0,"delta":{}}],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[],"created":1798713664,"id":"chatcmpl-TvQtOSIvRzcfEQXExfN5VoLdKUWmrqeV","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk","usage":{"completion_tokens":49,"prompt_tokens":25,"total_tokens":74},"timings":{"cache_n":24,"prompt_n":1,"prompt_ms":0.53,"prompt_per_token_ms":0.53,"prompt_per_second":1886.7924528301885,"predicted_n":49,"predicted_ms":53.301,"predicted_per_token_ms":1.0877755102040816,"predicted_per_second":919.3073300688542}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 7.7e-05
      ended: 0.062569
      chunks: |-
        252@12 246@12 242@12 243@13 246@13 246@13 246@13 242@13 244@13 243@26 246@26 246@26 245@26 246@26 242@26 232@27 236@44 236@44 236@44 234@44 232@44 233@44 352@45 276@45 277@45 276@56 275@56 279@56 276@56 718@56 14@56
- request:
    method: POST
    uri: http://127.0.0.1:17857/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "reasoning_content": "Right. I need live data, so I will call the tool.", "tool_calls": [{"id": "gCQGq8GkSOpW1kHqBEDX4nVQcDtktaSj", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "gCQGq8GkSOpW1kHqBEDX4nVQcDtktaSj", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}, "parallel_tool_calls": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"Let"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" me"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" think"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" The"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" tool"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" g"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"ave"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" both"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" the"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" t"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"em"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"per"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"atur"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"e"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" and"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" the"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" s"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"ky"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":","}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" which"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" is"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" all"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" that"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" was"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" ask"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"ed"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"It"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" is"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" 2"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"4"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" °"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"C"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" and"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" rain"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"ing"}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"."}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":"stop","index":0,"delta":{}}],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[],"created":1798713664,"id":"chatcmpl-zMgt1KfQtgsre0YWyJ9RA3yP06JkZIAe","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk","usage":{"completion_tokens":45,"prompt_tokens":74,"total_tokens":119},"timings":{"cache_n":73,"prompt_n":1,"prompt_ms":0.584,"prompt_per_token_ms":0.584,"prompt_per_second":1712.328767123288,"predicted_n":45,"predicted_ms":51.806,"predicted_per_token_ms":1.1512444444444443,"predicted_per_second":868.6252557618809}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.063085
      ended: 0.13911
      chunks: |-
        252@33 244@33 244@33 247@33 242@33 245@33 246@33 243@33 244@33 246@33 245@33 243@33 243@34 244@43 245@43 242@43 245@43 245@43 243@43 243@43 242@43 247@44 244@47 245@47 246@49 245@49 245@49 243@51 242@52 233@61 234@61 233@61 232@61 234@61 232@63 235@64 236@67 234@67 232@73 714@75 14@75
- request:
    method: POST
    uri: http://127.0.0.1:17857/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "reasoning_content": "Right. I need live data, so I will call the tool.", "tool_calls": [{"id": "gCQGq8GkSOpW1kHqBEDX4nVQcDtktaSj", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "gCQGq8GkSOpW1kHqBEDX4nVQcDtktaSj", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "parallel_tool_calls": true, "max_tokens": 1}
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
      chunks: 362@8
- request:
    method: POST
    uri: http://127.0.0.1:17857/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "tool_calls": [{"id": "gCQGq8GkSOpW1kHqBEDX4nVQcDtktaSj", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}], "reasoning": "Right. I need live data, so I will call the tool."}, {"role": "tool", "tool_call_id": "gCQGq8GkSOpW1kHqBEDX4nVQcDtktaSj", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "parallel_tool_calls": true, "max_tokens": 1}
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
      chunks: 339@4
- request:
    method: POST
    uri: http://127.0.0.1:17857/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "reasoning_content": "Right. I need live data, so I will call the tool.", "tool_calls": [{"id": "gCQGq8GkSOpW1kHqBEDX4nVQcDtktaSj", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\", \"remark\": \" hopreplay0mark\"}"}}]}, {"role": "tool", "tool_call_id": "gCQGq8GkSOpW1kHqBEDX4nVQcDtktaSj", "content": "24 \u00b0C, rain hopreplay1mark"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "parallel_tool_calls": true, "max_tokens": 1}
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
      chunks: 411@5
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
      chunks: 146@7
