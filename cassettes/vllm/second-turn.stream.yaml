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
      name: second-turn
      stream: true
      file: |-
        {"stream": "both", "tools": [{"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}], "steps": [{"user": "Look up the next train from Zurich to Milan."}, {"assistant": {"reasoning": "Departures change by the minute, so this needs the timetable.", "tool_calls": [{"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}]}}, {"tool": {"name": "next_train", "result": "EC 317 at 11:33, platform 8"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "A traveller needs the time and the platform first.", "content": "The EC 317 leaves at 11:33 from platform 8."}}, {"user": "My plans changed. Look up the next one to Vienna instead."}, {"assistant": {"reasoning": "Only the destination changed. They still start from Zurich.", "tool_calls": [{"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Vienna\"}"}]}}, {"tool": {"name": "next_train", "result": "RJX 167 at 12:40, platform 5"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "The platform differs from the Milan train's, which is worth stating.", "content": "The RJX 167 to Vienna leaves at 12:40, from platform 5 this time."}}]}
    proof: token ids
    proofs:
    - {place: '1.1', names: [reasoning], reached: true, better_name: null}
    - {place: '2.1', names: [reasoning], reached: true, better_name: null}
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
        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nDepartures"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" change by the minute"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":", so this needs"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the timetable.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-9d67c089802fc576","type":"function","index":0,"function":{"name":"next_train"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"origin"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"Z"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"ur"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"ich"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\","}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"destination"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"Mil"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"an"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9a0ce40ad5f3f540","object":"chat.completion.chunk","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":185,"total_tokens":236,"completion_tokens":51,"completion_tokens_details":{"reasoning_tokens":16}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000111
      ended: 0.493354
      chunks: |-
        268@61 263@74 272@86 266@97 268@109 253@130 367@242 309@285 312@295 309@307 309@318 307@330 308@342 309@353 309@365 309@376 317@388 309@399 309@411 309@422 308@434 308@445 307@458 287@492 303@492 14@492
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nDepartures change by the minute, so this needs the timetable.\n", "tool_calls": [{"id": "chatcmpl-tool-9d67c089802fc576", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-9d67c089802fc576", "content": "EC 317 at 11:33, platform 8"}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-9f1c256efaff1e76","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-9f1c256efaff1e76","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nA traveller"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9f1c256efaff1e76","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" needs the time and"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9f1c256efaff1e76","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the platform first."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9f1c256efaff1e76","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9f1c256efaff1e76","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\nThe EC"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9f1c256efaff1e76","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" 317"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9f1c256efaff1e76","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" leaves at 1"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9f1c256efaff1e76","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"1:33"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9f1c256efaff1e76","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" from platform 8"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9f1c256efaff1e76","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9f1c256efaff1e76","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9f1c256efaff1e76","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":266,"total_tokens":303,"completion_tokens":37,"completion_tokens_details":{"reasoning_tokens":13}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.494113
      ended: 0.687008
      chunks: 268@56 264@68 270@79 271@90 253@101 259@123 253@134 261@146 253@157 265@169 250@181 281@193 303@193 14@193
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nDepartures change by the minute, so this needs the timetable.\n", "tool_calls": [{"id": "chatcmpl-tool-9d67c089802fc576", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-9d67c089802fc576", "content": "EC 317 at 11:33, platform 8"}, {"role": "assistant", "content": "\n\nThe EC 317 leaves at 11:33 from platform 8.", "reasoning": "\nA traveller needs the time and the platform first.\n"}, {"role": "user", "content": "My plans changed. Look up the next one to Vienna instead."}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nOnly the destination"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" changed. They still"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" start from Zurich."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-acb36b5c8c3948f6","type":"function","index":0,"function":{"name":"next_train"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"origin"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"Z"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"ur"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"ich"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\","}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"destination"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"Vi"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"enna"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9931ddcba59a8739","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":291,"total_tokens":339,"completion_tokens":48,"completion_tokens_details":{"reasoning_tokens":13}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.687588
      ended: 1.177018
      chunks: |-
        268@57 273@68 271@79 270@91 253@102 253@127 367@239 309@282 312@295 309@306 309@319 307@330 308@342 309@353 309@365 309@376 317@388 309@399 309@409 308@421 310@432 308@444 307@455 287@489 303@489 14@489
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nDepartures change by the minute, so this needs the timetable.\n", "tool_calls": [{"id": "chatcmpl-tool-9d67c089802fc576", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-9d67c089802fc576", "content": "EC 317 at 11:33, platform 8"}, {"role": "assistant", "content": "\n\nThe EC 317 leaves at 11:33 from platform 8.", "reasoning": "\nA traveller needs the time and the platform first.\n"}, {"role": "user", "content": "My plans changed. Look up the next one to Vienna instead."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nOnly the destination changed. They still start from Zurich.\n", "tool_calls": [{"id": "chatcmpl-tool-acb36b5c8c3948f6", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Vienna\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-acb36b5c8c3948f6", "content": "RJX 167 at 12:40, platform 5"}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-9ba46b3f6725faae","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-9ba46b3f6725faae","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nThe platform differs"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ba46b3f6725faae","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" from the Milan train"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ba46b3f6725faae","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"'s, which is"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ba46b3f6725faae","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" worth stating.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ba46b3f6725faae","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\nThe RJ"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ba46b3f6725faae","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"X 16"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ba46b3f6725faae","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"7 to Vienna leaves"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ba46b3f6725faae","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" at 12"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ba46b3f6725faae","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":":40,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ba46b3f6725faae","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" from platform 5"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ba46b3f6725faae","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" this time."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ba46b3f6725faae","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9ba46b3f6725faae","object":"chat.completion.chunk","created":1798269042,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":371,"total_tokens":417,"completion_tokens":46,"completion_tokens_details":{"reasoning_tokens":16}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 1.177912
      ended: 1.378797
      chunks: 268@55 273@67 272@78 263@90 268@100 259@123 253@134 267@145 255@156 253@167 265@177 260@189 281@201 303@201 14@201
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nDepartures change by the minute, so this needs the timetable.\n", "tool_calls": [{"id": "chatcmpl-tool-9d67c089802fc576", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-9d67c089802fc576", "content": "EC 317 at 11:33, platform 8"}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}], "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-88aecea4e05be2ab","object":"chat.completion","created":1798269043,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":266,"total_tokens":267,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,11282,79,4428,1002,476,10079,1799,476,504,1867,19740,826,827,8840,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,25129,1799,9583,2058,1799,476,5931,24885,476,29794,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,25129,1002,476,29794,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,17143,614,260,1867,4445,429,39348,288,28676,30,2,198,1,520,9531,198,49152,198,11254,434,756,1363,411,260,8427,28,588,451,1923,260,47720,30,198,49153,16506,49154,198,39428,1245,1799,476,11282,79,4428,1002,476,24370,1799,9583,25129,1799,476,74,315,485,1002,476,29794,1799,476,40612,276,18,17859,198,49155,2,198,1,4093,198,49156,198,3700,216,35,33,39,418,216,33,33,42,35,35,28,3941,216,40,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1892@63
- request:
    method: POST
    uri: http://127.0.0.1:8035/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 11282, 79, 4428, 1002, 476, 10079, 1799, 476, 504, 1867, 19740, 826, 827, 8840, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 25129, 1799, 9583, 2058, 1799, 476, 5931, 24885, 476, 29794, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 25129, 1002, 476, 29794, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 17143, 614, 260, 1867, 4445, 429, 39348, 288, 28676, 30, 2, 198, 1, 520, 9531, 198, 49152, 198, 11254, 434, 756, 1363, 411, 260, 8427, 28, 588, 451, 1923, 260, 47720, 30, 198, 49153, 16506, 49154, 198, 39428, 1245, 1799, 476, 11282, 79, 4428, 1002, 476, 24370, 1799, 9583, 25129, 1799, 476, 74, 315, 485, 1002, 476, 29794, 1799, 476, 40612, 276, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 3700, 216, 35, 33, 39, 418, 216, 33, 33, 42, 35, 35, 28, 3941, 216, 40, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"next_train\", \"description\": \"The next departure between two stations\", \"parameters\": {\"type\": \"object\", \"properties\": {\"origin\": {\"type\": \"string\"}, \"destination\": {\"type\": \"string\"}}, \"required\": [\"origin\", \"destination\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nLook up the next train from Zurich to Milan.<|im_end|>\n<|im_start|>assistant\n<think>\nDepartures change by the minute, so this needs the timetable.\n</think>\n\n\n<tool_call>\n{\"name\": \"next_train\", \"arguments\": {\"origin\": \"Zurich\", \"destination\": \"Milan\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\nEC 317 at 11:33, platform 8\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1173@3
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nDepartures change by the minute, so this needs the timetable.\n", "tool_calls": [{"id": "chatcmpl-tool-9d67c089802fc576", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-9d67c089802fc576", "content": "EC 317 at 11:33, platform 8"}, {"role": "assistant", "content": "\n\nThe EC 317 leaves at 11:33 from platform 8.", "reasoning": "\nA traveller needs the time and the platform first.\n"}, {"role": "user", "content": "My plans changed. Look up the next one to Vienna instead."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nOnly the destination changed. They still start from Zurich.\n", "tool_calls": [{"id": "chatcmpl-tool-acb36b5c8c3948f6", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Vienna\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-acb36b5c8c3948f6", "content": "RJX 167 at 12:40, platform 5"}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}], "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-a09952feee83f327","object":"chat.completion","created":1798269043,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":371,"total_tokens":372,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,11282,79,4428,1002,476,10079,1799,476,504,1867,19740,826,827,8840,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,25129,1799,9583,2058,1799,476,5931,24885,476,29794,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,25129,1002,476,29794,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,17143,614,260,1867,4445,429,39348,288,28676,30,2,198,1,520,9531,22342,49154,198,39428,1245,1799,476,11282,79,4428,1002,476,24370,1799,9583,25129,1799,476,74,315,485,1002,476,29794,1799,476,40612,276,18,17859,198,49155,2,198,1,4093,198,49156,198,3700,216,35,33,39,418,216,33,33,42,35,35,28,3941,216,40,198,49157,2,198,1,520,9531,1116,198,504,17671,216,35,33,39,3711,418,216,33,33,42,35,35,429,3941,216,40,30,2,198,1,4093,198,5965,4406,4247,30,8432,614,260,1867,582,288,18252,2489,30,2,198,1,520,9531,198,49152,198,15017,260,10420,4247,30,1069,1361,1120,429,39348,30,198,49153,16506,49154,198,39428,1245,1799,476,11282,79,4428,1002,476,24370,1799,9583,25129,1799,476,74,315,485,1002,476,29794,1799,476,43298,13451,18,17859,198,49155,2,198,1,4093,198,49156,198,66,58,72,216,33,38,39,418,216,33,34,42,36,32,28,3941,216,37,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 2324@55
- request:
    method: POST
    uri: http://127.0.0.1:8035/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 11282, 79, 4428, 1002, 476, 10079, 1799, 476, 504, 1867, 19740, 826, 827, 8840, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 25129, 1799, 9583, 2058, 1799, 476, 5931, 24885, 476, 29794, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 25129, 1002, 476, 29794, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 17143, 614, 260, 1867, 4445, 429, 39348, 288, 28676, 30, 2, 198, 1, 520, 9531, 22342, 49154, 198, 39428, 1245, 1799, 476, 11282, 79, 4428, 1002, 476, 24370, 1799, 9583, 25129, 1799, 476, 74, 315, 485, 1002, 476, 29794, 1799, 476, 40612, 276, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 3700, 216, 35, 33, 39, 418, 216, 33, 33, 42, 35, 35, 28, 3941, 216, 40, 198, 49157, 2, 198, 1, 520, 9531, 1116, 198, 504, 17671, 216, 35, 33, 39, 3711, 418, 216, 33, 33, 42, 35, 35, 429, 3941, 216, 40, 30, 2, 198, 1, 4093, 198, 5965, 4406, 4247, 30, 8432, 614, 260, 1867, 582, 288, 18252, 2489, 30, 2, 198, 1, 520, 9531, 198, 49152, 198, 15017, 260, 10420, 4247, 30, 1069, 1361, 1120, 429, 39348, 30, 198, 49153, 16506, 49154, 198, 39428, 1245, 1799, 476, 11282, 79, 4428, 1002, 476, 24370, 1799, 9583, 25129, 1799, 476, 74, 315, 485, 1002, 476, 29794, 1799, 476, 43298, 13451, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 66, 58, 72, 216, 33, 38, 39, 418, 216, 33, 34, 42, 36, 32, 28, 3941, 216, 37, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"next_train\", \"description\": \"The next departure between two stations\", \"parameters\": {\"type\": \"object\", \"properties\": {\"origin\": {\"type\": \"string\"}, \"destination\": {\"type\": \"string\"}}, \"required\": [\"origin\", \"destination\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nLook up the next train from Zurich to Milan.<|im_end|>\n<|im_start|>assistant\n\n\n\n<tool_call>\n{\"name\": \"next_train\", \"arguments\": {\"origin\": \"Zurich\", \"destination\": \"Milan\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\nEC 317 at 11:33, platform 8\n</tool_response><|im_end|>\n<|im_start|>assistant\n\n\nThe EC 317 leaves at 11:33 from platform 8.<|im_end|>\n<|im_start|>user\nMy plans changed. Look up the next one to Vienna instead.<|im_end|>\n<|im_start|>assistant\n<think>\nOnly the destination changed. They still start from Zurich.\n</think>\n\n\n<tool_call>\n{\"name\": \"next_train\", \"arguments\": {\"origin\": \"Zurich\", \"destination\": \"Vienna\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\nRJX 167 at 12:40, platform 5\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1597@3
