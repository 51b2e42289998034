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
      name: parallel-calls
      stream: false
      file: |-
        {"stream": "both", "tools": [{"name": "get_stock", "description": "Units of a product on hand in one warehouse", "parameters": {"type": "object", "properties": {"sku": {"type": "string"}, "warehouse": {"type": "string"}}, "required": ["sku", "warehouse"]}}], "steps": [{"user": "Check the stock of KB-204 in Rotterdam and in Gdansk, both at once. Which has more?"}, {"assistant": {"reasoning": "Neither lookup depends on the other, so I can ask both warehouses together.", "tool_calls": [{"name": "get_stock", "arguments": "{\"sku\": \"KB-204\", \"warehouse\": \"Rotterdam\"}"}, {"name": "get_stock", "arguments": "{\"sku\": \"KB-204\", \"warehouse\": \"Gdansk\"}"}]}}, {"tool": {"name": "get_stock", "result": "140 units"}}, {"tool": {"name": "get_stock", "result": "65 units"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "Rotterdam holds 140 and Gdansk 65, a difference of 75.", "content": "Rotterdam has more, with 140 units to Gdansk's 65."}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Check the stock of KB-204 in Rotterdam and in Gdansk, both at once. Which has more?"}], "tools": [{"type": "function", "function": {"name": "get_stock", "description": "Units of a product on hand in one warehouse", "parameters": {"type": "object", "properties": {"sku": {"type": "string"}, "warehouse": {"type": "string"}}, "required": ["sku", "warehouse"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-858bf6c4a411d062","object":"chat.completion","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-b3d0682c7fa868c5","type":"function","function":{"name":"get_stock","arguments":"{\"sku\": \"KB-204\", \"warehouse\": \"Rotterdam\"}"}},{"id":"chatcmpl-tool-ad20de4976cc1708","type":"function","function":{"name":"get_stock","arguments":"{\"sku\": \"KB-204\", \"warehouse\": \"Gdansk\"}"}}],"reasoning":"\nNeither lookup depends on the other, so I can ask both warehouses together.\n"},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":209,"total_tokens":303,"completion_tokens":94,"completion_tokens_details":{"reasoning_tokens":17}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000135
      ended: 0.905425
      chunks: 1092@905
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Check the stock of KB-204 in Rotterdam and in Gdansk, both at once. Which has more?"}, {"role": "assistant", "content": null, "reasoning": "\nNeither lookup depends on the other, so I can ask both warehouses together.\n", "tool_calls": [{"id": "chatcmpl-tool-b3d0682c7fa868c5", "type": "function", "function": {"name": "get_stock", "arguments": "{\"sku\": \"KB-204\", \"warehouse\": \"Rotterdam\"}"}}, {"id": "chatcmpl-tool-ad20de4976cc1708", "type": "function", "function": {"name": "get_stock", "arguments": "{\"sku\": \"KB-204\", \"warehouse\": \"Gdansk\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-b3d0682c7fa868c5", "content": "140 units"}, {"role": "tool", "tool_call_id": "chatcmpl-tool-ad20de4976cc1708", "content": "65 units"}], "tools": [{"type": "function", "function": {"name": "get_stock", "description": "Units of a product on hand in one warehouse", "parameters": {"type": "object", "properties": {"sku": {"type": "string"}, "warehouse": {"type": "string"}}, "required": ["sku", "warehouse"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-a3b2e26308c5743a","object":"chat.completion","created":1798268297,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":"\n\nRotterdam has more, with 140 units to Gdansk's 65.","refusal":null,"audio":null,"function_call":null,"reasoning":"\nRotterdam holds 140 and Gdansk 65, a difference of 75.\n"},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":329,"total_tokens":380,"completion_tokens":51,"completion_tokens_details":{"reasoning_tokens":25}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.905724
      ended: 1.113516
      chunks: 793@208
