version: 1
metadata:
  hopreplay:
    version: 1
    entry: ollama-0.24.0-native
    source: live
    direct: true
    provenance:
      model: tiny
      contract: ollama-native
      endpoint: http://localhost
      ollama_version: 0.24.0
      launch_arguments:
      - installed/ollama-0.24.0/bin/ollama
      - serve
      chat_template_hash: sha256:dd128f948dbb9bb6
      capabilities:
      - completion
      - thinking
      - tools
      model_digest: sha256:b3b646efba561e17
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
    - {place: '1.1', names: [thinking], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:20681/api/chat
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/x-ndjson]}
    body:
      string: |
        {"model":"tiny","created_at":"2026-12-27T07:13:37.47231901Z","message":{"role":"assistant","content":"","thinking":"Let"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.475262993Z","message":{"role":"assistant","content":"","thinking":" me"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.475317916Z","message":{"role":"assistant","content":"","thinking":" think"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.47942678Z","message":{"role":"assistant","content":"","thinking":"."},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.486456655Z","message":{"role":"assistant","content":"","thinking":" I"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.48651836Z","message":{"role":"assistant","content":"","thinking":" need"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.486794608Z","message":{"role":"assistant","content":"","thinking":" live"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.486804506Z","message":{"role":"assistant","content":"","thinking":" data"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.497080049Z","message":{"role":"assistant","content":"","thinking":","},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.498110879Z","message":{"role":"assistant","content":"","thinking":" so"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.498579046Z","message":{"role":"assistant","content":"","thinking":" I"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.502192042Z","message":{"role":"assistant","content":"","thinking":" will"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.50814516Z","message":{"role":"assistant","content":"","thinking":" call"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.508395609Z","message":{"role":"assistant","content":"","thinking":" the"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.508608808Z","message":{"role":"assistant","content":"","thinking":" tool"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.508794827Z","message":{"role":"assistant","content":"","thinking":"."},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.508804304Z","message":{"role":"assistant","content":"","thinking":"\n"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.575360201Z","message":{"role":"assistant","content":"","tool_calls":[{"id":"call_3fxlcpgp","function":{"index":0,"name":"get_weather","arguments":{"city":"Taipei"}}}]},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.59135829Z","message":{"role":"assistant","content":"","tool_calls":[{"id":"call_h6yfyobi","function":{"index":1,"name":"get_weather","arguments":{"city":"Taipei"}}}]},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.595521205Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":162737321,"load_duration":27514024,"prompt_eval_count":25,"prompt_eval_duration":436918,"eval_count":66,"eval_duration":107176897}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000406
      ended: 0.171846
      chunks: 136@43 137@48 140@48 134@49 136@64 138@64 139@64 139@64 135@66 137@67 136@67 139@76 138@78 138@78 139@78 135@78 136@78 232@148 231@164 287@165
- request:
    method: POST
    uri: http://127.0.0.1:20681/api/chat
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "tool_calls": [{"id": "call_3fxlcpgp", "function": {"index": 0, "name": "get_weather", "arguments": {"city": "Taipei"}}}, {"id": "call_h6yfyobi", "function": {"index": 1, "name": "get_weather", "arguments": {"city": "Taipei"}}}], "content": "", "thinking": "Let me think. I need live data, so I will call the tool.\n"}, {"role": "tool", "tool_name": "get_weather", "content": "24 °C, rain", "tool_call_id": "call_3fxlcpgp"}, {"role": "tool", "tool_name": "get_weather", "content": "24 °C, rain", "tool_call_id": "call_h6yfyobi"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/x-ndjson]}
    body:
      string: |
        {"model":"tiny","created_at":"2026-12-27T07:13:37.660348745Z","message":{"role":"assistant","content":"","thinking":"Okay"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.660371218Z","message":{"role":"assistant","content":"","thinking":"."},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.661034059Z","message":{"role":"assistant","content":"","thinking":" The"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.661046492Z","message":{"role":"assistant","content":"","thinking":" tool"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.661085325Z","message":{"role":"assistant","content":"","thinking":" gave"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.661098039Z","message":{"role":"assistant","content":"","thinking":" both"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.661142622Z","message":{"role":"assistant","content":"","thinking":" the"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.661155496Z","message":{"role":"assistant","content":"","thinking":" temperature"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.661194669Z","message":{"role":"assistant","content":"","thinking":" and"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.661206832Z","message":{"role":"assistant","content":"","thinking":" the"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.66123748Z","message":{"role":"assistant","content":"","thinking":" sky"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.661252798Z","message":{"role":"assistant","content":"","thinking":","},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.661289447Z","message":{"role":"assistant","content":"","thinking":" which"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.661296781Z","message":{"role":"assistant","content":"","thinking":" is"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.661641306Z","message":{"role":"assistant","content":"","thinking":" all"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.661650513Z","message":{"role":"assistant","content":"","thinking":" that"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.661694786Z","message":{"role":"assistant","content":"","thinking":" was"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.661701358Z","message":{"role":"assistant","content":"","thinking":" asked"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.661737887Z","message":{"role":"assistant","content":"","thinking":"."},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.675896351Z","message":{"role":"assistant","content":"","thinking":"\n"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.695514839Z","message":{"role":"assistant","content":"It"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.69651882Z","message":{"role":"assistant","content":" is"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.707334864Z","message":{"role":"assistant","content":" 24"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.707662949Z","message":{"role":"assistant","content":" °"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.707790568Z","message":{"role":"assistant","content":"C"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.70790927Z","message":{"role":"assistant","content":" and"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.708006833Z","message":{"role":"assistant","content":" raining"},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.708115346Z","message":{"role":"assistant","content":"."},"done":false}
        {"model":"tiny","created_at":"2026-12-27T07:13:37.708386734Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":103567567,"load_duration":19330139,"prompt_eval_count":114,"prompt_eval_duration":12045497,"eval_count":34,"eval_duration":18555933}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.173202
      ended: 0.29325
      chunks: |-
        138@59 135@59 138@59 139@59 139@59 139@59 138@59 146@59 138@59 138@60 137@60 135@60 140@60 137@60 138@60 139@60 138@61 140@61 135@62 136@73 122@93 122@95 123@116 123@116 121@116 123@116 128@116 121@116 289@116
- request:
    method: POST
    uri: http://127.0.0.1:20681/api/chat
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "tool_calls": [{"id": "call_3fxlcpgp", "function": {"index": 0, "name": "get_weather", "arguments": {"city": "Taipei"}}}, {"id": "call_h6yfyobi", "function": {"index": 1, "name": "get_weather", "arguments": {"city": "Taipei"}}}], "content": "", "thinking": "Let me think. I need live data, so I will call the tool.\n"}, {"role": "tool", "tool_name": "get_weather", "content": "24 \u00b0C, rain", "tool_call_id": "call_3fxlcpgp"}, {"role": "tool", "tool_name": "get_weather", "content": "24 \u00b0C, rain", "tool_call_id": "call_h6yfyobi"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": false, "options": {"num_predict": 1}, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"model":"tiny","created_at":"2026-12-27T07:13:37.767300509Z","message":{"role":"","content":""},"done":false,"_debug_info":{"rendered_template":"\u003c|im_start|\u003esystem\nTools: get_weather\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\nWhat is the weather in Taipei?\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n\u003cthink\u003e\nLet me think. I need live data, so I will call the tool.\n\n\u003c/think\u003e\n\n\u003ctool_call\u003e\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\"}}\n\u003c/tool_call\u003e\n\u003ctool_call\u003e\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\"}}\n\u003c/tool_call\u003e\u003c|im_end|\u003e\n\u003c|im_start|\u003etool\n24 °C, rain\u003c|im_end|\u003e\n\u003c|im_start|\u003etool\n24 °C, rain\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n"}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 838@33
- request:
    method: POST
    uri: http://127.0.0.1:20681/api/chat
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": false, "options": {"num_predict": 1}, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"model":"tiny","created_at":"2026-12-27T07:13:37.817643435Z","message":{"role":"","content":""},"done":false,"_debug_info":{"rendered_template":"\u003c|im_start|\u003esystem\nTools: get_weather\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\nWhat is the weather in Taipei?\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n"}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 332@32
