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
      stream: true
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
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}, "parallel_tool_calls": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"Right"}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" I"}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" need"}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" live"}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" data"}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":","}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" so"}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" I"}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" will"}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" call"}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" the"}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" tool"}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"I"}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" will"}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" look"}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" that"}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" up"}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"."}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"\n"}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"id":"wr9ztSMrYAJoCFAaF0rRfvo1fQxWBOrx","type":"function","function":{"name":"get_weather","arguments":""}}]}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"city"}}]}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\""}}]}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"Taipei"}}]}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\"}"}}]}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":"tool_calls","index":0,"delta":{}}],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[],"created":1798713661,"id":"chatcmpl-Wj4p2cMP6S1BheTCitcJOWEJIZOvBpgN","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk","usage":{"completion_tokens":49,"prompt_tokens":25,"total_tokens":74},"timings":{"cache_n":24,"prompt_n":1,"prompt_ms":0.506,"prompt_per_token_ms":0.506,"prompt_per_second":1976.2845849802372,"predicted_n":49,"predicted_ms":27.031,"predicted_per_token_ms":0.5516530612244898,"predicted_per_second":1812.7335281713588}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000108
      ended: 0.032162
      chunks: |-
        252@4 246@4 242@4 243@5 246@5 246@5 246@5 242@14 244@14 243@14 246@15 246@15 245@15 246@15 242@15 232@15 236@15 236@15 236@15 234@15 232@15 233@20 352@30 276@30 277@30 276@30 275@30 279@30 276@30 721@31 14@31
- request:
    method: POST
    uri: http://127.0.0.1:18461/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "reasoning_content": "Right. I need live data, so I will call the tool.", "tool_calls": [{"id": "wr9ztSMrYAJoCFAaF0rRfvo1fQxWBOrx", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "wr9ztSMrYAJoCFAaF0rRfvo1fQxWBOrx", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}, "parallel_tool_calls": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"Right"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" The"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" tool"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" g"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"ave"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" both"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" the"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" t"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"em"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"per"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"atur"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"e"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" and"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" the"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" s"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"ky"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":","}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" which"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" is"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" all"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" that"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" was"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" ask"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"ed"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"It"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" is"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" 2"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"4"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" °"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"C"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" and"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" rain"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"ing"}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"."}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":"stop","index":0,"delta":{}}],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk"}

        data: {"choices":[],"created":1798713661,"id":"chatcmpl-8wtnIBs7eGIIt5E1620QIBShI7BdVBkg","model":"tiny","system_fingerprint":"b188-36b4d5b","object":"chat.completion.chunk","usage":{"completion_tokens":43,"prompt_tokens":88,"total_tokens":131},"timings":{"cache_n":52,"prompt_n":36,"prompt_ms":4.123,"prompt_per_token_ms":0.11452777777777778,"prompt_per_second":8731.50618481688,"predicted_n":43,"predicted_ms":15.573,"predicted_per_token_ms":0.36216279069767443,"predicted_per_second":2761.1892377833433}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.032749
      ended: 0.060518
      chunks: |-
        252@18 246@18 242@18 245@18 246@18 243@18 244@18 246@18 245@18 243@18 243@18 244@18 245@18 242@18 245@18 245@18 243@18 243@18 242@18 247@18 244@18 245@18 246@18 245@18 245@24 243@24 242@24 233@24 234@24 233@24 232@24 234@24 232@24 235@24 236@24 234@26 232@26 730@26 14@26
- request:
    method: POST
    uri: http://127.0.0.1:18461/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "reasoning_content": "Right. I need live data, so I will call the tool.", "tool_calls": [{"id": "wr9ztSMrYAJoCFAaF0rRfvo1fQxWBOrx", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "wr9ztSMrYAJoCFAaF0rRfvo1fQxWBOrx", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "parallel_tool_calls": true, "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<think>\nRight. I need live data, so I will call the tool.\n</think>\n\nI will look that up.\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\"}}\n</tool_call><|im_end|>\n<|im_start|>tool\n24 °C, rain<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 411@8
- request:
    method: POST
    uri: http://127.0.0.1:18461/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "reasoning_content": "Right. I need live data, so I will call the tool.", "tool_calls": [{"id": "wr9ztSMrYAJoCFAaF0rRfvo1fQxWBOrx", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\", \"remark\": \" hopreplay0mark\"}"}}]}, {"role": "tool", "tool_call_id": "wr9ztSMrYAJoCFAaF0rRfvo1fQxWBOrx", "content": "24 \u00b0C, rain hopreplay1mark"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "parallel_tool_calls": true, "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<think>\nRight. I need live data, so I will call the tool.\n</think>\n\nI will look that up.\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Taipei\", \"remark\": \" hopreplay0mark\"}}\n</tool_call><|im_end|>\n<|im_start|>tool\n24 °C, rain hopreplay1mark<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 460@6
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
      chunks: 146@3
