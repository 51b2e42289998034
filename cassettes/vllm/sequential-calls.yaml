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
      stream: false
      file: |-
        {"stream": "both", "tools": [{"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}, {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}, {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}], "steps": [{"user": "Find the customer ines@example.com, get her latest order, and track its parcel."}, {"assistant": {"reasoning": "Orders are filed by customer id, and so far I have only an email address.", "tool_calls": [{"name": "find_customer", "arguments": "{\"email\": \"ines@example.com\"}"}]}}, {"tool": {"name": "find_customer", "result": "customer C-5821"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "She is C-5821. Her latest order should give me a tracking number.", "tool_calls": [{"name": "latest_order", "arguments": "{\"customer_id\": \"C-5821\"}"}]}}, {"tool": {"name": "latest_order", "result": "order 90417, tracking PT448120"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "Order 90417 shipped as PT448120, so the carrier can say where it is.", "tool_calls": [{"name": "track_parcel", "arguments": "{\"tracking\": \"PT448120\"}"}]}}, {"tool": {"name": "track_parcel", "result": "out for delivery in Porto, due by 18:00"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "That completes the trail from the address to the parcel.", "content": "Order 90417 is out for delivery in Porto and should arrive by 18:00."}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Find the customer ines@example.com, get her latest order, and track its parcel."}], "tools": [{"type": "function", "function": {"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}}, {"type": "function", "function": {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}}, {"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-a55ea63661ef50f8","object":"chat.completion","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-bfd18eae2f6d07f4","type":"function","function":{"name":"find_customer","arguments":"{\"email\": \"ines@example.com\"}"}}],"reasoning":"\nOrders are filed by customer id, and so far I have only an email address.\n"},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":313,"total_tokens":363,"completion_tokens":50,"completion_tokens_details":{"reasoning_tokens":20}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.00012
      ended: 0.422083
      chunks: 923@422
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Find the customer ines@example.com, get her latest order, and track its parcel."}, {"role": "assistant", "content": null, "reasoning": "\nOrders are filed by customer id, and so far I have only an email address.\n", "tool_calls": [{"id": "chatcmpl-tool-bfd18eae2f6d07f4", "type": "function", "function": {"name": "find_customer", "arguments": "{\"email\": \"ines@example.com\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-bfd18eae2f6d07f4", "content": "customer C-5821"}], "tools": [{"type": "function", "function": {"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}}, {"type": "function", "function": {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}}, {"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-98a05d271489489a","object":"chat.completion","created":1798268302,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-ae5376abe109d40e","type":"function","function":{"name":"latest_order","arguments":"{\"customer_id\": \"C-5821\"}"}}],"reasoning":"\nShe is C-5821. Her latest order should give me a tracking number.\n"},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":384,"total_tokens":438,"completion_tokens":54,"completion_tokens_details":{"reasoning_tokens":21}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.422363
      ended: 0.88498
      chunks: 910@462
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Find the customer ines@example.com, get her latest order, and track its parcel."}, {"role": "assistant", "content": null, "reasoning": "\nOrders are filed by customer id, and so far I have only an email address.\n", "tool_calls": [{"id": "chatcmpl-tool-bfd18eae2f6d07f4", "type": "function", "function": {"name": "find_customer", "arguments": "{\"email\": \"ines@example.com\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-bfd18eae2f6d07f4", "content": "customer C-5821"}, {"role": "assistant", "content": null, "reasoning": "\nShe is C-5821. Her latest order should give me a tracking number.\n", "tool_calls": [{"id": "chatcmpl-tool-ae5376abe109d40e", "type": "function", "function": {"name": "latest_order", "arguments": "{\"customer_id\": \"C-5821\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-ae5376abe109d40e", "content": "order 90417, tracking PT448120"}], "tools": [{"type": "function", "function": {"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}}, {"type": "function", "function": {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}}, {"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-a60dfb79734262f0","object":"chat.completion","created":1798268302,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-9ada6952002fa0dd","type":"function","function":{"name":"track_parcel","arguments":"{\"tracking\": \"PT448120\"}"}}],"reasoning":"\nOrder 90417 shipped as PT448120, so the carrier can say where it is.\n"},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":468,"total_tokens":529,"completion_tokens":61,"completion_tokens_details":{"reasoning_tokens":28}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.885328
      ended: 1.368101
      chunks: 912@482
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Find the customer ines@example.com, get her latest order, and track its parcel."}, {"role": "assistant", "content": null, "reasoning": "\nOrders are filed by customer id, and so far I have only an email address.\n", "tool_calls": [{"id": "chatcmpl-tool-bfd18eae2f6d07f4", "type": "function", "function": {"name": "find_customer", "arguments": "{\"email\": \"ines@example.com\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-bfd18eae2f6d07f4", "content": "customer C-5821"}, {"role": "assistant", "content": null, "reasoning": "\nShe is C-5821. Her latest order should give me a tracking number.\n", "tool_calls": [{"id": "chatcmpl-tool-ae5376abe109d40e", "type": "function", "function": {"name": "latest_order", "arguments": "{\"customer_id\": \"C-5821\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-ae5376abe109d40e", "content": "order 90417, tracking PT448120"}, {"role": "assistant", "content": null, "reasoning": "\nOrder 90417 shipped as PT448120, so the carrier can say where it is.\n", "tool_calls": [{"id": "chatcmpl-tool-9ada6952002fa0dd", "type": "function", "function": {"name": "track_parcel", "arguments": "{\"tracking\": \"PT448120\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-9ada6952002fa0dd", "content": "out for delivery in Porto, due by 18:00"}], "tools": [{"type": "function", "function": {"name": "find_customer", "description": "The customer id that belongs to an email address", "parameters": {"type": "object", "properties": {"email": {"type": "string"}}, "required": ["email"]}}}, {"type": "function", "function": {"name": "latest_order", "description": "A customer's most recent order, with its tracking number", "parameters": {"type": "object", "properties": {"customer_id": {"type": "string"}}, "required": ["customer_id"]}}}, {"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel is now", "parameters": {"type": "object", "properties": {"tracking": {"type": "string"}}, "required": ["tracking"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-b1143473beb6fac1","object":"chat.completion","created":1798268303,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":"\n\nOrder 90417 is out for delivery in Porto and should arrive by 18:00.","refusal":null,"audio":null,"function_call":null,"reasoning":"\nThat completes the trail from the address to the parcel.\n"},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":558,"total_tokens":601,"completion_tokens":43,"completion_tokens_details":{"reasoning_tokens":13}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 1.368429
      ended: 1.562941
      chunks: 813@194
