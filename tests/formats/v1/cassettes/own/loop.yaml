version: 1
metadata:
  hopreplay:
    version: 1
    entry: own
    source: live
    direct: true
    provenance:
      model: own-1
      contract: own
      endpoint: http://localhost
      vllm_version: unknown
      launch_arguments: unknown
      reasoning_parser: unknown
      tool_parser: unknown
      chat_template_hash: unknown
      image_digest: unknown
      engine: a script
      thinking: not set in the request
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: loop
      stream: false
      file: |-
        {"system": "Be brief.", "params": {"temperature": 0}, "params_for": "chat", "budget": {"reasoning_tokens": 1000, "completion_tokens": 2000, "total_tokens": 9000}, "tools": [{"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}}}], "steps": [{"user": "What is the weather in Taipei?"}, {"assistant": {"reasoning": "I need live data, so I will call the tool.", "tool_calls": [{"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}]}}, {"tool": {"name": "get_weather", "result": "{\"celsius\": 24}"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"content": "It is 24 °C."}}]}
    contract:
      name: own
      date: 2026-12
      source: a sample
      hosts:
      - '*.example.test/v1'
      models: ^own-
      until: 2030-01
      self_hosted: true
      emits:
      - reasoning
      reads:
      - reasoning
      ignores:
      - summary
      params:
        reasoning_effort: high
      earlier_turns: used
      as_user:
      - system
      nothing_owed: ^free_
      switches:
      - field: reasoning_effort
        value: none
        models: ^own-
        thinking: false
        earlier_turns: ignored
        params: {}
      rules:
      - check: state_missing
        status: 422
        message: '{field} is missing at {index}'
        match: is missing at
        field: reasoning
        values:
        - ''
        when:
        - thinking
        - tools
        models: ^own-
        only_with:
          reasoning_effort: high
        silent_with:
          lenient: true
        error_body:
          detail: '{message}'
        grade: A
        date: 2026-12
        source: a sample
      - check: state_missing
        message: The `reasoning_content` in the thinking mode must be passed back to the API.
        match: in the thinking mode must be passed back
        when:
        - thinking
        grade: A
        date: 2026-12
        source: deepseek-recipe 0.2.0
      - check: unknown_result
        message: 'An assistant message with ''tool_calls'' must be followed by tool messages responding to each ''tool_call_id'', The following tool_call_ids did not have response messages: {id}'
        match: did not have response messages
        grade: A
        date: 2026-12
        source: deepseek-recipe 0.2.0
      - check: missing_result
        message: An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'. (insufficient tool messages following tool_calls message)
        match: insufficient tool messages
        grade: A
        date: 2026-12
        source: deepseek-recipe 0.2.0
      - check: stray_result
        message: Messages with role 'tool' must be a response to a preceding message with 'tool_calls'
        match: must be a response to a preceding message
        grade: A
        date: 2026-12
        source: deepseek-recipe 0.2.0
      - check: early_result
        message: Messages with role 'tool' must be a response to a preceding message with 'tool_calls'
        grade: A
        date: 2026-12
        source: deepseek-recipe 0.2.0
      - check: duplicate_id
        message: Duplicate value for 'tool_call_id' of {id} in message[{index}]
        match: Duplicate value for 'tool_call_id'
        grade: A
        date: 2026-12
        source: deepseek-recipe 0.2.0
      - check: empty_message
        message: 'Invalid assistant message: content or tool_calls must be set'
        grade: A
        date: 2026-12
        source: deepseek-recipe 0.2.0
      - check: no_messages
        message: Empty input messages
        grade: A
        date: 2026-12
        source: deepseek-recipe 0.2.0
      - check: parameter
        message: Thinking mode does not support this tool_choice
        field: tool_choice
        values:
        - required
        - object
        when:
        - thinking
        - tools
        grade: A
        date: 2026-12
        source: deepseek-recipe 0.2.0
      - check: role
        message: 'invalid request body: unknown variant `developer`'
        values:
        - developer
        grade: A
        date: 2026-12
        source: deepseek-recipe 0.2.0
      - check: role
        message: 'invalid request body: unknown variant `function`'
        values:
        - function
        grade: A
        date: 2026-12
        source: deepseek-recipe 0.2.0
      - check: wrong_type
        message: 'invalid request body: invalid type for messages[{index}].{field}'
        grade: A
        date: 2026-12
        source: deepseek-recipe 0.2.0
    proof: prompt_tokens
    proofs:
    - {place: '1.1', names: [reasoning], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:36955/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "own-1", "messages": [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}}}}], "reasoning_effort": "high", "seed": 1, "temperature": 0}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"choices": [{"message": {"role": "assistant", "content": "", "reasoning": "Let me think.", "tool_calls": [{"id": "call_1", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}}]}, "finish_reason": "tool_calls"}], "usage": {"completion_tokens": 9, "completion_tokens_details": {"reasoning_tokens": 4}, "prompt_tokens": 39}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.00016
      ended: 0.010218
      chunks: 365@9
- request:
    method: POST
    uri: http://127.0.0.1:36955/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "own-1", "messages": [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "", "reasoning": "Let me think.", "tool_calls": [{"id": "call_1", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "call_1", "content": "{\"celsius\": 24}"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}}}}], "reasoning_effort": "high", "seed": 1, "temperature": 0}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"choices": [{"message": {"role": "assistant", "content": "It rains.", "reasoning": "Let me think."}, "finish_reason": "stop"}], "usage": {"completion_tokens": 9, "completion_tokens_details": {"reasoning_tokens": 4}, "prompt_tokens": 67}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.010763
      ended: 0.028586
      chunks: 238@8
- request:
    method: POST
    uri: http://127.0.0.1:36955/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "own-1", "messages": [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "", "reasoning": "Let me think.", "tool_calls": [{"id": "call_1", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "call_1", "content": "{\"celsius\": 24}"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}}}}], "reasoning_effort": "high", "seed": 1, "temperature": 0, "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"choices": [{"message": {"role": "assistant", "content": "It rains.", "reasoning": "Let me think."}, "finish_reason": "stop"}], "usage": {"completion_tokens": 9, "completion_tokens_details": {"reasoning_tokens": 4}, "prompt_tokens": 67}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 238@19
- request:
    method: POST
    uri: http://127.0.0.1:36955/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "own-1", "messages": [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "", "reasoning": "", "tool_calls": [{"id": "call_1", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "call_1", "content": "{\"celsius\": 24}"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}}}}], "reasoning_effort": "high", "seed": 1, "temperature": 0, "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"choices": [{"message": {"role": "assistant", "content": "It rains.", "reasoning": "Let me think."}, "finish_reason": "stop"}], "usage": {"completion_tokens": 9, "completion_tokens_details": {"reasoning_tokens": 4}, "prompt_tokens": 54}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 238@12
