version: 1
metadata:
  hopreplay:
    version: 1
    entry: wrong-parser
    source: live
    direct: true
    provenance:
      model: smollm3-harmony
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
      model_digest: sha256:39ea4babf9d695cf
      parser: harmony
      weights: HuggingFaceTB/SmolLM3-3B at 4 bits
      thinking:
        reasoning_effort: none
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: no-thinking
      stream: false
      file: |-
        {"stream": "both", "params": {"reasoning_effort": "none", "temperature": 0}, "tools": [{"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "steps": [{"user": "What is the weather in Taipei?"}, {"assistant": {"tool_calls": [{"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}]}}, {"tool": {"name": "get_weather", "result": "24 °C, rain"}}, {"assistant": {"content": "It is 24 °C and raining."}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:30176/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "smollm3-harmony", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 400, "reasoning_effort": "none", "temperature": 0}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-705","object":"chat.completion","created":1798704070,"model":"smollm3-harmony","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"assistant","content":""},"finish_reason":"stop"}],"usage":{"prompt_tokens":109,"completion_tokens":21,"total_tokens":130}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 8.6e-05
      ended: 31.835792
      chunks: 1840@31830
      raw_output: |-
        <tool_call>
        {"name": "get_weather", "arguments": {"city": "Taipei"}}
        </tool_call>
- request:
    method: POST
    uri: http://127.0.0.1:30176/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "smollm3-harmony", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1, "reasoning_effort": "none", "temperature": 0, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"chatcmpl-195","object":"chat.completion","created":1798704070,"model":"smollm3-harmony","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"","content":""},"finish_reason":null}],"usage":{"prompt_tokens":0,"completion_tokens":0,"total_tokens":0},"_debug_info":{"rendered_template":"\u003c|im_start|\u003esystem\nReasoning Mode: /no_think\n\n### Tools\n\n\u003ctools\u003e\n{get_weather Current weather of a city {object \u003cnil\u003e \u003cnil\u003e [city] {\"city\":{\"type\":\"string\"}}}}\n\u003c/tools\u003e\n\nFor each function call, return a json object with function name and arguments within \u003ctool_call\u003e\u003c/tool_call\u003e XML tags:\n\u003ctool_call\u003e\n{\"name\": \u003cfunction-name\u003e, \"arguments\": \u003cargs-json-object\u003e}\n\u003c/tool_call\u003e\n\n\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\nWhat is the weather in Taipei?\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n\u003cthink\u003e\n\n\u003c/think\u003e\n"}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 999@271
