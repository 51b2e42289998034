version: 1
metadata:
  hopreplay:
    version: 1
    entry: server
    source: scripted-engine
    direct: true
    provenance:
      endpoint: scripted engine
      model: Qwen3
      contract: vllm
      vllm_version: 0.16.0
      launch_arguments:
      - vllm
      - serve
      - Qwen3
      - --enable-auto-tool-choice
      - --tool-call-parser
      - hermes
      - --reasoning-parser
      - qwen3
      reasoning_parser: qwen3
      tool_parser: hermes
      chat_template_hash: unknown
      routes:
      - chat
      - responses
      - messages
      turn: '1.1'
      tokens_per_delta: '3'
      generated: |-
        <think>
        I must look it up.
        </think>

        <tool_call>
        {"name": "get_order", "arguments": {"id": "A7"}}
        </tool_call>
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: plain-call
      stream: true
      file: |-
        {"tools": [{"name": "get_order", "description": "Look up an order", "parameters": {"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]}}], "steps": [{"user": "Where is my parcel?"}, {"assistant": {"reasoning": "I must look it up.", "tool_calls": [{"name": "get_order", "arguments": "{\"id\": \"A7\"}"}]}}, {"tool": {"name": "get_order", "result": "left the depot"}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:31269/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen3", "messages": [{"role": "user", "content": "Where is my parcel?"}], "tools": [{"type": "function", "function": {"name": "get_order", "description": "Look up an order", "parameters": {"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]}}}], "stream": true, "stream_options": {"include_usage": true}, "max_tokens": 471}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-a58ffc3fd288d7ee","object":"chat.completion.chunk","created":1798703898,"model":"Qwen3","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null}

        data: {"id":"chatcmpl-a58ffc3fd288d7ee","object":"chat.completion.chunk","created":1798703898,"model":"Qwen3","choices":[{"index":0,"delta":{"reasoning":"\nI must"},"logprobs":null,"finish_reason":null,"token_ids":null}]}

        data: {"id":"chatcmpl-a58ffc3fd288d7ee","object":"chat.completion.chunk","created":1798703898,"model":"Qwen3","choices":[{"index":0,"delta":{"reasoning":" look it up"},"logprobs":null,"finish_reason":null,"token_ids":null}]}

        data: {"id":"chatcmpl-a58ffc3fd288d7ee","object":"chat.completion.chunk","created":1798703898,"model":"Qwen3","choices":[{"index":0,"delta":{"content":""},"logprobs":null,"finish_reason":null,"token_ids":null}]}

        data: {"id":"chatcmpl-a58ffc3fd288d7ee","object":"chat.completion.chunk","created":1798703898,"model":"Qwen3","choices":[{"index":0,"delta":{"tool_calls":[{"id":"chatcmpl-tool-93353280809d80fd","type":"function","index":0,"function":{"name":"get_order"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}]}

        data: {"id":"chatcmpl-a58ffc3fd288d7ee","object":"chat.completion.chunk","created":1798703898,"model":"Qwen3","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"{\"id\": \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}]}

        data: {"id":"chatcmpl-a58ffc3fd288d7ee","object":"chat.completion.chunk","created":1798703898,"model":"Qwen3","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"A7\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}]}

        data: {"id":"chatcmpl-a58ffc3fd288d7ee","object":"chat.completion.chunk","created":1798703898,"model":"Qwen3","choices":[{"index":0,"delta":{"content":""},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null}]}

        data: {"id":"chatcmpl-a58ffc3fd288d7ee","object":"chat.completion.chunk","created":1798703898,"model":"Qwen3","choices":[],"usage":{"prompt_tokens":166,"total_tokens":201,"completion_tokens":35}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 6.0
      ended: 6.0
      chunks: ''
...
