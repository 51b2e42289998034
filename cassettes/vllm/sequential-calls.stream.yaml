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
      vllm_version: 0.35.0
      launch_arguments: unknown
      reasoning_parser: unknown
      tool_parser: unknown
      chat_template_hash: unknown
      image_digest: unknown
      engine: scripted
      thinking: not set in the request
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: sequential-calls
      stream: true
      file: |-
        {"stream": "both", "tools": [{"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}, {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}, {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}], "steps": [{"user": "Find the customer ines@example.com, get her latest order, and track its parcel."}, {"assistant": {"reasoning": "Orders are filed by customer id, and so far I have only an email address.", "tool_calls": [{"name": "find_customer", "arguments": "{\"email\": \"ines@example.com\"}"}]}}, {"tool": {"name": "find_customer", "result": "customer C-5821"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "She is C-5821. Her latest order should give me a tracking number.", "tool_calls": [{"name": "latest_order", "arguments": "{\"customer_id\": \"C-5821\"}"}]}}, {"tool": {"name": "latest_order", "result": "order 90417, tracking PT448120"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "Order 90417 shipped as PT448120, so the carrier can say where it is.", "tool_calls": [{"name": "track_parcel", "arguments": "{\"tracking\": \"PT448120\"}"}]}}, {"tool": {"name": "track_parcel", "result": "out for delivery in Porto, due by 18:00"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "That completes the trail from the address to the parcel.", "content": "Order 90417 is out for delivery in Porto and should arrive by 18:00."}}]}
    proof: token ids
    proofs:
    - {place: '1.1', names: [reasoning], reached: true, better_name: null}
    - {place: '1.2', names: [reasoning], reached: true, better_name: null}
    - {place: '1.3', names: [reasoning], reached: true, better_name: null}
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
        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nOrders are"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" filed by customer id"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":", and so far"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" I have only an"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" email address.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-acdb864053f04e05","type":"function","index":0,"function":{"name":"find_customer"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"email"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"ines"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"@"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"example"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"."}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"com"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-918d251eb437ffad","object":"chat.completion.chunk","created":1798269044,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":313,"total_tokens":363,"completion_tokens":50,"completion_tokens_details":{"reasoning_tokens":20}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000107
      ended: 0.419229
      chunks: 268@37 263@47 272@58 263@70 266@81 268@92 253@115 370@225 309@269 311@281 309@292 309@303 310@314 307@326 313@337 307@349 309@360 308@372 307@383 287@419 303@419 14@419
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Find the customer ines@example.com, get her latest order, and track its parcel."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nOrders are filed by customer id, and so far I have only an email address.\n", "tool_calls": [{"id": "chatcmpl-tool-acdb864053f04e05", "type": "function", "function": {"name": "find_customer", "arguments": "{\"email\": \"ines@example.com\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-acdb864053f04e05", "content": "customer C-5821"}], "tools": [{"type": "function", "function": {"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}}, {"type": "function", "function": {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}}, {"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nShe is C"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"-582"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"1. Her latest"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" order should give me"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" a tracking number."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-b67a98c262129277","type":"function","index":0,"function":{"name":"latest_order"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"customer"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"_"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"id"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"C"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"-"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"5"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"8"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"2"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"1"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b665d49eda66a96e","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":384,"total_tokens":438,"completion_tokens":54,"completion_tokens_details":{"reasoning_tokens":21}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.419934
      ended: 0.889812
      chunks: |-
        268@40 261@51 255@62 264@73 272@85 270@100 253@110 253@132 369@245 309@288 314@299 307@311 308@322 309@333 309@343 307@354 307@366 307@378 307@389 307@400 307@412 308@425 307@437 287@470 303@470 14@470
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Find the customer ines@example.com, get her latest order, and track its parcel."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nOrders are filed by customer id, and so far I have only an email address.\n", "tool_calls": [{"id": "chatcmpl-tool-acdb864053f04e05", "type": "function", "function": {"name": "find_customer", "arguments": "{\"email\": \"ines@example.com\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-acdb864053f04e05", "content": "customer C-5821"}, {"role": "assistant", "content": "\n\n", "reasoning": "\nShe is C-5821. Her latest order should give me a tracking number.\n", "tool_calls": [{"id": "chatcmpl-tool-b67a98c262129277", "type": "function", "function": {"name": "latest_order", "arguments": "{\"customer_id\": \"C-5821\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-b67a98c262129277", "content": "order 90417, tracking PT448120"}], "tools": [{"type": "function", "function": {"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}}, {"type": "function", "function": {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}}, {"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nOrder 9"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"0417"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" shipped as PT4"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"4812"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"0, so the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" carrier can say where"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" it is.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-a322883650ee9342","type":"function","index":0,"function":{"name":"track_parcel"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"tracking"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"PT"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"4"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"4"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"8"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"1"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"2"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"0"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b31888ed325c6a2b","object":"chat.completion.chunk","created":1798269045,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":468,"total_tokens":529,"completion_tokens":61,"completion_tokens_details":{"reasoning_tokens":28}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.890358
      ended: 1.375379
      chunks: 268@42 260@54 255@65 266@76 255@87 260@99 273@110 260@120 253@143 369@264 309@310 314@321 309@331 309@343 308@354 307@367 307@378 307@391 307@402 307@415 307@426 308@437 307@449 287@485 303@485 14@485
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Find the customer ines@example.com, get her latest order, and track its parcel."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nOrders are filed by customer id, and so far I have only an email address.\n", "tool_calls": [{"id": "chatcmpl-tool-acdb864053f04e05", "type": "function", "function": {"name": "find_customer", "arguments": "{\"email\": \"ines@example.com\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-acdb864053f04e05", "content": "customer C-5821"}, {"role": "assistant", "content": "\n\n", "reasoning": "\nShe is C-5821. Her latest order should give me a tracking number.\n", "tool_calls": [{"id": "chatcmpl-tool-b67a98c262129277", "type": "function", "function": {"name": "latest_order", "arguments": "{\"customer_id\": \"C-5821\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-b67a98c262129277", "content": "order 90417, tracking PT448120"}, {"role": "assistant", "content": "\n\n", "reasoning": "\nOrder 90417 shipped as PT448120, so the carrier can say where it is.\n", "tool_calls": [{"id": "chatcmpl-tool-a322883650ee9342", "type": "function", "function": {"name": "track_parcel", "arguments": "{\"tracking\": \"PT448120\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-a322883650ee9342", "content": "out for delivery in Porto, due by 18:00"}], "tools": [{"type": "function", "function": {"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}}, {"type": "function", "function": {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}}, {"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-85fe34b9bd711055","object":"chat.completion.chunk","created":1798269046,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-85fe34b9bd711055","object":"chat.completion.chunk","created":1798269046,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nThat completes the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-85fe34b9bd711055","object":"chat.completion.chunk","created":1798269046,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" trail from the address"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-85fe34b9bd711055","object":"chat.completion.chunk","created":1798269046,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" to the parcel."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-85fe34b9bd711055","object":"chat.completion.chunk","created":1798269046,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-85fe34b9bd711055","object":"chat.completion.chunk","created":1798269046,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\nOrder "},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-85fe34b9bd711055","object":"chat.completion.chunk","created":1798269046,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"9041"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-85fe34b9bd711055","object":"chat.completion.chunk","created":1798269046,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"7 is out for"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-85fe34b9bd711055","object":"chat.completion.chunk","created":1798269046,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" delivery in Porto"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-85fe34b9bd711055","object":"chat.completion.chunk","created":1798269046,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" and should arrive by"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-85fe34b9bd711055","object":"chat.completion.chunk","created":1798269046,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" 18:"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-85fe34b9bd711055","object":"chat.completion.chunk","created":1798269046,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"00."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-85fe34b9bd711055","object":"chat.completion.chunk","created":1798269046,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-85fe34b9bd711055","object":"chat.completion.chunk","created":1798269046,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":558,"total_tokens":601,"completion_tokens":43,"completion_tokens_details":{"reasoning_tokens":13}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 1.376164
      ended: 1.580975
      chunks: 268@57 271@69 274@80 266@92 253@103 259@125 253@136 261@148 267@160 270@172 253@183 252@193 281@204 303@205 14@205
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Find the customer ines@example.com, get her latest order, and track its parcel."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nOrders are filed by customer id, and so far I have only an email address.\n", "tool_calls": [{"id": "chatcmpl-tool-acdb864053f04e05", "type": "function", "function": {"name": "find_customer", "arguments": "{\"email\": \"ines@example.com\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-acdb864053f04e05", "content": "customer C-5821"}, {"role": "assistant", "content": "\n\n", "reasoning": "\nShe is C-5821. Her latest order should give me a tracking number.\n", "tool_calls": [{"id": "chatcmpl-tool-b67a98c262129277", "type": "function", "function": {"name": "latest_order", "arguments": "{\"customer_id\": \"C-5821\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-b67a98c262129277", "content": "order 90417, tracking PT448120"}, {"role": "assistant", "content": "\n\n", "reasoning": "\nOrder 90417 shipped as PT448120, so the carrier can say where it is.\n", "tool_calls": [{"id": "chatcmpl-tool-a322883650ee9342", "type": "function", "function": {"name": "track_parcel", "arguments": "{\"tracking\": \"PT448120\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-a322883650ee9342", "content": "out for delivery in Porto, due by 18:00"}], "tools": [{"type": "function", "function": {"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}}, {"type": "function", "function": {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}}, {"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}}], "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-907674c87d493dfd","object":"chat.completion","created":1798269046,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":558,"total_tokens":559,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,7647,79,31678,1002,476,10079,1799,476,504,7742,4492,338,12698,288,354,4106,2014,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,10349,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,10349,3222,17859,109,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,25887,79,2559,1002,476,10079,1799,476,49,7742,506,768,2765,1686,28,351,624,9524,1230,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,31678,79,311,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,31678,79,311,3222,17859,109,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,16922,79,1095,5906,1002,476,10079,1799,476,9576,253,35598,314,1209,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,33454,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,33454,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,11933,260,7742,281,266,48,7434,30,824,28,820,874,6008,1686,28,284,4320,624,35598,30,2,198,1,520,9531,198,49152,198,6882,11503,359,16221,411,7742,4492,28,284,588,1869,339,457,805,354,4106,2014,30,198,49153,16506,49154,198,39428,1245,1799,476,7647,79,31678,1002,476,24370,1799,9583,10349,1799,476,884,48,7434,30,824,18,17859,198,49155,2,198,1,4093,198,49156,198,31678,340,29,37,40,34,33,198,49157,2,198,1,520,9531,198,49152,198,8113,314,340,29,37,40,34,33,30,3488,6008,1686,868,1928,549,253,9524,1230,30,198,49153,16506,49154,198,39428,1245,1799,476,25887,79,2559,1002,476,24370,1799,9583,31678,79,311,1799,476,51,29,37,40,34,33,18,17859,198,49155,2,198,1,4093,198,49156,198,2559,216,41,32,36,33,39,28,9524,26731,36,36,40,33,34,32,198,49157,2,198,1,520,9531,198,49152,198,22977,216,41,32,36,33,39,21975,347,26731,36,36,40,33,34,32,28,588,260,14830,416,1643,837,357,314,30,198,49153,16506,49154,198,39428,1245,1799,476,16922,79,1095,5906,1002,476,24370,1799,9583,33454,1799,476,9848,36,36,40,33,34,32,18,17859,198,49155,2,198,1,4093,198,49156,198,447,327,7037,281,5403,95,28,1568,411,216,33,40,42,32,32,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 3172@39
- request:
    method: POST
    uri: http://127.0.0.1:8035/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 7647, 79, 31678, 1002, 476, 10079, 1799, 476, 504, 7742, 4492, 338, 12698, 288, 354, 4106, 2014, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 10349, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 10349, 3222, 17859, 109, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 25887, 79, 2559, 1002, 476, 10079, 1799, 476, 49, 7742, 506, 768, 2765, 1686, 28, 351, 624, 9524, 1230, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 31678, 79, 311, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 31678, 79, 311, 3222, 17859, 109, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 16922, 79, 1095, 5906, 1002, 476, 10079, 1799, 476, 9576, 253, 35598, 314, 1209, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 33454, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 33454, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 11933, 260, 7742, 281, 266, 48, 7434, 30, 824, 28, 820, 874, 6008, 1686, 28, 284, 4320, 624, 35598, 30, 2, 198, 1, 520, 9531, 198, 49152, 198, 6882, 11503, 359, 16221, 411, 7742, 4492, 28, 284, 588, 1869, 339, 457, 805, 354, 4106, 2014, 30, 198, 49153, 16506, 49154, 198, 39428, 1245, 1799, 476, 7647, 79, 31678, 1002, 476, 24370, 1799, 9583, 10349, 1799, 476, 884, 48, 7434, 30, 824, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 31678, 340, 29, 37, 40, 34, 33, 198, 49157, 2, 198, 1, 520, 9531, 198, 49152, 198, 8113, 314, 340, 29, 37, 40, 34, 33, 30, 3488, 6008, 1686, 868, 1928, 549, 253, 9524, 1230, 30, 198, 49153, 16506, 49154, 198, 39428, 1245, 1799, 476, 25887, 79, 2559, 1002, 476, 24370, 1799, 9583, 31678, 79, 311, 1799, 476, 51, 29, 37, 40, 34, 33, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 2559, 216, 41, 32, 36, 33, 39, 28, 9524, 26731, 36, 36, 40, 33, 34, 32, 198, 49157, 2, 198, 1, 520, 9531, 198, 49152, 198, 22977, 216, 41, 32, 36, 33, 39, 21975, 347, 26731, 36, 36, 40, 33, 34, 32, 28, 588, 260, 14830, 416, 1643, 837, 357, 314, 30, 198, 49153, 16506, 49154, 198, 39428, 1245, 1799, 476, 16922, 79, 1095, 5906, 1002, 476, 24370, 1799, 9583, 33454, 1799, 476, 9848, 36, 36, 40, 33, 34, 32, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 447, 327, 7037, 281, 5403, 95, 28, 1568, 411, 216, 33, 40, 42, 32, 32, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"find_customer\", \"description\": \"The customer id that belongs to an email address\", \"parameters\": {\"type\": \"object\", \"properties\": {\"email\": {\"type\": \"string\"}}, \"required\": [\"email\"]}}}\n{\"type\": \"function\", \"function\": {\"name\": \"latest_order\", \"description\": \"A customer's most recent order, with its tracking number\", \"parameters\": {\"type\": \"object\", \"properties\": {\"customer_id\": {\"type\": \"string\"}}, \"required\": [\"customer_id\"]}}}\n{\"type\": \"function\", \"function\": {\"name\": \"track_parcel\", \"description\": \"Where a parcel is now\", \"parameters\": {\"type\": \"object\", \"properties\": {\"tracking\": {\"type\": \"string\"}}, \"required\": [\"tracking\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nFind the customer ines@example.com, get her latest order, and track its parcel.<|im_end|>\n<|im_start|>assistant\n<think>\nOrders are filed by customer id, and so far I have only an email address.\n</think>\n\n\n<tool_call>\n{\"name\": \"find_customer\", \"arguments\": {\"email\": \"ines@example.com\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\ncustomer C-5821\n</tool_response><|im_end|>\n<|im_start|>assistant\n<think>\nShe is C-5821. Her latest order should give me a tracking number.\n</think>\n\n\n<tool_call>\n{\"name\": \"latest_order\", \"arguments\": {\"customer_id\": \"C-5821\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\norder 90417, tracking PT448120\n</tool_response><|im_end|>\n<|im_start|>assistant\n<think>\nOrder 90417 shipped as PT448120, so the carrier can say where it is.\n</think>\n\n\n<tool_call>\n{\"name\": \"track_parcel\", \"arguments\": {\"tracking\": \"PT448120\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\nout for delivery in Porto, due by 18:00\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 2318@3
