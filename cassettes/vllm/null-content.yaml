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
      name: null-content
      stream: false
      file: |-
        {"history": "frozen", "tools": [{"name": "exchange_rate", "description": "Today's rate between two currencies", "parameters": {"type": "object", "properties": {"base": {"type": "string"}, "quote": {"type": "string"}}, "required": ["base", "quote"]}}], "steps": [{"user": "At today's rate, how many yen do I get for 200 euros?"}, {"assistant": {"reasoning": "Any rate that I remember is stale, so I will fetch today's.", "content": null, "tool_calls": [{"name": "exchange_rate", "arguments": "{\"base\": \"EUR\", \"quote\": \"JPY\"}"}]}}, {"tool": {"name": "exchange_rate", "result": "1 EUR = 171.5 JPY"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "200 times 171.5 is 34,300.", "content": "You get 34,300 yen."}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "At today's rate, how many yen do I get for 200 euros?"}], "tools": [{"type": "function", "function": {"name": "exchange_rate", "description": "Today's rate between two currencies", "parameters": {"type": "object", "properties": {"base": {"type": "string"}, "quote": {"type": "string"}}, "required": ["base", "quote"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-92e82e02145376a8","object":"chat.completion","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-97d5c47866be4874","type":"function","function":{"name":"exchange_rate","arguments":"{\"base\": \"EUR\", \"quote\": \"JPY\"}"}}],"reasoning":"\nAny rate that I remember is stale, so I will fetch today's.\n"},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":194,"total_tokens":246,"completion_tokens":52,"completion_tokens_details":{"reasoning_tokens":18}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000125
      ended: 0.461534
      chunks: 915@461
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "At today's rate, how many yen do I get for 200 euros?"}, {"role": "assistant", "content": null, "reasoning": "Any rate that I remember is stale, so I will fetch today's.", "tool_calls": [{"id": "call_00_ffa23193a93d0163db7eff4d", "type": "function", "function": {"name": "exchange_rate", "arguments": "{\"base\": \"EUR\", \"quote\": \"JPY\"}"}}]}, {"role": "tool", "tool_call_id": "call_00_ffa23193a93d0163db7eff4d", "content": "1 EUR = 171.5 JPY"}], "tools": [{"type": "function", "function": {"name": "exchange_rate", "description": "Today's rate between two currencies", "parameters": {"type": "object", "properties": {"base": {"type": "string"}, "quote": {"type": "string"}}, "required": ["base", "quote"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-a318583bdd952ce4","object":"chat.completion","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":"\n\nYou get 34,300 yen.","refusal":null,"audio":null,"function_call":null,"reasoning":"\n200 times 171.5 is 34,300.\n"},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":271,"total_tokens":309,"completion_tokens":38,"completion_tokens_details":{"reasoning_tokens":21}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.461872
      ended: 0.633489
      chunks: 734@171
