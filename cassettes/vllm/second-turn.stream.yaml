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
      stream: true
      file: |-
        {"stream": "both", "tools": [{"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}], "steps": [{"user": "Look up the next train from Zurich to Milan."}, {"assistant": {"reasoning": "Departures change by the minute, so this needs the timetable.", "tool_calls": [{"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}]}}, {"tool": {"name": "next_train", "result": "EC 317 at 11:33, platform 8"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "A traveller needs the time and the platform first.", "content": "The EC 317 leaves at 11:33 from platform 8."}}, {"user": "My plans changed. Look up the next one to Vienna instead."}, {"assistant": {"reasoning": "Only the destination changed. They still start from Zurich.", "tool_calls": [{"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Vienna\"}"}]}}, {"tool": {"name": "next_train", "result": "RJX 167 at 12:40, platform 5"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "The platform differs from the Milan train's, which is worth stating.", "content": "The RJX 167 to Vienna leaves at 12:40, from platform 5 this time."}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nDepartures"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" change by the minute"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":", so this needs"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the timetable.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-85ac421f979d5af5","type":"function","index":0,"function":{"name":"next_train"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"origin"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"Z"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"ur"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"ich"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\","}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"destination"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"Mil"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"an"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-835140ed26916745","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":185,"total_tokens":236,"completion_tokens":51,"completion_tokens_details":{"reasoning_tokens":16}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.00012
      ended: 0.481727
      chunks: |-
        268@53 263@64 272@76 266@87 268@98 253@120 367@232 309@276 312@289 309@300 309@311 307@323 308@335 309@350 309@358 309@369 317@380 309@392 309@403 309@415 308@425 308@437 307@448 287@481 303@481 14@481
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nDepartures change by the minute, so this needs the timetable.\n", "tool_calls": [{"id": "chatcmpl-tool-85ac421f979d5af5", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-85ac421f979d5af5", "content": "EC 317 at 11:33, platform 8"}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-a11b3d2ce825c016","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-a11b3d2ce825c016","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nA traveller"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a11b3d2ce825c016","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" needs the time and"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a11b3d2ce825c016","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the platform first."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a11b3d2ce825c016","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a11b3d2ce825c016","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\nThe EC"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a11b3d2ce825c016","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" 317"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a11b3d2ce825c016","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" leaves at 1"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a11b3d2ce825c016","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"1:33"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a11b3d2ce825c016","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" from platform 8"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a11b3d2ce825c016","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a11b3d2ce825c016","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a11b3d2ce825c016","object":"chat.completion.chunk","created":1798268300,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":266,"total_tokens":303,"completion_tokens":37,"completion_tokens_details":{"reasoning_tokens":13}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.482471
      ended: 0.660506
      chunks: 268@46 264@57 270@68 271@78 253@90 259@112 253@123 261@134 253@145 265@156 250@167 281@178 303@178 14@178
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nDepartures change by the minute, so this needs the timetable.\n", "tool_calls": [{"id": "chatcmpl-tool-85ac421f979d5af5", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-85ac421f979d5af5", "content": "EC 317 at 11:33, platform 8"}, {"role": "assistant", "content": "\n\nThe EC 317 leaves at 11:33 from platform 8.", "reasoning": "\nA traveller needs the time and the platform first.\n"}, {"role": "user", "content": "My plans changed. Look up the next one to Vienna instead."}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nOnly the destination"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" changed. They still"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" start from Zurich."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-bf59bfe10d37cdcb","type":"function","index":0,"function":{"name":"next_train"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"origin"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"Z"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"ur"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"ich"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\","}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"destination"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"Vi"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"enna"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b054943b50d1c2e6","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":291,"total_tokens":339,"completion_tokens":48,"completion_tokens_details":{"reasoning_tokens":13}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.660984
      ended: 1.135694
      chunks: |-
        268@47 273@59 271@70 270@81 253@93 253@114 367@226 309@270 312@281 309@291 309@302 307@314 308@325 309@337 309@348 309@359 317@372 309@383 309@394 308@405 310@416 308@427 307@440 287@474 303@474 14@474
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nDepartures change by the minute, so this needs the timetable.\n", "tool_calls": [{"id": "chatcmpl-tool-85ac421f979d5af5", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-85ac421f979d5af5", "content": "EC 317 at 11:33, platform 8"}, {"role": "assistant", "content": "\n\nThe EC 317 leaves at 11:33 from platform 8.", "reasoning": "\nA traveller needs the time and the platform first.\n"}, {"role": "user", "content": "My plans changed. Look up the next one to Vienna instead."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nOnly the destination changed. They still start from Zurich.\n", "tool_calls": [{"id": "chatcmpl-tool-bf59bfe10d37cdcb", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Vienna\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-bf59bfe10d37cdcb", "content": "RJX 167 at 12:40, platform 5"}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-9ada4ece4fa425ba","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-9ada4ece4fa425ba","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nThe platform differs"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ada4ece4fa425ba","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" from the Milan train"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ada4ece4fa425ba","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"'s, which is"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ada4ece4fa425ba","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" worth stating.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ada4ece4fa425ba","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\nThe RJ"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ada4ece4fa425ba","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"X 16"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ada4ece4fa425ba","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"7 to Vienna leaves"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ada4ece4fa425ba","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" at 12"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ada4ece4fa425ba","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":":40,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ada4ece4fa425ba","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" from platform 5"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ada4ece4fa425ba","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" this time."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ada4ece4fa425ba","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ada4ece4fa425ba","object":"chat.completion.chunk","created":1798268301,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":371,"total_tokens":417,"completion_tokens":46,"completion_tokens_details":{"reasoning_tokens":16}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 1.136358
      ended: 1.339425
      chunks: 268@57 273@68 272@79 263@90 268@101 259@124 253@135 267@147 255@159 253@170 265@181 260@192 281@203 303@203 14@203
...
