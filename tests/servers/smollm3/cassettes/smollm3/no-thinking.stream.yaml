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
      stream: true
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
      {"model": "smollm3", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}, "max_tokens": 400, "reasoning_effort": "none", "temperature": 0}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703770,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703771,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703772,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703773,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703774,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703775,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703776,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703777,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703778,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703779,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703780,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703781,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703782,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703783,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703784,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703785,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703786,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703787,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703788,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","tool_calls":[{"id":"call_9sdemu5u","index":0,"type":"function","function":{"name":"get_weather","arguments":"{\"city\":\"Taipei\"}"}}]},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703789,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703789,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":"tool_calls"}]}

        data: {"id":"chatcmpl-361","object":"chat.completion.chunk","created":1798703789,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[],"usage":{"prompt_tokens":109,"completion_tokens":21,"total_tokens":130}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000116
      ended: 20.76476
      chunks: 358@1556 306@2362 313@3199 323@4144 313@5179 312@6226 318@7170 340@8210 312@9155 313@10178 347@11198 313@12194 313@13151 320@14198 311@15182 312@16167 315@17179 318@18139 458@19026 364@20006 462@20750
      raw_output: |-
        <tool_call>
        {"name": "get_weather", "arguments": {"city": "Taipei"}}
        </tool_call>
- request:
    method: POST
    uri: http://127.0.0.1:27860/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "smollm3", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_9sdemu5u", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "call_9sdemu5u", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}, "max_tokens": 400, "reasoning_effort": "none", "temperature": 0}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"id":"chatcmpl-110","object":"chat.completion.chunk","created":1798703803,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"The"},"finish_reason":null}]}

        data: {"id":"chatcmpl-110","object":"chat.completion.chunk","created":1798703804,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" weather"},"finish_reason":null}]}

        data: {"id":"chatcmpl-110","object":"chat.completion.chunk","created":1798703805,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" in"},"finish_reason":null}]}

        data: {"id":"chatcmpl-110","object":"chat.completion.chunk","created":1798703806,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" Taipei"},"finish_reason":null}]}

        data: {"id":"chatcmpl-110","object":"chat.completion.chunk","created":1798703807,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" is"},"finish_reason":null}]}

        data: {"id":"chatcmpl-110","object":"chat.completion.chunk","created":1798703808,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" currently"},"finish_reason":null}]}

        data: {"id":"chatcmpl-110","object":"chat.completion.chunk","created":1798703809,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" "},"finish_reason":null}]}

        data: {"id":"chatcmpl-110","object":"chat.completion.chunk","created":1798703810,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"24"},"finish_reason":null}]}

        data: {"id":"chatcmpl-110","object":"chat.completion.chunk","created":1798703810,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" °"},"finish_reason":null}]}

        data: {"id":"chatcmpl-110","object":"chat.completion.chunk","created":1798703811,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"C"},"finish_reason":null}]}

        data: {"id":"chatcmpl-110","object":"chat.completion.chunk","created":1798703812,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" with"},"finish_reason":null}]}

        data: {"id":"chatcmpl-110","object":"chat.completion.chunk","created":1798703813,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" rain"},"finish_reason":null}]}

        data: {"id":"chatcmpl-110","object":"chat.completion.chunk","created":1798703814,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"."},"finish_reason":null}]}

        data: {"id":"chatcmpl-110","object":"chat.completion.chunk","created":1798703815,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":"stop"}]}

        data: {"id":"chatcmpl-110","object":"chat.completion.chunk","created":1798703815,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[],"usage":{"prompt_tokens":147,"completion_tokens":14,"total_tokens":161}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 20.765152
      ended: 45.757496
      chunks: 316@13417 346@14568 317@15598 340@16535 317@17423 357@18245 304@19199 311@20106 316@20923 309@21754 329@22570 328@23337 305@24194 456@24988
      raw_output: The weather in Taipei is currently 24 °C with rain.
- request:
    method: POST
    uri: http://127.0.0.1:27860/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "smollm3", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_9sdemu5u", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\":\"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "call_9sdemu5u", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1, "reasoning_effort": "none", "temperature": 0, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"chatcmpl-738","object":"chat.completion","created":1798703815,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"","content":""},"finish_reason":null}],"usage":{"prompt_tokens":0,"completion_tokens":0,"total_tokens":0},"_debug_info":{"rendered_template":"\u003c|im_start|\u003esystem\nReasoning Mode: /no_think\n\n### Tools\n\n\u003ctools\u003e\n{get_weather Current weather of a city {object \u003cnil\u003e \u003cnil\u003e [city] {\"city\":{\"type\":\"string\"}}}}\n\u003c/tools\u003e\n\nFor each function call, return a json object with function name and arguments within \u003ctool_call\u003e\u003c/tool_call\u003e XML tags:\n\u003ctool_call\u003e\n{\"name\": \u003cfunction-name\u003e, \"arguments\": \u003cargs-json-object\u003e}\n\u003c/tool_call\u003e\n\n\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\nWhat is the weather in Taipei?\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n\u003cthink\u003e\n\n\u003c/think\u003e\n\u003ctool_call\u003e\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\"}}\n\u003c/tool_call\u003e\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\n24 °C, rain\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n\u003cthink\u003e\n\n\u003c/think\u003e\n"}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1261@749
- request:
    method: POST
    uri: http://127.0.0.1:27860/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "smollm3", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "", "tool_calls": [{"id": "call_9sdemu5u", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\", \"remark\": \" hopreplay0mark\"}"}}]}, {"role": "tool", "tool_call_id": "call_9sdemu5u", "content": "24 \u00b0C, rain hopreplay1mark"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1, "reasoning_effort": "none", "temperature": 0, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"chatcmpl-390","object":"chat.completion","created":1798703816,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"","content":""},"finish_reason":null}],"usage":{"prompt_tokens":0,"completion_tokens":0,"total_tokens":0},"_debug_info":{"rendered_template":"\u003c|im_start|\u003esystem\nReasoning Mode: /no_think\n\n### Tools\n\n\u003ctools\u003e\n{get_weather Current weather of a city {object \u003cnil\u003e \u003cnil\u003e [city] {\"city\":{\"type\":\"string\"}}}}\n\u003c/tools\u003e\n\nFor each function call, return a json object with function name and arguments within \u003ctool_call\u003e\u003c/tool_call\u003e XML tags:\n\u003ctool_call\u003e\n{\"name\": \u003cfunction-name\u003e, \"arguments\": \u003cargs-json-object\u003e}\n\u003c/tool_call\u003e\n\n\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\nWhat is the weather in Taipei?\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n\u003cthink\u003e\n\n\u003c/think\u003e\n\u003ctool_call\u003e\n{\"name\": \"get_weather\", \"arguments\": {\"city\":\"Taipei\",\"remark\":\" hopreplay0mark\"}}\n\u003c/tool_call\u003e\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\n24 °C, rain hopreplay1mark\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n\u003cthink\u003e\n\n\u003c/think\u003e\n"}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1307@873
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
        {"id":"chatcmpl-669","object":"chat.completion","created":1798703817,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"","content":""},"finish_reason":null}],"usage":{"prompt_tokens":0,"completion_tokens":0,"total_tokens":0},"_debug_info":{"rendered_template":"\u003c|im_start|\u003esystem\nReasoning Mode: /no_think\n\n### Tools\n\n\u003ctools\u003e\n{get_weather Current weather of a city {object \u003cnil\u003e \u003cnil\u003e [city] {\"city\":{\"type\":\"string\"}}}}\n\u003c/tools\u003e\n\nFor each function call, return a json object with function name and arguments within \u003ctool_call\u003e\u003c/tool_call\u003e XML tags:\n\u003ctool_call\u003e\n{\"name\": \u003cfunction-name\u003e, \"arguments\": \u003cargs-json-object\u003e}\n\u003c/tool_call\u003e\n\n\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\nWhat is the weather in Taipei?\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n\u003cthink\u003e\n\n\u003c/think\u003e\n"}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 991@797
