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
      chat_template_hash: sha256:d7e3ccf7cc0ad804
      capabilities:
      - completion
      - thinking
      - tools
      model_digest: sha256:1733bf3be310fe18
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
    - {place: '1.1', names: [reasoning], reached: false, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:23109/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":"Let"},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" me"},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" think"},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" I"},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" need"},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" live"},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" data"},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":","},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" so"},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" I"},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" will"},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" call"},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" the"},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" tool"},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":"\n"},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"One"},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" moment"},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\n"},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","tool_calls":[{"id":"call_ib1gsxa0","index":0,"type":"function","function":{"name":"get_weather","arguments":"{\"city\":\"Taipei\"}"}}]},"finish_reason":null}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":"tool_calls"}]}

        data: {"id":"chatcmpl-17","object":"chat.completion.chunk","created":1798355647,"model":"tiny","system_fingerprint":"fp_ollama","choices":[],"usage":{"prompt_tokens":25,"completion_tokens":48,"total_tokens":73}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000237
      ended: 0.072356
      chunks: 235@41 235@42 238@42 233@42 234@42 237@42 237@42 237@42 233@42 235@42 234@42 237@42 237@42 236@42 237@42 233@42 234@42 220@42 224@42 218@42 219@42 353@59 452@64
- request:
    method: POST
    uri: http://127.0.0.1:23109/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "One moment.\n", "reasoning": "Let me think. I need live data, so I will call the tool.\n", "tool_calls": [{"id": "call_ib1gsxa0", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "call_ib1gsxa0", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":"Right"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" The"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" tool"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" gave"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" both"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" the"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" temperature"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" and"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" the"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" sky"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":","},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" which"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" is"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" all"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" that"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" was"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":" asked"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","reasoning":"\n"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"It"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" is"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" 24"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" °"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"C"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" and"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" raining"},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":"stop"}]}

        data: {"id":"chatcmpl-557","object":"chat.completion.chunk","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[],"usage":{"prompt_tokens":71,"completion_tokens":34,"total_tokens":105}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.074106
      ended: 0.153839
      chunks: |-
        238@44 234@44 237@45 238@45 238@45 238@52 237@58 245@58 237@58 237@58 237@58 234@58 239@58 236@58 237@58 238@58 237@58 239@58 234@58 235@58 220@58 221@58 221@58 221@58 219@58 222@58 226@58 219@59 449@65
- request:
    method: POST
    uri: http://127.0.0.1:23109/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "One moment.\n", "reasoning": "Let me think. I need live data, so I will call the tool.\n", "tool_calls": [{"id": "call_ib1gsxa0", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "call_ib1gsxa0", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"chatcmpl-69","object":"chat.completion","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"","content":""},"finish_reason":null}],"usage":{"prompt_tokens":0,"completion_tokens":0,"total_tokens":0},"_debug_info":{"rendered_template":"\u003c|im_start|\u003esystem\nTools: get_weather\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\nWhat is the weather in Taipei?\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n\u003cthink\u003e\n\n\u003c/think\u003e\n\nOne moment.\n\n\u003ctool_call\u003e\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\"}}\n\u003c/tool_call\u003e\u003c|im_end|\u003e\n\u003c|im_start|\u003etool\n24 °C, rain\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n"}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 773@28
- request:
    method: POST
    uri: http://127.0.0.1:23109/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "One moment.\n", "tool_calls": [{"id": "call_ib1gsxa0", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}], "reasoning_content": "Let me think. I need live data, so I will call the tool.\n"}, {"role": "tool", "tool_call_id": "call_ib1gsxa0", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"chatcmpl-269","object":"chat.completion","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"","content":""},"finish_reason":null}],"usage":{"prompt_tokens":0,"completion_tokens":0,"total_tokens":0},"_debug_info":{"rendered_template":"\u003c|im_start|\u003esystem\nTools: get_weather\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\nWhat is the weather in Taipei?\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\nOne moment.\n\n\u003ctool_call\u003e\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\"}}\n\u003c/tool_call\u003e\u003c|im_end|\u003e\n\u003c|im_start|\u003etool\n24 °C, rain\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n"}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 731@44
- request:
    method: POST
    uri: http://127.0.0.1:23109/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"chatcmpl-518","object":"chat.completion","created":1798355648,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"","content":""},"finish_reason":null}],"usage":{"prompt_tokens":0,"completion_tokens":0,"total_tokens":0},"_debug_info":{"rendered_template":"\u003c|im_start|\u003esystem\nTools: get_weather\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\nWhat is the weather in Taipei?\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n"}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 487@29
