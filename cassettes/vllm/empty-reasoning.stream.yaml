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
      stream: true
      file: |-
        {"stream": "both", "tools": [{"name": "set_timer", "description": "Start a countdown", "parameters": {"type": "object", "properties": {"minutes": {"type": "integer"}}, "required": ["minutes"]}}], "steps": [{"user": "Set a timer for 12 minutes."}, {"assistant": {"reasoning": "", "tool_calls": [{"name": "set_timer", "arguments": "{\"minutes\": 12}"}]}}, {"tool": {"name": "set_timer", "result": "started"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "The countdown has begun, so a short confirmation will do.", "content": "Your 12-minute timer is running."}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Set a timer for 12 minutes."}], "tools": [{"type": "function", "function": {"name": "set_timer", "description": "Start a countdown", "parameters": {"type": "object", "properties": {"minutes": {"type": "integer"}}, "required": ["minutes"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-9b27eddd6f6803f0","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-9b27eddd6f6803f0","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9b27eddd6f6803f0","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9b27eddd6f6803f0","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-89e1b535a5634915","type":"function","index":0,"function":{"name":"set_timer"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9b27eddd6f6803f0","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9b27eddd6f6803f0","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"minutes"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9b27eddd6f6803f0","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9b27eddd6f6803f0","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" 1"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9b27eddd6f6803f0","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"2"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9b27eddd6f6803f0","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9b27eddd6f6803f0","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9b27eddd6f6803f0","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":170,"total_tokens":197,"completion_tokens":27,"completion_tokens_details":{"reasoning_tokens":1}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000133
      ended: 0.374309
      chunks: 268@71 255@83 253@104 366@218 309@270 313@283 309@293 308@316 307@327 307@339 287@374 302@374 14@374
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Set a timer for 12 minutes."}, {"role": "assistant", "content": "\n\n", "reasoning": "\n\n", "tool_calls": [{"id": "chatcmpl-tool-89e1b535a5634915", "type": "function", "function": {"name": "set_timer", "arguments": "{\"minutes\": 12}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-89e1b535a5634915", "content": "started"}], "tools": [{"type": "function", "function": {"name": "set_timer", "description": "Start a countdown", "parameters": {"type": "object", "properties": {"minutes": {"type": "integer"}}, "required": ["minutes"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-96960ba162736b74","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-96960ba162736b74","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nThe countdown"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-96960ba162736b74","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" has begun, so"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-96960ba162736b74","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" a short confirmation will"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-96960ba162736b74","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" do.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-96960ba162736b74","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\nYour "},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-96960ba162736b74","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"12-minute"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-96960ba162736b74","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" timer is running."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-96960ba162736b74","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-96960ba162736b74","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":212,"total_tokens":242,"completion_tokens":30,"completion_tokens_details":{"reasoning_tokens":15}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.37493
      ended: 0.536197
      chunks: 268@57 266@70 265@82 277@93 257@105 258@128 258@139 267@150 281@161 303@161 14@161
...
