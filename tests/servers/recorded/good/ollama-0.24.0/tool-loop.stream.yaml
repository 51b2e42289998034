version: 1
metadata:
  hopreplay:
    version: 1
    entry: ollama-0.24.0
    source: live
    direct: true
    provenance:
      model: tiny
      contract: ollama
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
    - {place: '1.1', names: [reasoning], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:30616/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":"Let"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" me"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" think"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" I"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" need"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" live"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" data"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":","},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" so"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" I"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" will"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" call"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" the"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" tool"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":"\n"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"I"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" will"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" look"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" that"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" up"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\n"},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","tool_calls":[{"id":"call_wfzeu39c","index":0,"type":"function","function":{"name":"get_weather","arguments":"{\"city\":\"Taipei\"}"}}]},"finish_reason":null}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":"tool_calls"}]}

        data: {"id":"chatcmpl-89","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[],"usage":{"prompt_tokens":25,"completion_tokens":51,"total_tokens":76}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000237
      ended: 0.087333
      chunks: 235@48 235@48 238@48 233@48 234@48 237@48 237@48 237@49 233@49 235@49 234@49 237@49 237@49 236@49 237@49 233@49 234@49 218@61 222@63 222@63 222@63 220@63 218@63 219@63 353@79 452@83
- request:
    method: POST
    uri: http://127.0.0.1:30616/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "reasoning": "Let me think. I need live data, so I will call the tool.\n", "tool_calls": [{"id": "call_wfzeu39c", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "call_wfzeu39c", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":"Right"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" The"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" tool"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" gave"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" both"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" the"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" temperature"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" and"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" the"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" sky"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":","},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" which"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" is"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" all"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" that"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" was"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" asked"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":"\n"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"It"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" is"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" 24"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" °"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"C"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" and"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" raining"},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":"stop"}]}

        data: {"id":"chatcmpl-885","object":"chat.completion.chunk","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[],"usage":{"prompt_tokens":91,"completion_tokens":34,"total_tokens":125}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.089498
      ended: 0.216313
      chunks: |-
        238@89 234@89 237@89 238@89 238@89 238@89 237@89 245@89 237@89 237@89 237@89 234@89 239@89 236@89 237@92 238@92 237@95 239@95 234@96 235@96 220@96 221@96 221@96 221@113 219@113 222@113 226@113 219@113 449@116
- request:
    method: POST
    uri: http://127.0.0.1:30616/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "I will look that up.\n", "reasoning": "Let me think. I need live data, so I will call the tool.\n", "tool_calls": [{"id": "call_wfzeu39c", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "call_wfzeu39c", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"chatcmpl-113","object":"chat.completion","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"","content":""},"finish_reason":null}],"usage":{"prompt_tokens":0,"completion_tokens":0,"total_tokens":0},"_debug_info":{"rendered_template":"\u003c|im_start|\u003esystem\nTools: get_weather\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\nWhat is the weather in Taipei?\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n\u003cthink\u003e\nLet me think. I need live data, so I will call the tool.\n\n\u003c/think\u003e\n\nI will look that up.\n\n\u003ctool_call\u003e\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\"}}\n\u003c/tool_call\u003e\u003c|im_end|\u003e\n\u003c|im_start|\u003etool\n24 °C, rain\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n"}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 841@40
- request:
    method: POST
    uri: http://127.0.0.1:30616/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"chatcmpl-72","object":"chat.completion","created":1798355591,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"","content":""},"finish_reason":null}],"usage":{"prompt_tokens":0,"completion_tokens":0,"total_tokens":0},"_debug_info":{"rendered_template":"\u003c|im_start|\u003esystem\nTools: get_weather\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\nWhat is the weather in Taipei?\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n"}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 486@35
