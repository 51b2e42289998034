version: 1
metadata:
  hopreplay:
    version: 1
    entry: smollm3
    source: live
    direct: true
    provenance:
      model: smollm3
      contract: ollama
      endpoint: http://localhost
      ollama_version: 0.24.0
      launch_arguments:
      - installed/ollama-0.24.0/bin/ollama
      - serve
      chat_template_hash: sha256:475ce7c2e7f759a3
      capabilities:
      - completion
      - thinking
      - tools
      model_digest: sha256:f3ec93d5796c2977
      weights: HuggingFaceTB/SmolLM3-3B at 4 bits
      thinking:
        reasoning_effort: none
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: bare-json
      stream: true
      file: |-
        {"stream": "both", "params": {"reasoning_effort": "none", "temperature": 1, "seed": 1}, "tools": [{"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "steps": [{"user": "What is the weather in Taipei?"}, {"assistant": {"tool_calls": [{"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}]}}, {"tool": {"name": "get_weather", "result": "24 °C, rain"}}, {"assistant": {"content": "It is 24 °C and raining."}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:27860/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "smollm3", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}, "max_tokens": 400, "reasoning_effort": "none", "temperature": 1, "seed": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703709,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" {\""},"finish_reason":null}]}

        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703710,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"name"},"finish_reason":null}]}

        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703711,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\":"},"finish_reason":null}]}

        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703712,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" \""},"finish_reason":null}]}

        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703712,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"get"},"finish_reason":null}]}

        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703713,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"_weather"},"finish_reason":null}]}

        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703714,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\","},"finish_reason":null}]}

        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703715,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" \""},"finish_reason":null}]}

        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703716,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"arguments"},"finish_reason":null}]}

        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703717,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\":"},"finish_reason":null}]}

        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703717,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" {\""},"finish_reason":null}]}

        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703718,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"city"},"finish_reason":null}]}

        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703719,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\":"},"finish_reason":null}]}

        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703720,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" \""},"finish_reason":null}]}

        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703721,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"Tai"},"finish_reason":null}]}

        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703722,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"pei"},"finish_reason":null}]}

        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703723,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"\"}}"},"finish_reason":null}]}

        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703724,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":"stop"}]}

        data: {"id":"chatcmpl-975","object":"chat.completion.chunk","created":1798703724,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[],"usage":{"prompt_tokens":109,"completion_tokens":18,"total_tokens":127}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000119
      ended: 16.334238
      chunks: 316@1672 325@2537 314@3470 314@4344 320@5196 348@6129 315@6992 316@7783 356@8571 315@9372 318@10170 324@11063 314@11935 314@12897 317@13779 321@14662 320@15491 456@16332
      raw_output: ' {"name": "get_weather", "arguments": {"city": "Taipei"}}'
- request:
    method: POST
    uri: http://127.0.0.1:27860/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "smollm3", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1, "reasoning_effort": "none", "temperature": 1, "seed": 1, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"chatcmpl-946","object":"chat.completion","created":1798703725,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"","content":""},"finish_reason":null}],"usage":{"prompt_tokens":0,"completion_tokens":0,"total_tokens":0},"_debug_info":{"rendered_template":"\u003c|im_start|\u003esystem\nReasoning Mode: /no_think\n\n### Tools\n\n\u003ctools\u003e\n{get_weather Current weather of a city {object \u003cnil\u003e \u003cnil\u003e [city] {\"city\":{\"type\":\"string\"}}}}\n\u003c/tools\u003e\n\nFor each function call, return a json object with function name and arguments within \u003ctool_call\u003e\u003c/tool_call\u003e XML tags:\n\u003ctool_call\u003e\n{\"name\": \u003cfunction-name\u003e, \"arguments\": \u003cargs-json-object\u003e}\n\u003c/tool_call\u003e\n\n\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\nWhat is the weather in Taipei?\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n\u003cthink\u003e\n\n\u003c/think\u003e\n"}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 991@841
