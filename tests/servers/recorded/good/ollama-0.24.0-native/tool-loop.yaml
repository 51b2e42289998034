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
      stream: false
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
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": false}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"model":"tiny","created_at":"2026-12-27T07:13:36.960237185Z","message":{"role":"assistant","content":"","thinking":"I need live data, so I will call the tool.\n","tool_calls":[{"id":"call_fm6vkry4","function":{"index":0,"name":"get_weather","arguments":{"city":"Taipei"}}}]},"done":true,"done_reason":"stop","total_duration":749018767,"load_duration":645458213,"prompt_eval_count":25,"prompt_eval_duration":1473439,"eval_count":40,"eval_duration":76175150}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000253
      ended: 0.766531
      chunks: 457@757
- request:
    method: POST
    uri: http://127.0.0.1:20681/api/chat
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_fm6vkry4", "function": {"index": 0, "name": "get_weather", "arguments": {"city": "Taipei"}}}], "thinking": "I need live data, so I will call the tool.\n"}, {"role": "tool", "tool_name": "get_weather", "content": "24 °C, rain", "tool_call_id": "call_fm6vkry4"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": false}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"model":"tiny","created_at":"2026-12-27T07:13:37.049883472Z","message":{"role":"assistant","content":"It is 24 °C and raining.","thinking":"The tool gave both the temperature and the sky, which is all that was asked.\n"},"done":true,"done_reason":"stop","total_duration":75680043,"load_duration":33407711,"prompt_eval_count":79,"prompt_eval_duration":7698527,"eval_count":32,"eval_duration":13146347}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.767553
      ended: 0.854611
      chunks: 402@79
- request:
    method: POST
    uri: http://127.0.0.1:20681/api/chat
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_fm6vkry4", "function": {"index": 0, "name": "get_weather", "arguments": {"city": "Taipei"}}}], "thinking": "I need live data, so I will call the tool.\n"}, {"role": "tool", "tool_name": "get_weather", "content": "24 \u00b0C, rain", "tool_call_id": "call_fm6vkry4"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": false, "options": {"num_predict": 1}, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"model":"tiny","created_at":"2026-12-27T07:13:37.084302748Z","message":{"role":"","content":""},"done":false,"_debug_info":{"rendered_template":"\u003c|im_start|\u003esystem\nTools: get_weather\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\nWhat is the weather in Taipei?\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n\u003cthink\u003e\nI need live data, so I will call the tool.\n\n\u003c/think\u003e\n\n\u003ctool_call\u003e\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\"}}\n\u003c/tool_call\u003e\u003c|im_end|\u003e\n\u003c|im_start|\u003etool\n24 °C, rain\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n"}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 648@10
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
        {"model":"tiny","created_at":"2026-12-27T07:13:37.119757342Z","message":{"role":"","content":""},"done":false,"_debug_info":{"rendered_template":"\u003c|im_start|\u003esystem\nTools: get_weather\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\nWhat is the weather in Taipei?\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n"}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 332@32
