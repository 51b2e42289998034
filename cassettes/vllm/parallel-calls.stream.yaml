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
      stream: true
      file: |-
        {"stream": "both", "tools": [{"name": "get_stock", "description": "Units of a product on hand in one warehouse", "parameters": {"type": "object", "properties": {"sku": {"type": "string"}, "warehouse": {"type": "string"}}, "required": ["sku", "warehouse"]}}], "steps": [{"user": "Check the stock of KB-204 in Rotterdam and in Gdansk, both at once. Which has more?"}, {"assistant": {"reasoning": "Neither lookup depends on the other, so I can ask both warehouses together.", "tool_calls": [{"name": "get_stock", "arguments": "{\"sku\": \"KB-204\", \"warehouse\": \"Rotterdam\"}"}, {"name": "get_stock", "arguments": "{\"sku\": \"KB-204\", \"warehouse\": \"Gdansk\"}"}]}}, {"tool": {"name": "get_stock", "result": "140 units"}}, {"tool": {"name": "get_stock", "result": "65 units"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "Rotterdam holds 140 and Gdansk 65, a difference of 75.", "content": "Rotterdam has more, with 140 units to Gdansk's 65."}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Check the stock of KB-204 in Rotterdam and in Gdansk, both at once. Which has more?"}], "tools": [{"type": "function", "function": {"name": "get_stock", "description": "Units of a product on hand in one warehouse", "parameters": {"type": "object", "properties": {"sku": {"type": "string"}, "warehouse": {"type": "string"}}, "required": ["sku", "warehouse"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nNeither lookup depends"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" on the other,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" so I can ask"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" both warehouses together."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-b1c98f1de46077aa","type":"function","index":0,"function":{"name":"get_stock"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"sk"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"u"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"KB"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"-"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"2"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"0"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"4"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\","}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"ware"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"house"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"Rot"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"ter"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"dam"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-8f1cf48143f196ab","type":"function","index":1,"function":{"name":"get_stock"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":"sk"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":"u"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":"KB"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":"-"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":"2"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":"0"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":"4"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":"\","}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":"ware"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":"house"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":"G"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":"d"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":"ansk"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":"\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":1,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a9b751c023aa42b9","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":209,"total_tokens":303,"completion_tokens":94,"completion_tokens_details":{"reasoning_tokens":17}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000133
      ended: 0.943625
      chunks: |-
        268@44 275@57 265@68 264@79 277@90 253@102 253@124 366@234 309@278 308@289 307@300 309@311 309@322 308@333 307@343 307@354 307@365 307@376 309@387 309@398 310@410 311@421 309@432 309@443 309@454 309@465 309@476 308@487 307@499 366@641 309@686 308@697 307@708 309@719 309@731 308@742 307@753 307@764 307@775 307@786 309@798 309@809 310@820 311@831 309@843 309@854 307@864 307@876 310@887 308@898 307@910 287@943 303@943 14@943
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Check the stock of KB-204 in Rotterdam and in Gdansk, both at once. Which has more?"}, {"role": "assistant", "content": "\n\n", "reasoning": "\nNeither lookup depends on the other, so I can ask both warehouses together.\n", "tool_calls": [{"id": "chatcmpl-tool-b1c98f1de46077aa", "type": "function", "function": {"name": "get_stock", "arguments": "{\"sku\": \"KB-204\", \"warehouse\": \"Rotterdam\"}"}}, {"id": "chatcmpl-tool-8f1cf48143f196ab", "type": "function", "function": {"name": "get_stock", "arguments": "{\"sku\": \"KB-204\", \"warehouse\": \"Gdansk\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-b1c98f1de46077aa", "content": "140 units"}, {"role": "tool", "tool_call_id": "chatcmpl-tool-8f1cf48143f196ab", "content": "65 units"}], "tools": [{"type": "function", "function": {"name": "get_stock", "description": "Units of a product on hand in one warehouse", "parameters": {"type": "object", "properties": {"sku": {"type": "string"}, "warehouse": {"type": "string"}}, "required": ["sku", "warehouse"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-920c3ea886702af3","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-920c3ea886702af3","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nRotterdam"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-920c3ea886702af3","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" holds 14"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-920c3ea886702af3","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"0 and Gd"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-920c3ea886702af3","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"ansk 65"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-920c3ea886702af3","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":", a difference of"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-920c3ea886702af3","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" 75."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-920c3ea886702af3","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-920c3ea886702af3","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\nRotter"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-920c3ea886702af3","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"dam has more,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-920c3ea886702af3","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" with 14"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-920c3ea886702af3","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"0 units to G"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-920c3ea886702af3","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"dansk's "},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-920c3ea886702af3","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"65."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-920c3ea886702af3","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-920c3ea886702af3","object":"chat.completion.chunk","created":1798268298,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":329,"total_tokens":380,"completion_tokens":51,"completion_tokens_details":{"reasoning_tokens":25}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.944716
      ended: 1.158688
      chunks: 268@44 262@56 260@67 259@78 258@90 268@101 255@112 253@123 259@146 262@157 257@168 261@179 257@191 252@202 281@214 303@214 14@214
...
