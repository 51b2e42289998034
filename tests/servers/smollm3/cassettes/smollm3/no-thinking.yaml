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
      name: no-thinking
      stream: false
      file: |-
        {"stream": "both", "params": {"reasoning_effort": "none", "temperature": 0}, "tools": [{"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "steps": [{"user": "What is the weather in Taipei?"}, {"assistant": {"tool_calls": [{"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}]}}, {"tool": {"name": "get_weather", "result": "24 °C, rain"}}, {"assistant": {"content": "It is 24 °C and raining."}}]}
    proof: rendered prompt
    proofs:
    - {place: '1.1', names: [tool_calls], reached: true, better_name: null}
    - {place: '1.1', names: [tool_results], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:27860/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "smollm3", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 400, "reasoning_effort": "none", "temperature": 0}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-676","object":"chat.completion","created":1798703743,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"assistant","content":"","tool_calls":[{"id":"call_og554o56","index":0,"type":"function","function":{"name":"get_weather","arguments":"{\"city\":\"Taipei\"}"}}]},"finish_reason":"tool_calls"}],"usage":{"prompt_tokens":109,"completion_tokens":21,"total_tokens":130}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000115
      ended: 17.995433
      chunks: 1974@17989
      raw_output: |-
        <tool_call>
        {"name": "get_weather", "arguments": {"city": "Taipei"}}
        </tool_call>
- request:
    method: POST
    uri: http://127.0.0.1:27860/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "smollm3", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_og554o56", "index": 0, "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "call_og554o56", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 400, "reasoning_effort": "none", "temperature": 0}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-631","object":"chat.completion","created":1798703766,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"assistant","content":"The weather in Taipei is currently 24 °C with rain."},"finish_reason":"stop"}],"usage":{"prompt_tokens":147,"completion_tokens":14,"total_tokens":161}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 17.995595
      ended: 40.633784
      chunks: 1306@22621
      raw_output: The weather in Taipei is currently 24 °C with rain.
- request:
    method: POST
    uri: http://127.0.0.1:27860/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "smollm3", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_og554o56", "index": 0, "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "call_og554o56", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1, "reasoning_effort": "none", "temperature": 0, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"chatcmpl-823","object":"chat.completion","created":1798703767,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"","content":""},"finish_reason":null}],"usage":{"prompt_tokens":0,"completion_tokens":0,"total_tokens":0},"_debug_info":{"rendered_template":"\u003c|im_start|\u003esystem\nReasoning Mode: /no_think\n\n### Tools\n\n\u003ctools\u003e\n{get_weather Current weather of a city {object \u003cnil\u003e \u003cnil\u003e [city] {\"city\":{\"type\":\"string\"}}}}\n\u003c/tools\u003e\n\nFor each function call, return a json object with function name and arguments within \u003ctool_call\u003e\u003c/tool_call\u003e XML tags:\n\u003ctool_call\u003e\n{\"name\": \u003cfunction-name\u003e, \"arguments\": \u003cargs-json-object\u003e}\n\u003c/tool_call\u003e\n\n\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\nWhat is the weather in Taipei?\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n\u003cthink\u003e\n\n\u003c/think\u003e\n\u003ctool_call\u003e\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\"}}\n\u003c/tool_call\u003e\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\n24 °C, rain\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n\u003cthink\u003e\n\n\u003c/think\u003e\n"}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1261@876
- request:
    method: POST
    uri: http://127.0.0.1:27860/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "smollm3", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_og554o56", "index": 0, "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\", \"remark\": \" hopreplay0mark\"}"}}]}, {"role": "tool", "tool_call_id": "call_og554o56", "content": "24 \u00b0C, rain hopreplay1mark"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1, "reasoning_effort": "none", "temperature": 0, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"chatcmpl-330","object":"chat.completion","created":1798703768,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"","content":""},"finish_reason":null}],"usage":{"prompt_tokens":0,"completion_tokens":0,"total_tokens":0},"_debug_info":{"rendered_template":"\u003c|im_start|\u003esystem\nReasoning Mode: /no_think\n\n### Tools\n\n\u003ctools\u003e\n{get_weather Current weather of a city {object \u003cnil\u003e \u003cnil\u003e [city] {\"city\":{\"type\":\"string\"}}}}\n\u003c/tools\u003e\n\nFor each function call, return a json object with function name and arguments within \u003ctool_call\u003e\u003c/tool_call\u003e XML tags:\n\u003ctool_call\u003e\n{\"name\": \u003cfunction-name\u003e, \"arguments\": \u003cargs-json-object\u003e}\n\u003c/tool_call\u003e\n\n\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\nWhat is the weather in Taipei?\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n\u003cthink\u003e\n\n\u003c/think\u003e\n\u003ctool_call\u003e\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\",\"remark\":\" hopreplay0mark\"}}\n\u003c/tool_call\u003e\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\n24 °C, rain hopreplay1mark\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n\u003cthink\u003e\n\n\u003c/think\u003e\n"}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1307@937
- request:
    method: POST
    uri: http://127.0.0.1:27860/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "smollm3", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1, "reasoning_effort": "none", "temperature": 0, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"chatcmpl-90","object":"chat.completion","created":1798703768,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"","content":""},"finish_reason":null}],"usage":{"prompt_tokens":0,"completion_tokens":0,"total_tokens":0},"_debug_info":{"rendered_template":"\u003c|im_start|\u003esystem\nReasoning Mode: /no_think\n\n### Tools\n\n\u003ctools\u003e\n{get_weather Current weather of a city {object \u003cnil\u003e \u003cnil\u003e [city] {\"city\":{\"type\":\"string\"}}}}\n\u003c/tools\u003e\n\nFor each function call, return a json object with function name and arguments within \u003ctool_call\u003e\u003c/tool_call\u003e XML tags:\n\u003ctool_call\u003e\n{\"name\": \u003cfunction-name\u003e, \"arguments\": \u003cargs-json-object\u003e}\n\u003c/tool_call\u003e\n\n\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\nWhat is the weather in Taipei?\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n\u003cthink\u003e\n\n\u003c/think\u003e\n"}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 990@788
