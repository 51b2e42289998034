version: 1
metadata:
  hopreplay:
    version: 1
    entry: messages
    source: live
    direct: true
    provenance:
      model: Qwen/Qwen3-0.6B
      contract: messages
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
      name: tool-loop
      stream: false
      file: |-
        {"stream": "both", "tools": [{"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "steps": [{"user": "What is the weather in Taipei?"}, {"assistant": {"reasoning": "I need live data, so I will call the tool.", "tool_calls": [{"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}]}}, {"tool": {"name": "get_weather", "result": "24 °C, rain"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "The tool gave both the temperature and the sky, which is all that was asked.", "content": "It is 24 °C and raining."}}]}
    contract:
      name: messages
      dialect: messages
      date: '2026-12-31'
      source: hopreplay probe of Qwen/Qwen3-0.6B at http://localhost (vLLM 0.35.0)
      hosts:
      - api.anthropic.com
      - aws-external-anthropic.*.api.aws
      - aiplatform.googleapis.com
      - '*-aiplatform.googleapis.com'
      - aiplatform.*.rep.googleapis.com
      - '*.openai.azure.com/anthropic'
      - '*.services.ai.azure.com/anthropic'
      - '*.cognitiveservices.azure.com/anthropic'
      emits:
      - thinking
      - signature
      reads:
      - thinking
      - signature
      - redacted_thinking
      - compaction
      trace: summary
      params:
        thinking:
          type: adaptive
      switches:
      - field: tool_choice.type
        value: any
        thinking: false
      - field: tool_choice.type
        value: tool
        thinking: false
      - field: thinking.type
        value: disabled
        thinking: false
      - field: thinking.type
        models: claude-([a-z]+-)?[34](?!\d)
        thinking: false
      - models: claude-(3|4-[a-z]|[a-z]+-4(?![-.][6-9](?!\d)))
        params:
          thinking:
            type: enabled
            budget_tokens: 4096
      - models: claude-(opus-4[-.][5-9]|sonnet-4[-.][6-9]|[a-z]+-[5-9])(?!\d)
        earlier_turns: used
      error_body:
        type: error
        error:
          type: invalid_request_error
          message: '{message}'
        request_id: req_scripted
    proof: prompt_tokens
    proofs:
    - {place: '1.1', names: [thinking], reached: true, better_name: null}
    - {place: '1.1', names: [tool_results], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/messages
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "max_tokens": 2000, "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"name": "get_weather", "description": "Current weather of a city", "input_schema": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "thinking": {"type": "adaptive"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-ada2540a17ae247e","type":"message","role":"assistant","content":[{"type":"thinking","thinking":"\nI need live data, so I will call the tool.\n","signature":"d1cc5e395568401e816c5eae0d9bc9b4"},{"type":"tool_use","id":"chatcmpl-tool-992aa900803e4899","name":"get_weather","input":{"city":"Taipei"}}],"model":"Qwen/Qwen3-0.6B","stop_reason":"tool_use","usage":{"input_tokens":170,"output_tokens":42}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 7.1e-05
      ended: 0.383499
      chunks: 413@379
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/messages
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "max_tokens": 2000, "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": [{"type": "thinking", "thinking": "\nI need live data, so I will call the tool.\n", "signature": "d1cc5e395568401e816c5eae0d9bc9b4"}, {"type": "tool_use", "id": "chatcmpl-tool-992aa900803e4899", "name": "get_weather", "input": {"city": "Taipei"}}]}, {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "chatcmpl-tool-992aa900803e4899", "content": "24 °C, rain"}]}], "tools": [{"name": "get_weather", "description": "Current weather of a city", "input_schema": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "thinking": {"type": "adaptive"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-afd926547f633425","type":"message","role":"assistant","content":[{"type":"thinking","thinking":"\nThe tool gave both the temperature and the sky, which is all that was asked.\n","signature":"052332534ef84b2b83109eb42a183826"},{"type":"text","text":"\n\nIt is 24 °C and raining."}],"model":"Qwen/Qwen3-0.6B","stop_reason":"end_turn","usage":{"input_tokens":232,"output_tokens":35}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.385592
      ended: 0.55898
      chunks: 397@173
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/messages
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "max_tokens": 1, "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": [{"type": "thinking", "thinking": "\nI need live data, so I will call the tool.\n", "signature": "d1cc5e395568401e816c5eae0d9bc9b4"}, {"type": "tool_use", "id": "chatcmpl-tool-992aa900803e4899", "name": "get_weather", "input": {"city": "Taipei"}}]}, {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "chatcmpl-tool-992aa900803e4899", "content": "24 \u00b0C, rain"}]}], "tools": [{"name": "get_weather", "description": "Current weather of a city", "input_schema": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "thinking": {"type": "adaptive"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-a456023bba2c0993","type":"message","role":"assistant","content":[{"type":"text","text":""}],"model":"Qwen/Qwen3-0.6B","stop_reason":"max_tokens","usage":{"input_tokens":232,"output_tokens":1}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 208@103
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/messages
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "max_tokens": 1, "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": [{"type": "thinking", "thinking": "\nI need live data, so I will call the tool.\n", "signature": "4b9cb9d0eae5c618e104865593e5cc1d"}, {"type": "tool_use", "id": "chatcmpl-tool-992aa900803e4899", "name": "get_weather", "input": {"city": "Taipei"}}]}, {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "chatcmpl-tool-992aa900803e4899", "content": "24 \u00b0C, rain"}]}], "tools": [{"name": "get_weather", "description": "Current weather of a city", "input_schema": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "thinking": {"type": "adaptive"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-89faf6cc13c70101","type":"message","role":"assistant","content":[{"type":"text","text":""}],"model":"Qwen/Qwen3-0.6B","stop_reason":"max_tokens","usage":{"input_tokens":232,"output_tokens":1}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 208@96
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/messages
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "max_tokens": 1, "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": [{"type": "thinking", "thinking": "\nI need live data, so I will call the tool.\n Before I go on, I will read the question once more, list what is known and what is not, and then take the next step with care.", "signature": "d1cc5e395568401e816c5eae0d9bc9b4"}, {"type": "tool_use", "id": "chatcmpl-tool-992aa900803e4899", "name": "get_weather", "input": {"city": "Taipei"}}]}, {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "chatcmpl-tool-992aa900803e4899", "content": "24 \u00b0C, rain"}]}], "tools": [{"name": "get_weather", "description": "Current weather of a city", "input_schema": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "thinking": {"type": "adaptive"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-b8ab3c2ff9c92127","type":"message","role":"assistant","content":[{"type":"text","text":""}],"model":"Qwen/Qwen3-0.6B","stop_reason":"max_tokens","usage":{"input_tokens":264,"output_tokens":1}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 208@76
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/messages
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "max_tokens": 1, "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": [{"type": "thinking", "thinking": "\nI need live data, so I will call the tool.\n", "signature": "d1cc5e395568401e816c5eae0d9bc9b4"}, {"type": "tool_use", "id": "chatcmpl-tool-992aa900803e4899", "name": "get_weather", "input": {"city": "Taipei"}}]}, {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "chatcmpl-tool-992aa900803e4899", "content": "24 \u00b0C, rain Before I go on, I will read the question once more, list what is known and what is not, and then take the next step with care."}]}], "tools": [{"name": "get_weather", "description": "Current weather of a city", "input_schema": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "thinking": {"type": "adaptive"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-90f9f35a68d970e7","type":"message","role":"assistant","content":[{"type":"text","text":""}],"model":"Qwen/Qwen3-0.6B","stop_reason":"max_tokens","usage":{"input_tokens":263,"output_tokens":1}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 208@97
