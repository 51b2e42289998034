version: 1
metadata:
  hopreplay:
    version: 1
    entry: chain
    source: live
    direct: false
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
      hops:
      - memory
      - outbound
    hops:
    - {name: memory, tap: false, layer: null}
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
    probes:
    - hop: memory
      at: 0.711034
      messages: '[{"role": "assistant", "content": "", "reasoning": "Let me think.", "tool_calls": [{"id": "call_1", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}}]}]'
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:41253/v1/chat/completions
    headers: {accept: ['*/*'], content-type: [application/json], user-agent: [python-httpx/0.29.0]}
    body: |-
      {"model":"own-1","messages":[{"role":"user","content":"What is the weather in Taipei?"}],"tools":[{"type":"function","function":{"name":"get_weather","description":"Current weather of a city","parameters":{"type":"object","properties":{"city":{"type":"string"}}}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"choices": [{"message": {"role": "assistant", "content": "", "reasoning": "Let me think.", "tool_calls": [{"id": "call_1", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}}]}, "finish_reason": "tool_calls"}], "usage": {"completion_tokens": 9, "completion_tokens_details": {"reasoning_tokens": 4}, "prompt_tokens": 30}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.638883
      ended: 0.642249
      chunks: 365@3
- request:
    method: POST
    uri: http://127.0.0.1:41253/v1/chat/completions
    headers: {accept: ['*/*'], content-type: [application/json], user-agent: [python-httpx/0.29.0]}
    body: |-
      {"model":"own-1","messages":[{"role":"user","content":"What is the weather in Taipei?"},{"role":"assistant","content":"","tool_calls":[{"id":"call_1","type":"function","function":{"name":"get_weather","arguments":"{\"city\": \"Taipei\"}"}}]},{"role":"tool","tool_call_id":"call_1","content":"24"}],"tools":[{"type":"function","function":{"name":"get_weather","description":"Current weather of a city","parameters":{"type":"object","properties":{"city":{"type":"string"}}}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"choices": [{"message": {"role": "assistant", "content": "It rains.", "reasoning": "Let me think."}, "finish_reason": "stop"}], "usage": {"completion_tokens": 9, "completion_tokens_details": {"reasoning_tokens": 4}, "prompt_tokens": 32}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.711034
      ended: 0.719689
      chunks: 238@8
