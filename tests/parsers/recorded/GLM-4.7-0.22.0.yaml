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
      vllm_version: 0.22.0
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
      tokens_per_delta: '5'
      generated: I must look it up.</think><tool_call>get_order<arg_key>id</arg_key><arg_value>A7</arg_value></tool_call>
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
    uri: http://127.0.0.1:17820/v1/responses
    headers: {content-type: [application/json]}
    body: |-
      {"model": "GLM-4.7", "input": [{"role": "user", "content": "Where is my parcel?"}], "tools": [{"type": "function", "name": "get_order", "description": "Look up an order", "parameters": {"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]}, "strict": false}], "stream": true, "max_output_tokens": 471}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        event: response.created
        data: {"response":{"id":"resp_b4688ec2facdb293","created_at":1798703858,"incomplete_details":null,"instructions":null,"metadata":null,"model":"GLM-4.7","object":"response","output":[],"parallel_tool_calls":true,"temperature":1.0,"tool_choice":"auto","tools":[{"name":"get_order","parameters":{"type":"object","properties":{"id":{"type":"string"}},"required":["id"]},"strict":false,"type":"function","allowed_callers":null,"async":null,"defer_loading":null,"description":"Look up an order","output_schema":null}],"top_p":1.0,"background":false,"max_output_tokens":471,"max_tool_calls":null,"previous_response_id":null,"prompt":null,"reasoning":null,"service_tier":"auto","status":"in_progress","text":null,"top_logprobs":null,"truncation":"disabled","usage":null,"user":null,"presence_penalty":0.0,"frequency_penalty":0.0,"kv_transfer_params":null,"input_messages":null,"output_messages":null},"sequence_number":0,"type":"response.created"}

        event: response.in_progress
        data: {"response":{"id":"resp_b4688ec2facdb293","created_at":1798703858,"incomplete_details":null,"instructions":null,"metadata":null,"model":"GLM-4.7","object":"response","output":[],"parallel_tool_calls":true,"temperature":1.0,"tool_choice":"auto","tools":[{"name":"get_order","parameters":{"type":"object","properties":{"id":{"type":"string"}},"required":["id"]},"strict":false,"type":"function","allowed_callers":null,"async":null,"defer_loading":null,"description":"Look up an order","output_schema":null}],"top_p":1.0,"background":false,"max_output_tokens":471,"max_tool_calls":null,"previous_response_id":null,"prompt":null,"reasoning":null,"service_tier":"auto","status":"in_progress","text":null,"top_logprobs":null,"truncation":"disabled","usage":null,"user":null,"presence_penalty":0.0,"frequency_penalty":0.0,"kv_transfer_params":null,"input_messages":null,"output_messages":null},"sequence_number":1,"type":"response.in_progress"}

        event: response.output_item.added
        data: {"item":{"id":"bfafd91af10d96c0","summary":[],"type":"reasoning","content":null,"encrypted_content":null,"status":"in_progress"},"output_index":0,"sequence_number":2,"type":"response.output_item.added"}

        event: response.reasoning_part.added
        data: {"content_index":0,"item_id":"bfafd91af10d96c0","output_index":0,"part":{"text":"","type":"reasoning_text"},"sequence_number":3,"type":"response.reasoning_part.added"}

        event: response.reasoning_text.delta
        data: {"content_index":0,"delta":"I","item_id":"bfafd91af10d96c0","output_index":0,"sequence_number":4,"type":"response.reasoning_text.delta"}

        event: response.reasoning_text.delta
        data: {"content_index":0,"delta":" must look it up.","item_id":"bfafd91af10d96c0","output_index":0,"sequence_number":5,"type":"response.reasoning_text.delta"}

        event: response.reasoning_text.done
        data: {"content_index":0,"item_id":"bfafd91af10d96c0","output_index":0,"sequence_number":6,"text":"I must look it up.","type":"response.reasoning_text.done"}

        event: response.reasoning_part.done
        data: {"content_index":0,"item_id":"bfafd91af10d96c0","output_index":0,"part":{"text":"I must look it up.","type":"reasoning_text"},"sequence_number":7,"type":"response.reasoning_part.done"}

        event: response.output_item.done
        data: {"item":{"id":"bfafd91af10d96c0","summary":[],"type":"reasoning","content":[{"text":"I must look it up.","type":"reasoning_text"}],"encrypted_content":null,"status":"completed"},"output_index":0,"sequence_number":8,"type":"response.output_item.done"}

        event: response.output_item.added
        data: {"item":{"arguments":"","call_id":"call_8512e2f5e04dad4e","name":"get_order","type":"function_call","id":"8ff5cabeffbc53f7","async":null,"caller":null,"namespace":null,"status":"in_progress"},"output_index":1,"sequence_number":9,"type":"response.output_item.added"}

        event: response.function_call_arguments.delta
        data: {"delta":"7\"}","item_id":"8ff5cabeffbc53f7","output_index":1,"sequence_number":10,"type":"response.function_call_arguments.delta"}

        event: response.function_call_arguments.done
        data: {"arguments":"7\"}","item_id":"8ff5cabeffbc53f7","output_index":1,"sequence_number":11,"type":"response.function_call_arguments.done","name":"get_order"}

        event: response.output_item.done
        data: {"item":{"arguments":"7\"}","call_id":"call_8512e2f5e04dad4e","name":"get_order","type":"function_call","id":"8ff5cabeffbc53f7","async":null,"caller":null,"namespace":null,"status":"completed"},"output_index":1,"sequence_number":12,"type":"response.output_item.done"}

        event: response.completed
        data: {"response":{"id":"resp_b4688ec2facdb293","created_at":1798703858,"incomplete_details":null,"instructions":null,"metadata":null,"model":"GLM-4.7","object":"response","output":[{"id":"rs_a7908b8fe5a71891","summary":[],"type":"reasoning","content":[{"text":"I must look it up.","type":"reasoning_text"}],"encrypted_content":null,"status":null},{"arguments":"{\"id\": \"A7\"}","call_id":"chatcmpl-tool-93c5289f67a58ffb","name":"get_order","type":"function_call","id":"fc_a6d15ba0f1479291","async":null,"caller":null,"namespace":null,"status":"completed"}],"parallel_tool_calls":true,"temperature":1.0,"tool_choice":"auto","tools":[{"name":"get_order","parameters":{"type":"object","properties":{"id":{"type":"string"}},"required":["id"]},"strict":false,"type":"function","allowed_callers":null,"async":null,"defer_loading":null,"description":"Look up an order","output_schema":null}],"top_p":1.0,"background":false,"max_output_tokens":471,"max_tool_calls":null,"previous_response_id":null,"prompt":null,"reasoning":null,"service_tier":"auto","status":"completed","text":null,"top_logprobs":null,"truncation":"disabled","usage":{"input_tokens":215,"input_tokens_details":{"cached_tokens":0,"input_tokens_per_turn":[],"cached_tokens_per_turn":[]},"output_tokens":20,"output_tokens_details":{"reasoning_tokens":0,"tool_output_tokens":0,"output_tokens_per_turn":[],"tool_output_tokens_per_turn":[]},"total_tokens":235},"user":null,"presence_penalty":0.0,"frequency_penalty":0.0,"kv_transfer_params":null,"input_messages":null,"output_messages":null},"sequence_number":13,"type":"response.completed"}

    hopreplay:
      hop: outbound
      purpose: turn
      started: 5.0
      ended: 5.0
      chunks: ''
...
