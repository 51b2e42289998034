version: 1
metadata:
  hopreplay:
    version: 1
    entry: server
    source: scripted-engine
    direct: true
    provenance:
      endpoint: scripted engine
      model: Qwen3.5
      contract: vllm
      vllm_version: 0.16.0
      launch_arguments:
      - vllm
      - serve
      - Qwen3.5
      - --enable-auto-tool-choice
      - --tool-call-parser
      - qwen3_coder
      - --reasoning-parser
      - qwen3
      reasoning_parser: qwen3
      tool_parser: qwen3_coder
      chat_template_hash: unknown
      routes:
      - chat
      - responses
      - messages
      turn: '1.1'
      tokens_per_delta: unstreamed
      generated: |-
        I must look it up.
        </think>

        <tool_call>
        <function=get_order>
        <parameter=id>
        A7
        </parameter>
        </function>
        </tool_call>
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: plain-call
      stream: false
      file: |-
        {"tools": [{"name": "get_order", "description": "Look up an order", "parameters": {"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]}}], "steps": [{"user": "Where is my parcel?"}, {"assistant": {"reasoning": "I must look it up.", "tool_calls": [{"name": "get_order", "arguments": "{\"id\": \"A7\"}"}]}}, {"tool": {"name": "get_order", "result": "left the depot"}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:22892/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen3.5", "messages": [{"role": "user", "content": "Where is my parcel?"}], "tools": [{"type": "function", "function": {"name": "get_order", "description": "Look up an order", "parameters": {"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]}}}], "max_tokens": 471}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-a285b4b24c45fac6","object":"chat.completion","created":1798703929,"model":"Qwen3.5","choices":[{"index":0,"message":{"role":"assistant","content":"I must look it up.\n</think>\n\n","refusal":null,"annotations":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-814b75997fcf2d5d","type":"function","function":{"name":"get_order","arguments":"{\"id\": \"A7\"}"}}],"reasoning":null},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null}],"service_tier":null,"system_fingerprint":null,"usage":{"prompt_tokens":289,"total_tokens":327,"completion_tokens":38,"prompt_tokens_details":null},"prompt_logprobs":null,"prompt_token_ids":null,"kv_transfer_params":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.0
      ended: 0.0
      chunks: ''
