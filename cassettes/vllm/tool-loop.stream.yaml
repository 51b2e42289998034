version: 1
metadata:
  hopreplay:
    version: 1
    entry: vllm
    source: live
    direct: true
    provenance:
      model: Qwen/Qwen3-0.6B
      contract: vllm
      endpoint: http://localhost
      engine: scripted
      vllm_version: 0.35.0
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
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-938582b5285957e9","object":"chat.completion.chunk","created":1798268305,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-938582b5285957e9","object":"chat.completion.chunk","created":1798268305,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nI need live"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-938582b5285957e9","object":"chat.completion.chunk","created":1798268305,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" data, so I"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-938582b5285957e9","object":"chat.completion.chunk","created":1798268305,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" will call the tool"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-938582b5285957e9","object":"chat.completion.chunk","created":1798268305,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":".\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-938582b5285957e9","object":"chat.completion.chunk","created":1798268305,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-938582b5285957e9","object":"chat.completion.chunk","created":1798268305,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-bca51b74578a6d9d","type":"function","index":0,"function":{"name":"get_weather"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-938582b5285957e9","object":"chat.completion.chunk","created":1798268305,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-938582b5285957e9","object":"chat.completion.chunk","created":1798268305,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"city"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-938582b5285957e9","object":"chat.completion.chunk","created":1798268305,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-938582b5285957e9","object":"chat.completion.chunk","created":1798268305,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-938582b5285957e9","object":"chat.completion.chunk","created":1798268305,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"T"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-938582b5285957e9","object":"chat.completion.chunk","created":1798268305,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"ai"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-938582b5285957e9","object":"chat.completion.chunk","created":1798268305,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"pei"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-938582b5285957e9","object":"chat.completion.chunk","created":1798268305,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-938582b5285957e9","object":"chat.completion.chunk","created":1798268305,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-938582b5285957e9","object":"chat.completion.chunk","created":1798268305,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-938582b5285957e9","object":"chat.completion.chunk","created":1798268305,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":170,"total_tokens":212,"completion_tokens":42,"completion_tokens_details":{"reasoning_tokens":14}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 9.7e-05
      ended: 0.404292
      chunks: 268@56 264@67 262@79 270@89 254@100 253@121 368@232 309@276 310@288 309@297 309@309 307@320 308@332 309@344 308@358 307@370 287@404 303@404 14@404
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "\n\n", "reasoning": "\nI need live data, so I will call the tool.\n", "tool_calls": [{"id": "chatcmpl-tool-bca51b74578a6d9d", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-bca51b74578a6d9d", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-98b01a67ef7f9ee8","object":"chat.completion.chunk","created":1798268306,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-98b01a67ef7f9ee8","object":"chat.completion.chunk","created":1798268306,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nThe tool gave"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-98b01a67ef7f9ee8","object":"chat.completion.chunk","created":1798268306,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" both the temperature and"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-98b01a67ef7f9ee8","object":"chat.completion.chunk","created":1798268306,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the sky, which"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-98b01a67ef7f9ee8","object":"chat.completion.chunk","created":1798268306,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" is all that was"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-98b01a67ef7f9ee8","object":"chat.completion.chunk","created":1798268306,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" asked.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-98b01a67ef7f9ee8","object":"chat.completion.chunk","created":1798268306,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\nIt is"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-98b01a67ef7f9ee8","object":"chat.completion.chunk","created":1798268306,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" 24 °"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-98b01a67ef7f9ee8","object":"chat.completion.chunk","created":1798268306,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"C and raining"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-98b01a67ef7f9ee8","object":"chat.completion.chunk","created":1798268306,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-98b01a67ef7f9ee8","object":"chat.completion.chunk","created":1798268306,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-98b01a67ef7f9ee8","object":"chat.completion.chunk","created":1798268306,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":232,"total_tokens":267,"completion_tokens":35,"completion_tokens_details":{"reasoning_tokens":19}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.4048
      ended: 0.590593
      chunks: 268@63 266@74 276@85 266@96 267@107 260@118 258@140 255@152 262@163 250@174 281@185 303@185 14@185
...
