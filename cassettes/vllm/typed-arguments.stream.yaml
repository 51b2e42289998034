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
      chat_template_hash: sha256:a55ee1b1660128b7
      image_digest: unknown
      engine: scripted
      thinking: not set in the request
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: typed-arguments
      stream: true
      file: |-
        {"stream": "both", "tools": [{"name": "book_table", "description": "Reserve a table at a restaurant", "parameters": {"type": "object", "properties": {"branch": {"type": "string", "description": "The branch's code, as written"}, "guests": {"type": "integer"}, "deposit": {"type": "number"}, "outdoors": {"type": "boolean"}, "allergies": {"type": "array", "items": {"type": "string"}}, "contact": {"type": "object", "properties": {"name": {"type": "string"}, "phone": {"type": "string"}}, "required": ["name", "phone"]}}, "required": ["branch", "guests", "deposit", "outdoors", "allergies", "contact"]}}], "steps": [{"user": "Book an indoor table for 4 at branch 101, with a deposit of 12.5. We can't eat nuts or sesame. I am Mei, on 5550142."}, {"assistant": {"reasoning": "Every detail of the booking is given, so I can make it in one call.", "tool_calls": [{"name": "book_table", "arguments": "{\"branch\": \"101\", \"guests\": 4, \"deposit\": 12.5, \"outdoors\": false, \"allergies\": [\"nuts\", \"sesame\"], \"contact\": {\"name\": \"Mei\", \"phone\": \"5550142\"}}"}]}}, {"tool": {"name": "book_table", "result": "booked as table 7"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "The booking went through, and the table's number is all that Mei needs.", "content": "You have table 7."}}]}
    proof: token ids
    proofs:
    - {place: '1.1', names: [reasoning], reached: true, better_name: null}
    - {place: '1.1', names: [tool_calls], reached: true, better_name: null}
    - {place: '1.1', names: [tool_results], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Book an indoor table for 4 at branch 101, with a deposit of 12.5. We can't eat nuts or sesame. I am Mei, on 5550142."}], "tools": [{"type": "function", "function": {"name": "book_table", "description": "Reserve a table at a restaurant", "parameters": {"type": "object", "properties": {"branch": {"type": "string", "description": "The branch's code, as written"}, "guests": {"type": "integer"}, "deposit": {"type": "number"}, "outdoors": {"type": "boolean"}, "allergies": {"type": "array", "items": {"type": "string"}}, "contact": {"type": "object", "properties": {"name": {"type": "string"}, "phone": {"type": "string"}}, "required": ["name", "phone"]}}, "required": ["branch", "guests", "deposit", "outdoors", "allergies", "contact"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nEvery detail of"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the booking is given"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":", so I can"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" make it in one"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" call.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-bd242675835590f4","type":"function","index":0,"function":{"name":"book_table"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"branch"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"1"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"0"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"1"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\","}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"gu"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"ests"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" 4"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":","}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"dep"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"osit"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" 1"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"2"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"."}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"5"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":","}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"out"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"doors"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" false"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":","}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"all"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"ergies"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" [\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"nuts"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\","}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"ses"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"ame"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\"],"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"contact"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" {\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"name"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"Me"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"i"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\","}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"phone"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"5"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"5"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"5"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"0"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"1"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"4"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"2"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-9c0e1491309ef9ac","object":"chat.completion.chunk","created":1798703120,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":332,"total_tokens":436,"completion_tokens":104,"completion_tokens_details":{"reasoning_tokens":19}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 9.2e-05
      ended: 1.214416
      chunks: |-
        268@241 268@250 272@262 261@273 266@285 259@295 253@317 367@421 309@462 312@473 309@484 309@495 307@505 307@516 307@526 309@539 309@546 308@557 310@572 309@582 308@604 307@615 309@625 309@636 310@645 309@656 308@680 307@691 307@701 307@712 307@722 309@735 309@744 311@754 309@765 312@780 307@786 309@796 309@807 312@817 309@828 310@838 310@849 309@860 309@872 309@885 309@896 310@906 309@917 313@927 309@938 310@952 310@958 309@972 309@983 308@996 307@1007 309@1017 309@1028 311@1038 309@1052 309@1063 307@1074 307@1084 307@1100 307@1106 307@1116 307@1132 307@1143 308@1153 308@1163 287@1214 304@1214 14@1214
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Book an indoor table for 4 at branch 101, with a deposit of 12.5. We can't eat nuts or sesame. I am Mei, on 5550142."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nEvery detail of the booking is given, so I can make it in one call.\n", "tool_calls": [{"id": "chatcmpl-tool-bd242675835590f4", "type": "function", "function": {"name": "book_table", "arguments": "{\"branch\": \"101\", \"guests\": 4, \"deposit\": 12.5, \"outdoors\": false, \"allergies\": [\"nuts\", \"sesame\"], \"contact\": {\"name\": \"Mei\", \"phone\": \"5550142\"}}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-bd242675835590f4", "content": "booked as table 7"}], "tools": [{"type": "function", "function": {"name": "book_table", "description": "Reserve a table at a restaurant", "parameters": {"type": "object", "properties": {"branch": {"type": "string", "description": "The branch's code, as written"}, "guests": {"type": "integer"}, "deposit": {"type": "number"}, "outdoors": {"type": "boolean"}, "allergies": {"type": "array", "items": {"type": "string"}}, "contact": {"type": "object", "properties": {"name": {"type": "string"}, "phone": {"type": "string"}}, "required": ["name", "phone"]}}, "required": ["branch", "guests", "deposit", "outdoors", "allergies", "contact"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-b14beaf00b4bcc71","object":"chat.completion.chunk","created":1798703121,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-b14beaf00b4bcc71","object":"chat.completion.chunk","created":1798703121,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nThe booking went"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b14beaf00b4bcc71","object":"chat.completion.chunk","created":1798703121,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" through, and the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b14beaf00b4bcc71","object":"chat.completion.chunk","created":1798703121,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" table's number is"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b14beaf00b4bcc71","object":"chat.completion.chunk","created":1798703121,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" all that Mei needs"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b14beaf00b4bcc71","object":"chat.completion.chunk","created":1798703121,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":".\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b14beaf00b4bcc71","object":"chat.completion.chunk","created":1798703121,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\nYou have"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b14beaf00b4bcc71","object":"chat.completion.chunk","created":1798703121,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" table 7."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b14beaf00b4bcc71","object":"chat.completion.chunk","created":1798703121,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-b14beaf00b4bcc71","object":"chat.completion.chunk","created":1798703121,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":456,"total_tokens":485,"completion_tokens":29,"completion_tokens_details":{"reasoning_tokens":18}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 1.215323
      ended: 1.49738
      chunks: 268@184 269@191 268@202 269@213 270@224 254@236 261@257 258@268 281@280 303@280 14@280
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Book an indoor table for 4 at branch 101, with a deposit of 12.5. We can't eat nuts or sesame. I am Mei, on 5550142."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nEvery detail of the booking is given, so I can make it in one call.\n", "tool_calls": [{"id": "chatcmpl-tool-bd242675835590f4", "type": "function", "function": {"name": "book_table", "arguments": "{\"branch\": \"101\", \"guests\": 4, \"deposit\": 12.5, \"outdoors\": false, \"allergies\": [\"nuts\", \"sesame\"], \"contact\": {\"name\": \"Mei\", \"phone\": \"5550142\"}}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-bd242675835590f4", "content": "booked as table 7"}], "tools": [{"type": "function", "function": {"name": "book_table", "description": "Reserve a table at a restaurant", "parameters": {"type": "object", "properties": {"branch": {"type": "string", "description": "The branch's code, as written"}, "guests": {"type": "integer"}, "deposit": {"type": "number"}, "outdoors": {"type": "boolean"}, "allergies": {"type": "array", "items": {"type": "string"}}, "contact": {"type": "object", "properties": {"name": {"type": "string"}, "phone": {"type": "string"}}, "required": ["name", "phone"]}}, "required": ["branch", "guests", "deposit", "outdoors", "allergies", "contact"]}}}], "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-98f7ee7f82815a26","object":"chat.completion","created":1798703122,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":456,"total_tokens":457,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,3767,79,6413,1002,476,10079,1799,476,3461,2459,253,3252,418,253,15238,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,25450,1799,9583,2058,1799,476,5931,1002,476,10079,1799,476,504,7607,506,2909,28,347,2855,24885,476,6058,3916,1799,9583,2058,1799,476,29102,24885,476,6617,42898,1799,9583,2058,1799,476,7979,24885,476,447,12304,1799,9583,2058,1799,476,42035,24885,476,449,13893,1799,9583,2058,1799,476,4282,1002,476,8416,1799,9583,2058,1799,476,5931,23597,6663,476,21846,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,1245,1799,9583,2058,1799,476,5931,24885,476,6733,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,1245,1002,476,6733,3222,109,6663,476,15103,1799,9523,25450,1002,476,6058,3916,1002,476,6617,42898,1002,476,447,12304,1002,476,449,13893,1002,476,21846,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,15654,354,11996,3252,327,216,36,418,7607,216,33,32,33,28,351,253,16932,282,216,33,34,30,37,30,1046,416,982,3134,10149,355,36773,30,339,744,46052,28,335,216,37,37,37,32,33,36,34,30,2,198,1,520,9531,198,49152,198,8600,2202,282,260,40199,314,1836,28,588,339,416,919,357,281,582,946,30,198,49153,16506,49154,198,39428,1245,1799,476,3767,79,6413,1002,476,24370,1799,9583,25450,1799,476,33,32,33,1002,476,6058,3916,1799,216,36,28,476,6617,42898,1799,216,33,34,30,37,28,476,447,12304,1799,7065,28,476,449,13893,1799,9523,21368,1002,476,4266,513,9224,476,21846,1799,9583,1245,1799,476,6407,89,1002,476,6733,1799,476,37,37,37,32,33,36,34,18,17859,109,198,49155,2,198,1,4093,198,49156,198,3767,277,347,3252,216,39,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 2748@144
- request:
    method: POST
    uri: http://127.0.0.1:18435/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 3767, 79, 6413, 1002, 476, 10079, 1799, 476, 3461, 2459, 253, 3252, 418, 253, 15238, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 25450, 1799, 9583, 2058, 1799, 476, 5931, 1002, 476, 10079, 1799, 476, 504, 7607, 506, 2909, 28, 347, 2855, 24885, 476, 6058, 3916, 1799, 9583, 2058, 1799, 476, 29102, 24885, 476, 6617, 42898, 1799, 9583, 2058, 1799, 476, 7979, 24885, 476, 447, 12304, 1799, 9583, 2058, 1799, 476, 42035, 24885, 476, 449, 13893, 1799, 9583, 2058, 1799, 476, 4282, 1002, 476, 8416, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 21846, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 1245, 1799, 9583, 2058, 1799, 476, 5931, 24885, 476, 6733, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 1245, 1002, 476, 6733, 3222, 109, 6663, 476, 15103, 1799, 9523, 25450, 1002, 476, 6058, 3916, 1002, 476, 6617, 42898, 1002, 476, 447, 12304, 1002, 476, 449, 13893, 1002, 476, 21846, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 15654, 354, 11996, 3252, 327, 216, 36, 418, 7607, 216, 33, 32, 33, 28, 351, 253, 16932, 282, 216, 33, 34, 30, 37, 30, 1046, 416, 982, 3134, 10149, 355, 36773, 30, 339, 744, 46052, 28, 335, 216, 37, 37, 37, 32, 33, 36, 34, 30, 2, 198, 1, 520, 9531, 198, 49152, 198, 8600, 2202, 282, 260, 40199, 314, 1836, 28, 588, 339, 416, 919, 357, 281, 582, 946, 30, 198, 49153, 16506, 49154, 198, 39428, 1245, 1799, 476, 3767, 79, 6413, 1002, 476, 24370, 1799, 9583, 25450, 1799, 476, 33, 32, 33, 1002, 476, 6058, 3916, 1799, 216, 36, 28, 476, 6617, 42898, 1799, 216, 33, 34, 30, 37, 28, 476, 447, 12304, 1799, 7065, 28, 476, 449, 13893, 1799, 9523, 21368, 1002, 476, 4266, 513, 9224, 476, 21846, 1799, 9583, 1245, 1799, 476, 6407, 89, 1002, 476, 6733, 1799, 476, 37, 37, 37, 32, 33, 36, 34, 18, 17859, 109, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 3767, 277, 347, 3252, 216, 39, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"book_table\", \"description\": \"Reserve a table at a restaurant\", \"parameters\": {\"type\": \"object\", \"properties\": {\"branch\": {\"type\": \"string\", \"description\": \"The branch's code, as written\"}, \"guests\": {\"type\": \"integer\"}, \"deposit\": {\"type\": \"number\"}, \"outdoors\": {\"type\": \"boolean\"}, \"allergies\": {\"type\": \"array\", \"items\": {\"type\": \"string\"}}, \"contact\": {\"type\": \"object\", \"properties\": {\"name\": {\"type\": \"string\"}, \"phone\": {\"type\": \"string\"}}, \"required\": [\"name\", \"phone\"]}}, \"required\": [\"branch\", \"guests\", \"deposit\", \"outdoors\", \"allergies\", \"contact\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nBook an indoor table for 4 at branch 101, with a deposit of 12.5. We can't eat nuts or sesame. I am Mei, on 5550142.<|im_end|>\n<|im_start|>assistant\n<think>\nEvery detail of the booking is given, so I can make it in one call.\n</think>\n\n\n<tool_call>\n{\"name\": \"book_table\", \"arguments\": {\"branch\": \"101\", \"guests\": 4, \"deposit\": 12.5, \"outdoors\": false, \"allergies\": [\"nuts\", \"sesame\"], \"contact\": {\"name\": \"Mei\", \"phone\": \"5550142\"}}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\nbooked as table 7\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1762@10
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Book an indoor table for 4 at branch 101, with a deposit of 12.5. We can't eat nuts or sesame. I am Mei, on 5550142."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nEvery detail of the booking is given, so I can make it in one call.\n", "tool_calls": [{"id": "chatcmpl-tool-bd242675835590f4", "type": "function", "function": {"name": "book_table", "arguments": "{\"branch\": \"101\", \"guests\": 4, \"deposit\": 12.5, \"outdoors\": false, \"allergies\": [\"nuts\", \"sesame\"], \"contact\": {\"name\": \"Mei\", \"phone\": \"5550142\"}, \"remark\": \" hopreplay0mark\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-bd242675835590f4", "content": "booked as table 7 hopreplay1mark"}], "tools": [{"type": "function", "function": {"name": "book_table", "description": "Reserve a table at a restaurant", "parameters": {"type": "object", "properties": {"branch": {"type": "string", "description": "The branch's code, as written"}, "guests": {"type": "integer"}, "deposit": {"type": "number"}, "outdoors": {"type": "boolean"}, "allergies": {"type": "array", "items": {"type": "string"}}, "contact": {"type": "object", "properties": {"name": {"type": "string"}, "phone": {"type": "string"}}, "required": ["name", "phone"]}}, "required": ["branch", "guests", "deposit", "outdoors", "allergies", "contact"]}}}], "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-9f654b070d7ab310","object":"chat.completion","created":1798703122,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":471,"total_tokens":472,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,3767,79,6413,1002,476,10079,1799,476,3461,2459,253,3252,418,253,15238,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,25450,1799,9583,2058,1799,476,5931,1002,476,10079,1799,476,504,7607,506,2909,28,347,2855,24885,476,6058,3916,1799,9583,2058,1799,476,29102,24885,476,6617,42898,1799,9583,2058,1799,476,7979,24885,476,447,12304,1799,9583,2058,1799,476,42035,24885,476,449,13893,1799,9583,2058,1799,476,4282,1002,476,8416,1799,9583,2058,1799,476,5931,23597,6663,476,21846,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,1245,1799,9583,2058,1799,476,5931,24885,476,6733,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,1245,1002,476,6733,3222,109,6663,476,15103,1799,9523,25450,1002,476,6058,3916,1002,476,6617,42898,1002,476,447,12304,1002,476,449,13893,1002,476,21846,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,15654,354,11996,3252,327,216,36,418,7607,216,33,32,33,28,351,253,16932,282,216,33,34,30,37,30,1046,416,982,3134,10149,355,36773,30,339,744,46052,28,335,216,37,37,37,32,33,36,34,30,2,198,1,520,9531,198,49152,198,8600,2202,282,260,40199,314,1836,28,588,339,416,919,357,281,582,946,30,198,49153,16506,49154,198,39428,1245,1799,476,3767,79,6413,1002,476,24370,1799,9583,25450,1799,476,33,32,33,1002,476,6058,3916,1799,216,36,28,476,6617,42898,1799,216,33,34,30,37,28,476,447,12304,1799,7065,28,476,449,13893,1799,9523,21368,1002,476,4266,513,9224,476,21846,1799,9583,1245,1799,476,6407,89,1002,476,6733,1799,476,37,37,37,32,33,36,34,24885,476,2832,792,1799,476,4432,257,2533,32,4260,18,17859,198,49155,2,198,1,4093,198,49156,198,3767,277,347,3252,216,39,4432,257,2533,33,4260,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 2816@136
- request:
    method: POST
    uri: http://127.0.0.1:18435/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 3767, 79, 6413, 1002, 476, 10079, 1799, 476, 3461, 2459, 253, 3252, 418, 253, 15238, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 25450, 1799, 9583, 2058, 1799, 476, 5931, 1002, 476, 10079, 1799, 476, 504, 7607, 506, 2909, 28, 347, 2855, 24885, 476, 6058, 3916, 1799, 9583, 2058, 1799, 476, 29102, 24885, 476, 6617, 42898, 1799, 9583, 2058, 1799, 476, 7979, 24885, 476, 447, 12304, 1799, 9583, 2058, 1799, 476, 42035, 24885, 476, 449, 13893, 1799, 9583, 2058, 1799, 476, 4282, 1002, 476, 8416, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 21846, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 1245, 1799, 9583, 2058, 1799, 476, 5931, 24885, 476, 6733, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 1245, 1002, 476, 6733, 3222, 109, 6663, 476, 15103, 1799, 9523, 25450, 1002, 476, 6058, 3916, 1002, 476, 6617, 42898, 1002, 476, 447, 12304, 1002, 476, 449, 13893, 1002, 476, 21846, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 15654, 354, 11996, 3252, 327, 216, 36, 418, 7607, 216, 33, 32, 33, 28, 351, 253, 16932, 282, 216, 33, 34, 30, 37, 30, 1046, 416, 982, 3134, 10149, 355, 36773, 30, 339, 744, 46052, 28, 335, 216, 37, 37, 37, 32, 33, 36, 34, 30, 2, 198, 1, 520, 9531, 198, 49152, 198, 8600, 2202, 282, 260, 40199, 314, 1836, 28, 588, 339, 416, 919, 357, 281, 582, 946, 30, 198, 49153, 16506, 49154, 198, 39428, 1245, 1799, 476, 3767, 79, 6413, 1002, 476, 24370, 1799, 9583, 25450, 1799, 476, 33, 32, 33, 1002, 476, 6058, 3916, 1799, 216, 36, 28, 476, 6617, 42898, 1799, 216, 33, 34, 30, 37, 28, 476, 447, 12304, 1799, 7065, 28, 476, 449, 13893, 1799, 9523, 21368, 1002, 476, 4266, 513, 9224, 476, 21846, 1799, 9583, 1245, 1799, 476, 6407, 89, 1002, 476, 6733, 1799, 476, 37, 37, 37, 32, 33, 36, 34, 24885, 476, 2832, 792, 1799, 476, 4432, 257, 2533, 32, 4260, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 3767, 277, 347, 3252, 216, 39, 4432, 257, 2533, 33, 4260, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"book_table\", \"description\": \"Reserve a table at a restaurant\", \"parameters\": {\"type\": \"object\", \"properties\": {\"branch\": {\"type\": \"string\", \"description\": \"The branch's code, as written\"}, \"guests\": {\"type\": \"integer\"}, \"deposit\": {\"type\": \"number\"}, \"outdoors\": {\"type\": \"boolean\"}, \"allergies\": {\"type\": \"array\", \"items\": {\"type\": \"string\"}}, \"contact\": {\"type\": \"object\", \"properties\": {\"name\": {\"type\": \"string\"}, \"phone\": {\"type\": \"string\"}}, \"required\": [\"name\", \"phone\"]}}, \"required\": [\"branch\", \"guests\", \"deposit\", \"outdoors\", \"allergies\", \"contact\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nBook an indoor table for 4 at branch 101, with a deposit of 12.5. We can't eat nuts or sesame. I am Mei, on 5550142.<|im_end|>\n<|im_start|>assistant\n<think>\nEvery detail of the booking is given, so I can make it in one call.\n</think>\n\n\n<tool_call>\n{\"name\": \"book_table\", \"arguments\": {\"branch\": \"101\", \"guests\": 4, \"deposit\": 12.5, \"outdoors\": false, \"allergies\": [\"nuts\", \"sesame\"], \"contact\": {\"name\": \"Mei\", \"phone\": \"5550142\"}, \"remark\": \" hopreplay0mark\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\nbooked as table 7 hopreplay1mark\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1810@4
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Book an indoor table for 4 at branch 101, with a deposit of 12.5. We can't eat nuts or sesame. I am Mei, on 5550142."}], "tools": [{"type": "function", "function": {"name": "book_table", "description": "Reserve a table at a restaurant", "parameters": {"type": "object", "properties": {"branch": {"type": "string", "description": "The branch's code, as written"}, "guests": {"type": "integer"}, "deposit": {"type": "number"}, "outdoors": {"type": "boolean"}, "allergies": {"type": "array", "items": {"type": "string"}}, "contact": {"type": "object", "properties": {"name": {"type": "string"}, "phone": {"type": "string"}}, "required": ["name", "phone"]}}, "required": ["branch", "guests", "deposit", "outdoors", "allergies", "contact"]}}}], "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-a615c75f4eb506e2","object":"chat.completion","created":1798703122,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":332,"total_tokens":333,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,3767,79,6413,1002,476,10079,1799,476,3461,2459,253,3252,418,253,15238,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,25450,1799,9583,2058,1799,476,5931,1002,476,10079,1799,476,504,7607,506,2909,28,347,2855,24885,476,6058,3916,1799,9583,2058,1799,476,29102,24885,476,6617,42898,1799,9583,2058,1799,476,7979,24885,476,447,12304,1799,9583,2058,1799,476,42035,24885,476,449,13893,1799,9583,2058,1799,476,4282,1002,476,8416,1799,9583,2058,1799,476,5931,23597,6663,476,21846,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,1245,1799,9583,2058,1799,476,5931,24885,476,6733,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,1245,1002,476,6733,3222,109,6663,476,15103,1799,9523,25450,1002,476,6058,3916,1002,476,6617,42898,1002,476,447,12304,1002,476,449,13893,1002,476,21846,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,15654,354,11996,3252,327,216,36,418,7607,216,33,32,33,28,351,253,16932,282,216,33,34,30,37,30,1046,416,982,3134,10149,355,36773,30,339,744,46052,28,335,216,37,37,37,32,33,36,34,30,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 2214@176
- request:
    method: POST
    uri: http://127.0.0.1:18435/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 3767, 79, 6413, 1002, 476, 10079, 1799, 476, 3461, 2459, 253, 3252, 418, 253, 15238, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 25450, 1799, 9583, 2058, 1799, 476, 5931, 1002, 476, 10079, 1799, 476, 504, 7607, 506, 2909, 28, 347, 2855, 24885, 476, 6058, 3916, 1799, 9583, 2058, 1799, 476, 29102, 24885, 476, 6617, 42898, 1799, 9583, 2058, 1799, 476, 7979, 24885, 476, 447, 12304, 1799, 9583, 2058, 1799, 476, 42035, 24885, 476, 449, 13893, 1799, 9583, 2058, 1799, 476, 4282, 1002, 476, 8416, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 21846, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 1245, 1799, 9583, 2058, 1799, 476, 5931, 24885, 476, 6733, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 1245, 1002, 476, 6733, 3222, 109, 6663, 476, 15103, 1799, 9523, 25450, 1002, 476, 6058, 3916, 1002, 476, 6617, 42898, 1002, 476, 447, 12304, 1002, 476, 449, 13893, 1002, 476, 21846, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 15654, 354, 11996, 3252, 327, 216, 36, 418, 7607, 216, 33, 32, 33, 28, 351, 253, 16932, 282, 216, 33, 34, 30, 37, 30, 1046, 416, 982, 3134, 10149, 355, 36773, 30, 339, 744, 46052, 28, 335, 216, 37, 37, 37, 32, 33, 36, 34, 30, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"book_table\", \"description\": \"Reserve a table at a restaurant\", \"parameters\": {\"type\": \"object\", \"properties\": {\"branch\": {\"type\": \"string\", \"description\": \"The branch's code, as written\"}, \"guests\": {\"type\": \"integer\"}, \"deposit\": {\"type\": \"number\"}, \"outdoors\": {\"type\": \"boolean\"}, \"allergies\": {\"type\": \"array\", \"items\": {\"type\": \"string\"}}, \"contact\": {\"type\": \"object\", \"properties\": {\"name\": {\"type\": \"string\"}, \"phone\": {\"type\": \"string\"}}, \"required\": [\"name\", \"phone\"]}}, \"required\": [\"branch\", \"guests\", \"deposit\", \"outdoors\", \"allergies\", \"contact\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nBook an indoor table for 4 at branch 101, with a deposit of 12.5. We can't eat nuts or sesame. I am Mei, on 5550142.<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1310@3
