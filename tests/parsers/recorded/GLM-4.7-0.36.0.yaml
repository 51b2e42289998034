version: 1
metadata:
  hopreplay:
    version: 1
    entry: server
    source: scripted-engine
    direct: true
    provenance:
      endpoint: scripted engine
      model: GLM-4.7
      contract: vllm
      vllm_version: 0.36.0
      launch_arguments:
      - vllm
      - serve
      - GLM-4.7
      - --enable-auto-tool-choice
      - --tool-call-parser
      - glm47
      - --reasoning-parser
      - glm45
      reasoning_parser: glm45
      tool_parser: glm47
      chat_template_hash: unknown
      routes:
      - chat
      - responses
      - messages
      turn: '1.1'
      tokens_per_delta: unstreamed
      generated: Ping it.</think><tool_call>ping</tool_call>
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: ping
      stream: false
      file: |-
        {"tools": [{"name": "ping", "description": "See if the service is up"}], "steps": [{"user": "Is it up?"}, {"assistant": {"reasoning": "Ping it.", "tool_calls": [{"name": "ping"}]}}, {"tool": {"name": "ping", "result": "it answers"}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:24497/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "GLM-4.7", "messages": [{"role": "user", "content": "Is it up?"}], "tools": [{"type": "function", "function": {"name": "ping", "description": "See if the service is up", "parameters": {"type": "object", "properties": {}}}}], "max_tokens": 446}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-bc6e639b26b4aa1b","object":"chat.completion","created":1798703806,"model":"GLM-4.7","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-9cafa9416cf17472","type":"function","function":{"name":"ping","arguments":"{}"}}],"reasoning":"Ping it."},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.36.0-c6155f45","usage":{"prompt_tokens":160,"total_tokens":169,"completion_tokens":9,"completion_tokens_details":{"reasoning_tokens":4}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.0
      ended: 0.0
      chunks: ''
