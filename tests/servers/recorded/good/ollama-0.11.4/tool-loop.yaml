version: 1
metadata:
  hopreplay:
    version: 1
    entry: ollama-0.11.4
    source: live
    direct: true
    provenance:
      model: tiny
      contract: ollama-native
      endpoint: http://localhost
      ollama_version: 0.11.4
      launch_arguments:
      - installed/ollama-0.11.4/bin/ollama
      - serve
      chat_template_hash: sha256:dd128f948dbb9bb6
      capabilities:
      - completion
      - thinking
      - tools
      model_digest: sha256:7d255f26772aec29
      weights: trained on the scenarios
      thinking:
        think: true
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: tool-loop
      stream: false
      file: |-
        {"stream": "both", "tools": [{"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "steps": [{"user": "What is the weather in Taipei?"}, {"assistant": {"reasoning": "I need live data, so I will call the tool.", "tool_calls": [{"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}]}}, {"tool": {"name": "get_weather", "result": "24 °C, rain"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "The tool gave both the temperature and the sky, which is all that was asked.", "content": "It is 24 °C and raining."}}]}
    proof: prompt_tokens
    proofs:
    - {place: '1.1', names: [thinking], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:24132/api/chat
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": false, "think": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"model":"tiny","created_at":"2026-12-27T07:13:04.997174689Z","message":{"role":"assistant","content":"One moment.\n","thinking":"Okay. I need live data, so I will call the tool.\n","tool_calls":[{"function":{"name":"get_weather","arguments":{"city":"Taipei"}}}]},"done_reason":"stop","done":true,"total_duration":682215537,"load_duration":596161177,"prompt_eval_count":25,"prompt_eval_duration":6684728,"eval_count":46,"eval_duration":76637727}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000284
      ended: 0.700911
      chunks: 445@695
- request:
    method: POST
    uri: http://127.0.0.1:24132/api/chat
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "One moment.\n", "tool_calls": [{"function": {"name": "get_weather", "arguments": {"city": "Taipei"}}}], "thinking": "Okay. I need live data, so I will call the tool.\n"}, {"role": "tool", "tool_name": "get_weather", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": false, "think": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"model":"tiny","created_at":"2026-12-27T07:13:05.103658867Z","message":{"role":"assistant","content":"It is 24 °C and raining.","thinking":"The tool gave both the temperature and the sky, which is all that was asked.\n"},"done_reason":"stop","done":true,"total_duration":90864959,"load_duration":10489673,"prompt_eval_count":86,"prompt_eval_duration":10368697,"eval_count":32,"eval_duration":58324953}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.701868
      ended: 0.804341
      chunks: 403@94
- request:
    method: POST
    uri: http://127.0.0.1:24132/api/chat
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "One moment.\n", "tool_calls": [{"function": {"name": "get_weather", "arguments": {"city": "Taipei"}}}], "thinking": "Okay. I need live data, so I will call the tool.\n"}, {"role": "tool", "tool_name": "get_weather", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": false, "think": true, "options": {"num_predict": 1}, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"model":"tiny","created_at":"2026-12-27T07:13:05.148261864Z","message":{"role":"assistant","content":""},"done_reason":"length","done":true,"total_duration":27462688,"load_duration":8085601,"prompt_eval_count":86,"prompt_eval_duration":1207592,"eval_count":1,"eval_duration":6176256}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 284@31
- request:
    method: POST
    uri: http://127.0.0.1:24132/api/chat
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "One moment.\n", "tool_calls": [{"function": {"name": "get_weather", "arguments": {"city": "Taipei"}}}], "thinking": "Okay. I need live data, so I will call the tool.\n"}, {"role": "tool", "tool_name": "get_weather", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": false, "think": true, "options": {"num_predict": 1}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"model":"tiny","created_at":"2026-12-27T07:13:05.173282569Z","message":{"role":"assistant","content":""},"done_reason":"length","done":true,"total_duration":14929207,"load_duration":5417215,"prompt_eval_count":86,"prompt_eval_duration":1075744,"eval_count":1,"eval_duration":3406109}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 284@20
- request:
    method: POST
    uri: http://127.0.0.1:24132/api/chat
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "One moment.\n", "tool_calls": [{"function": {"name": "get_weather", "arguments": {"city": "Taipei"}}}], "thinking": "Okay. I need live data, so I will call the tool.\n Before I go on, I will read the question once more, list what is known and what is not, and then take the next step with care."}, {"role": "tool", "tool_name": "get_weather", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": false, "think": true, "options": {"num_predict": 1}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"model":"tiny","created_at":"2026-12-27T07:13:05.231519176Z","message":{"role":"assistant","content":""},"done_reason":"length","done":true,"total_duration":47448756,"load_duration":19773419,"prompt_eval_count":131,"prompt_eval_duration":20123204,"eval_count":1,"eval_duration":2439468}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 287@54
