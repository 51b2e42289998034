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
      stream: true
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
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "think": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/x-ndjson]}
    body:
      string: |
        {"model":"tiny","created_at":"2026-12-27T07:13:05.55241237Z","message":{"role":"assistant","content":"","thinking":"I"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.554910127Z","message":{"role":"assistant","content":"","thinking":" need"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.559816405Z","message":{"role":"assistant","content":"","thinking":" live"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.562530588Z","message":{"role":"assistant","content":"","thinking":" data"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.562797878Z","message":{"role":"assistant","content":"","thinking":","},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.575554798Z","message":{"role":"assistant","content":"","thinking":" so"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.575575637Z","message":{"role":"assistant","content":"","thinking":" I"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.575671797Z","message":{"role":"assistant","content":"","thinking":" will"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.575678379Z","message":{"role":"assistant","content":"","thinking":" call"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.575721249Z","message":{"role":"assistant","content":"","thinking":" the"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.5757269Z","message":{"role":"assistant","content":"","thinking":" tool"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.575766203Z","message":{"role":"assistant","content":"","thinking":"."},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.575772706Z","message":{"role":"assistant","content":"","thinking":"\n"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.606820588Z","message":{"role":"assistant","content":"","tool_calls":[{"function":{"name":"get_weather","arguments":{"city":"Taipei"}}}]},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.60735562Z","message":{"role":"assistant","content":""},"done_reason":"stop","done":true,"total_duration":79421048,"load_duration":9602432,"prompt_eval_count":25,"prompt_eval_duration":1066728,"eval_count":40,"eval_duration":67304849}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000294
      ended: 0.091654
      chunks: 134@28 139@34 139@36 139@37 135@38 137@51 136@51 139@51 139@51 138@51 137@51 135@51 136@51 201@84 284@84
- request:
    method: POST
    uri: http://127.0.0.1:24132/api/chat
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "tool_calls": [{"function": {"name": "get_weather", "arguments": {"city": "Taipei"}}}], "content": "", "thinking": "I need live data, so I will call the tool.\n"}, {"role": "tool", "tool_name": "get_weather", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "think": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/x-ndjson]}
    body:
      string: |
        {"model":"tiny","created_at":"2026-12-27T07:13:05.658685393Z","message":{"role":"assistant","content":"","thinking":"The"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.662853659Z","message":{"role":"assistant","content":"","thinking":" tool"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.668224116Z","message":{"role":"assistant","content":"","thinking":" gave"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.673604862Z","message":{"role":"assistant","content":"","thinking":" both"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.673629528Z","message":{"role":"assistant","content":"","thinking":" the"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.674885771Z","message":{"role":"assistant","content":"","thinking":" temperature"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.67489617Z","message":{"role":"assistant","content":"","thinking":" and"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.674944761Z","message":{"role":"assistant","content":"","thinking":" the"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.680528788Z","message":{"role":"assistant","content":"","thinking":" sky"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.692518681Z","message":{"role":"assistant","content":"","thinking":","},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.692585005Z","message":{"role":"assistant","content":"","thinking":" which"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.692700541Z","message":{"role":"assistant","content":"","thinking":" is"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.692709558Z","message":{"role":"assistant","content":"","thinking":" all"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.696404698Z","message":{"role":"assistant","content":"","thinking":" that"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.703804045Z","message":{"role":"assistant","content":"","thinking":" was"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.70382831Z","message":{"role":"assistant","content":"","thinking":" asked"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.703930652Z","message":{"role":"assistant","content":"","thinking":"."},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.703939739Z","message":{"role":"assistant","content":"","thinking":"\n"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.711267731Z","message":{"role":"assistant","content":"It"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.712742533Z","message":{"role":"assistant","content":" is"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.716081576Z","message":{"role":"assistant","content":" 24"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.719554119Z","message":{"role":"assistant","content":" °"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.729238014Z","message":{"role":"assistant","content":"C"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.729248303Z","message":{"role":"assistant","content":" and"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.72932674Z","message":{"role":"assistant","content":" raining"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.72933227Z","message":{"role":"assistant","content":"."},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:05.729364591Z","message":{"role":"assistant","content":""},"done_reason":"stop","done":true,"total_duration":108603918,"load_duration":11796371,"prompt_eval_count":79,"prompt_eval_duration":1845236,"eval_count":32,"eval_duration":71976858}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.092556
      ended: 0.211367
      chunks: 137@45 139@47 139@54 139@56 138@58 146@58 137@58 138@58 138@66 135@79 140@79 137@79 138@79 139@82 138@89 139@90 135@90 136@90 122@94 123@95 123@99 123@102 121@113 124@113 127@113 120@113 287@113
- request:
    method: POST
    uri: http://127.0.0.1:24132/api/chat
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "tool_calls": [{"function": {"name": "get_weather", "arguments": {"city": "Taipei"}}}], "content": "", "thinking": "I need live data, so I will call the tool.\n"}, {"role": "tool", "tool_name": "get_weather", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": false, "think": true, "options": {"num_predict": 1}, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"model":"tiny","created_at":"2026-12-27T07:13:05.746552327Z","message":{"role":"assistant","content":""},"done_reason":"length","done":true,"total_duration":8345358,"load_duration":3281425,"prompt_eval_count":79,"prompt_eval_duration":843680,"eval_count":1,"eval_duration":2616740}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 282@12
- request:
    method: POST
    uri: http://127.0.0.1:24132/api/chat
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "tool_calls": [{"function": {"name": "get_weather", "arguments": {"city": "Taipei"}}}], "content": "", "thinking": "I need live data, so I will call the tool.\n"}, {"role": "tool", "tool_name": "get_weather", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": false, "think": true, "options": {"num_predict": 1}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"model":"tiny","created_at":"2026-12-27T07:13:05.773440239Z","message":{"role":"assistant","content":""},"done_reason":"length","done":true,"total_duration":20244431,"load_duration":12860092,"prompt_eval_count":79,"prompt_eval_duration":731500,"eval_count":1,"eval_duration":89037}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 282@22
- request:
    method: POST
    uri: http://127.0.0.1:24132/api/chat
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "tool_calls": [{"function": {"name": "get_weather", "arguments": {"city": "Taipei"}}}], "content": "", "thinking": "I need live data, so I will call the tool.\n Before I go on, I will read the question once more, list what is known and what is not, and then take the next step with care."}, {"role": "tool", "tool_name": "get_weather", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": false, "think": true, "options": {"num_predict": 1}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"model":"tiny","created_at":"2026-12-27T07:13:05.802723467Z","message":{"role":"assistant","content":""},"done_reason":"length","done":true,"total_duration":26195064,"load_duration":13301319,"prompt_eval_count":124,"prompt_eval_duration":6928475,"eval_count":1,"eval_duration":306744}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 285@28
