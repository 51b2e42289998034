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
      name: sequential-calls
      stream: true
      file: |-
        {"stream": "both", "tools": [{"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}, {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}, {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}], "steps": [{"user": "Find the customer ines@example.com, get her latest order, and track its parcel."}, {"assistant": {"reasoning": "Orders are filed by customer id, and so far I have only an email address.", "tool_calls": [{"name": "find_customer", "arguments": "{\"email\": \"ines@example.com\"}"}]}}, {"tool": {"name": "find_customer", "result": "customer C-5821"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "She is C-5821. Her latest order should give me a tracking number.", "tool_calls": [{"name": "latest_order", "arguments": "{\"customer_id\": \"C-5821\"}"}]}}, {"tool": {"name": "latest_order", "result": "order 90417, tracking PT448120"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "Order 90417 shipped as PT448120, so the carrier can say where it is.", "tool_calls": [{"name": "track_parcel", "arguments": "{\"tracking\": \"PT448120\"}"}]}}, {"tool": {"name": "track_parcel", "result": "out for delivery in Porto, due by 18:00"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "That completes the trail from the address to the parcel.", "content": "Order 90417 is out for delivery in Porto and should arrive by 18:00."}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Find the customer ines@example.com, get her latest order, and track its parcel."}], "tools": [{"type": "function", "function": {"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}}, {"type": "function", "function": {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}}, {"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nOrders are"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" filed by customer id"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":", and so far"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" I have only an"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" email address.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-84a147bc000a07e3","type":"function","index":0,"function":{"name":"find_customer"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"email"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"ines"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"@"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"example"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"."}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"com"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-be3dcabed269222c","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":313,"total_tokens":363,"completion_tokens":50,"completion_tokens_details":{"reasoning_tokens":20}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000162
      ended: 0.4493
      chunks: 268@69 263@78 272@89 263@101 266@115 268@126 253@148 370@258 309@302 311@313 309@325 309@336 310@347 307@358 313@369 307@381 309@392 308@403 307@415 287@449 303@449 14@449
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Find the customer ines@example.com, get her latest order, and track its parcel."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nOrders are filed by customer id, and so far I have only an email address.\n", "tool_calls": [{"id": "chatcmpl-tool-84a147bc000a07e3", "type": "function", "function": {"name": "find_customer", "arguments": "{\"email\": \"ines@example.com\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-84a147bc000a07e3", "content": "customer C-5821"}], "tools": [{"type": "function", "function": {"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}}, {"type": "function", "function": {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}}, {"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nShe is C"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"-582"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"1. Her latest"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" order should give me"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" a tracking number."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-8d47a9e90ea5e5a5","type":"function","index":0,"function":{"name":"latest_order"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"customer"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"_"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"id"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"C"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"-"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"5"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"8"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"2"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"1"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ad7925eff0f0a4cf","object":"chat.completion.chunk","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":384,"total_tokens":438,"completion_tokens":54,"completion_tokens_details":{"reasoning_tokens":21}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.449835
      ended: 0.954033
      chunks: |-
        268@59 261@71 255@82 264@96 272@106 270@117 253@128 253@152 369@261 309@308 314@320 307@331 308@343 309@354 309@365 307@379 307@393 307@409 307@420 307@430 307@443 308@454 307@466 287@504 303@504 14@504
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Find the customer ines@example.com, get her latest order, and track its parcel."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nOrders are filed by customer id, and so far I have only an email address.\n", "tool_calls": [{"id": "chatcmpl-tool-84a147bc000a07e3", "type": "function", "function": {"name": "find_customer", "arguments": "{\"email\": \"ines@example.com\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-84a147bc000a07e3", "content": "customer C-5821"}, {"role": "assistant", "content": "\n\n", "reasoning": "\nShe is C-5821. Her latest order should give me a tracking number.\n", "tool_calls": [{"id": "chatcmpl-tool-8d47a9e90ea5e5a5", "type": "function", "function": {"name": "latest_order", "arguments": "{\"customer_id\": \"C-5821\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-8d47a9e90ea5e5a5", "content": "order 90417, tracking PT448120"}], "tools": [{"type": "function", "function": {"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}}, {"type": "function", "function": {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}}, {"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nOrder 9"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"0417"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" shipped as PT4"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"4812"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"0, so the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" carrier can say where"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" it is.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-84ae7361ea73af8f","type":"function","index":0,"function":{"name":"track_parcel"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"tracking"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"PT"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"4"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"4"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"8"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"1"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"2"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"0"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-84f03e048a97ca25","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":468,"total_tokens":529,"completion_tokens":61,"completion_tokens_details":{"reasoning_tokens":28}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.954669
      ended: 1.479775
      chunks: |-
        268@74 260@85 255@97 266@108 255@120 260@131 273@142 260@153 253@176 369@305 309@350 314@362 309@373 309@384 308@395 307@407 307@418 307@429 307@443 307@455 307@466 308@481 307@489 287@525 303@525 14@525
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Find the customer ines@example.com, get her latest order, and track its parcel."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nOrders are filed by customer id, and so far I have only an email address.\n", "tool_calls": [{"id": "chatcmpl-tool-84a147bc000a07e3", "type": "function", "function": {"name": "find_customer", "arguments": "{\"email\": \"ines@example.com\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-84a147bc000a07e3", "content": "customer C-5821"}, {"role": "assistant", "content": "\n\n", "reasoning": "\nShe is C-5821. Her latest order should give me a tracking number.\n", "tool_calls": [{"id": "chatcmpl-tool-8d47a9e90ea5e5a5", "type": "function", "function": {"name": "latest_order", "arguments": "{\"customer_id\": \"C-5821\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-8d47a9e90ea5e5a5", "content": "order 90417, tracking PT448120"}, {"role": "assistant", "content": "\n\n", "reasoning": "\nOrder 90417 shipped as PT448120, so the carrier can say where it is.\n", "tool_calls": [{"id": "chatcmpl-tool-84ae7361ea73af8f", "type": "function", "function": {"name": "track_parcel", "arguments": "{\"tracking\": \"PT448120\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-84ae7361ea73af8f", "content": "out for delivery in Porto, due by 18:00"}], "tools": [{"type": "function", "function": {"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}}, {"type": "function", "function": {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}}, {"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-9fa665e36a663f8a","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-9fa665e36a663f8a","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nThat completes the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9fa665e36a663f8a","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" trail from the address"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9fa665e36a663f8a","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" to the parcel."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9fa665e36a663f8a","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9fa665e36a663f8a","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\nOrder "},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9fa665e36a663f8a","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"9041"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9fa665e36a663f8a","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"7 is out for"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9fa665e36a663f8a","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" delivery in Porto"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9fa665e36a663f8a","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" and should arrive by"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9fa665e36a663f8a","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" 18:"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9fa665e36a663f8a","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"00."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9fa665e36a663f8a","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9fa665e36a663f8a","object":"chat.completion.chunk","created":1798268304,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":558,"total_tokens":601,"completion_tokens":43,"completion_tokens_details":{"reasoning_tokens":13}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 1.480447
      ended: 1.682005
      chunks: 268@55 271@65 274@77 266@88 253@99 259@121 253@133 261@145 267@156 270@166 253@178 252@189 281@201 303@201 14@201
...
