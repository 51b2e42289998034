version: 1
metadata:
  hopreplay:
    version: 1
    entry: ollama-0.11.4-v1
    source: live
    direct: true
    provenance:
      model: tiny
      contract: ollama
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
      thinking: not set in the request
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: tool-loop
      stream: true
      file: |-
        {"stream": "both", "tools": [{"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "steps": [{"user": "What is the weather in Taipei?"}, {"assistant": {"reasoning": "I need live data, so I will call the tool.", "tool_calls": [{"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}]}}, {"tool": {"name": "get_weather", "result": "24 °C, rain"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "The tool gave both the temperature and the sky, which is all that was asked.", "content": "It is 24 °C and raining."}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:17456/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\u003cthink\u003e"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\n"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"Let"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" me"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" think"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" I"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" need"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" live"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" data"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":","},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" so"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" I"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" will"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" call"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" the"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" tool"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\n"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\u003c/think\u003e"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\n"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\n"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"I"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" will"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" look"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" that"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" up"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\n"},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","tool_calls":[{"id":"call_4vqjvjnu","index":0,"type":"function","function":{"name":"get_weather","arguments":"{\"city\":\"Taipei\"}"}}]},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","tool_calls":[{"id":"call_ryllebt0","index":1,"type":"function","function":{"name":"get_weather","arguments":"{\"city\":\"Taipei\"}"}}]},"finish_reason":null}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":"tool_calls"}]}

        data: {"id":"chatcmpl-694","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[],"usage":{"prompt_tokens":25,"completion_tokens":73,"total_tokens":98}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000199
      ended: 0.151323
      chunks: |-
        235@38 220@51 221@51 221@51 224@51 219@51 220@51 223@51 223@51 223@51 219@51 221@51 220@56 223@56 223@59 222@60 223@67 219@67 220@67 236@72 220@73 220@73 219@82 223@82 223@83 223@84 221@84 219@91 220@95 354@123 354@144 454@148
- request:
    method: POST
    uri: http://127.0.0.1:17456/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "<think>\nLet me think. I need live data, so I will call the tool.\n</think>\n\nI will look that up.\n", "tool_calls": [{"id": "call_4vqjvjnu", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}, {"id": "call_ryllebt0", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "call_4vqjvjnu", "content": "24 °C, rain"}, {"role": "tool", "tool_call_id": "call_ryllebt0", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\u003cthink\u003e"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\n"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"Right"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" The"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" tool"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" gave"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" both"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" the"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" temperature"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" and"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" the"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" sky"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":","},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" which"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" is"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" all"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" that"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" was"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" asked"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\n"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\u003c/think\u003e"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\n"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\n"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"It"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" is"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" 24"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" °"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"C"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" and"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" raining"},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":"stop"}]}

        data: {"id":"chatcmpl-678","object":"chat.completion.chunk","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[],"usage":{"prompt_tokens":121,"completion_tokens":34,"total_tokens":155}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.155671
      ended: 0.247551
      chunks: |-
        235@35 220@40 223@40 219@40 222@40 223@40 223@40 223@40 222@41 230@47 222@47 222@47 222@56 219@56 224@56 221@56 222@56 223@59 222@63 224@63 219@63 220@65 236@74 220@74 220@74 220@74 221@75 221@89 221@89 219@89 222@89 226@89 219@89 450@89
- request:
    method: POST
    uri: http://127.0.0.1:17456/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"chatcmpl-979","object":"chat.completion","created":1798355630,"model":"tiny","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"assistant","content":"\u003cthink\u003e"},"finish_reason":"length"}],"usage":{"prompt_tokens":25,"completion_tokens":1,"total_tokens":26}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 297@27
