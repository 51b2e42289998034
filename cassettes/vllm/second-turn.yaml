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
      name: second-turn
      stream: false
      file: |-
        {"stream": "both", "tools": [{"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}], "steps": [{"user": "Look up the next train from Zurich to Milan."}, {"assistant": {"reasoning": "Departures change by the minute, so this needs the timetable.", "tool_calls": [{"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}]}}, {"tool": {"name": "next_train", "result": "EC 317 at 11:33, platform 8"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "A traveller needs the time and the platform first.", "content": "The EC 317 leaves at 11:33 from platform 8."}}, {"user": "My plans changed. Look up the next one to Vienna instead."}, {"assistant": {"reasoning": "Only the destination changed. They still start from Zurich.", "tool_calls": [{"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Vienna\"}"}]}}, {"tool": {"name": "next_train", "result": "RJX 167 at 12:40, platform 5"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "The platform differs from the Milan train's, which is worth stating.", "content": "The RJX 167 to Vienna leaves at 12:40, from platform 5 this time."}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-a4fb210bd37313a1","object":"chat.completion","created":1798268299,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-990cf690ed985e53","type":"function","function":{"name":"next_train","arguments":"{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}}],"reasoning":"\nDepartures change by the minute, so this needs the timetable.\n"},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":185,"total_tokens":236,"completion_tokens":51,"completion_tokens_details":{"reasoning_tokens":16}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 9.9e-05
      ended: 0.461151
      chunks: 927@461
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}, {"role": "assistant", "content": null, "reasoning": "\nDepartures change by the minute, so this needs the timetable.\n", "tool_calls": [{"id": "chatcmpl-tool-990cf690ed985e53", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-990cf690ed985e53", "content": "EC 317 at 11:33, platform 8"}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-b157d2a6973f0ed1","object":"chat.completion","created":1798268299,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":"\n\nThe EC 317 leaves at 11:33 from platform 8.","refusal":null,"audio":null,"function_call":null,"reasoning":"\nA traveller needs the time and the platform first.\n"},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":266,"total_tokens":303,"completion_tokens":37,"completion_tokens_details":{"reasoning_tokens":13}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.461446
      ended: 0.645878
      chunks: 782@184
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}, {"role": "assistant", "content": null, "reasoning": "\nDepartures change by the minute, so this needs the timetable.\n", "tool_calls": [{"id": "chatcmpl-tool-990cf690ed985e53", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-990cf690ed985e53", "content": "EC 317 at 11:33, platform 8"}, {"role": "assistant", "content": "\n\nThe EC 317 leaves at 11:33 from platform 8.", "reasoning": "\nA traveller needs the time and the platform first.\n"}, {"role": "user", "content": "My plans changed. Look up the next one to Vienna instead."}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-aa0e07a017a92109","object":"chat.completion","created":1798268299,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-ab8ec4b9beb97439","type":"function","function":{"name":"next_train","arguments":"{\"origin\": \"Zurich\", \"destination\": \"Vienna\"}"}}],"reasoning":"\nOnly the destination changed. They still start from Zurich.\n"},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":291,"total_tokens":339,"completion_tokens":48,"completion_tokens_details":{"reasoning_tokens":13}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.646201
      ended: 1.102097
      chunks: 926@456
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}, {"role": "assistant", "content": null, "reasoning": "\nDepartures change by the minute, so this needs the timetable.\n", "tool_calls": [{"id": "chatcmpl-tool-990cf690ed985e53", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-990cf690ed985e53", "content": "EC 317 at 11:33, platform 8"}, {"role": "assistant", "content": "\n\nThe EC 317 leaves at 11:33 from platform 8.", "reasoning": "\nA traveller needs the time and the platform first.\n"}, {"role": "user", "content": "My plans changed. Look up the next one to Vienna instead."}, {"role": "assistant", "content": null, "reasoning": "\nOnly the destination changed. They still start from Zurich.\n", "tool_calls": [{"id": "chatcmpl-tool-ab8ec4b9beb97439", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Vienna\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-ab8ec4b9beb97439", "content": "RJX 167 at 12:40, platform 5"}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-b4dfaa142e7ea2cd","object":"chat.completion","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":"\n\nThe RJX 167 to Vienna leaves at 12:40, from platform 5 this time.","refusal":null,"audio":null,"function_call":null,"reasoning":"\nThe platform differs from the Milan train's, which is worth stating.\n"},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":371,"total_tokens":417,"completion_tokens":46,"completion_tokens_details":{"reasoning_tokens":16}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 1.102346
      ended: 1.277451
      chunks: 822@175
