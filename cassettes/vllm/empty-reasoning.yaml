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
      name: empty-reasoning
      stream: false
      file: |-
        {"stream": "both", "tools": [{"name": "set_timer", "description": "Start a countdown", "parameters": {"type": "object", "properties": {"minutes": {"type": "integer"}}, "required": ["minutes"]}}], "steps": [{"user": "Set a timer for 12 minutes."}, {"assistant": {"reasoning": "", "tool_calls": [{"name": "set_timer", "arguments": "{\"minutes\": 12}"}]}}, {"tool": {"name": "set_timer", "result": "started"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "The countdown has begun, so a short confirmation will do.", "content": "Your 12-minute timer is running."}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Set a timer for 12 minutes."}], "tools": [{"type": "function", "function": {"name": "set_timer", "description": "Start a countdown", "parameters": {"type": "object", "properties": {"minutes": {"type": "integer"}}, "required": ["minutes"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-bcf7cf6f169bed34","object":"chat.completion","created":1798269033,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-875eecf469ebe14e","type":"function","function":{"name":"set_timer","arguments":"{\"minutes\": 12}"}}],"reasoning":"\n\n"},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":170,"total_tokens":197,"completion_tokens":27,"completion_tokens_details":{"reasoning_tokens":1}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000119
      ended: 0.329747
      chunks: 829@329
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Set a timer for 12 minutes."}, {"role": "assistant", "content": null, "reasoning": "\n\n", "tool_calls": [{"id": "chatcmpl-tool-875eecf469ebe14e", "type": "function", "function": {"name": "set_timer", "arguments": "{\"minutes\": 12}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-875eecf469ebe14e", "content": "started"}], "tools": [{"type": "function", "function": {"name": "set_timer", "description": "Start a countdown", "parameters": {"type": "object", "properties": {"minutes": {"type": "integer"}}, "required": ["minutes"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-8fd464b5272ab1cc","object":"chat.completion","created":1798269033,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":"\n\nYour 12-minute timer is running.","refusal":null,"audio":null,"function_call":null,"reasoning":"\nThe countdown has begun, so a short confirmation will do.\n"},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":212,"total_tokens":242,"completion_tokens":30,"completion_tokens_details":{"reasoning_tokens":15}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.330045
      ended: 0.492304
      chunks: 778@162
