version: 1
metadata:
  hopreplay:
    version: 1
    entry: chain
    source: live
    direct: false
    provenance:
      endpoint: http://localhost
      model: masked_vjtnfrr
      contract: masked_4n3zxf3
      vllm_version: unknown
      launch_arguments: unknown
      reasoning_parser: unknown
      tool_parser: unknown
      chat_template_hash: unknown
      image_digest: unknown
      engine: masked_rxpg4xm script
    hops:
    - {name: memory, tap: false, layer: null}
    - {name: outbound, tap: true, layer: null}
    masked: true
    contract:
      name: masked_4n3zxf3
      date: ''
      source: ''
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
      nothing_owed: (?!)
      switches:
      - field: reasoning_effort
        value: none
        models: ^masked_vjtnfrr$
        thinking: false
        earlier_turns: ignored
        params: {}
      rules:
      - check: state_missing
        status: 422
        message: masked_ocfier2
        field: reasoning
        values:
        - ''
        when:
        - thinking
        - tools
        models: ^masked_vjtnfrr$
        only_with:
          reasoning_effort: high
        silent_with:
          masked_kqbb3xv: true
        grade: A
        date: ''
        source: ''
      - check: state_missing
        message: in the thinking mode must be passed back
        when:
        - thinking
        grade: A
        date: ''
        source: ''
      - check: unknown_result
        message: did not have response messages
        grade: A
        date: ''
        source: ''
      - check: missing_result
        message: insufficient tool messages
        grade: A
        date: ''
        source: ''
      - check: stray_result
        message: must be a response to a preceding message
        grade: A
        date: ''
        source: ''
      - check: early_result
        message: Messages with role 'tool' must be a response to a preceding message with 'tool_calls'
        grade: A
        date: ''
        source: ''
      - check: duplicate_id
        message: Duplicate value for 'tool_call_id'
        grade: A
        date: ''
        source: ''
      - check: empty_message
        message: 'Invalid assistant message: content or tool_calls must be set'
        grade: A
        date: ''
        source: ''
      - check: no_messages
        message: Empty input messages
        grade: A
        date: ''
        source: ''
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
        date: ''
        source: ''
      - check: role
        message: 'invalid request body: unknown variant `developer`'
        values:
        - developer
        grade: A
        date: ''
        source: ''
      - check: role
        message: 'invalid request body: unknown variant `function`'
        values:
        - function
        grade: A
        date: ''
        source: ''
      - check: wrong_type
        message: 'invalid request body: invalid type for messages['
        grade: A
        date: ''
        source: ''
    probes:
    - hop: memory
      at: 2
      messages: |-
        [{"role": "assistant", "content": "", "reasoning": "masked_742hqut", "tool_calls": [{"id": "id_4kwbh2o", "type": "function", "function": {"name": "masked_ktg2ldc", "arguments": "{\"masked_do6nzoy\":\"masked_yyr27aj\"}"}}]}]
    made_by: hopreplay 0.1.0
    findings:
    - {kind: dropped, severity: error, field: reasoning, hop: outbound, after: memory, fix: adapter}
interactions:
- request:
    method: POST
    uri: http://localhost/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model":"masked_vjtnfrr","messages":[{"role":"user","content":"masked_oflat5h"}],"tools":[{"type":"function","function":{"name":"masked_ktg2ldc","description":"masked_hbcuci5","parameters":{"type":"object","properties":{"masked_do6nzoy":{"type":"string"}}}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"choices":[{"message":{"role":"assistant","content":"","reasoning":"masked_742hqut","tool_calls":[{"id":"id_4kwbh2o","type":"function","function":{"name":"masked_ktg2ldc","arguments":"{\"masked_do6nzoy\":\"masked_yyr27aj\"}"}}]},"finish_reason":"tool_calls"}],"usage":{"completion_tokens":0,"completion_tokens_details":{"reasoning_tokens":0},"prompt_tokens":0}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0
      ended: 1
      chunks: ''
- request:
    method: POST
    uri: http://localhost/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model":"masked_vjtnfrr","messages":[{"role":"user","content":"masked_oflat5h"},{"role":"assistant","content":"","tool_calls":[{"id":"id_4kwbh2o","type":"function","function":{"name":"masked_ktg2ldc","arguments":"{\"masked_do6nzoy\":\"masked_yyr27aj\"}"}}]},{"role":"tool","tool_call_id":"id_4kwbh2o","content":"masked_vgnuwge"}],"tools":[{"type":"function","function":{"name":"masked_ktg2ldc","description":"masked_hbcuci5","parameters":{"type":"object","properties":{"masked_do6nzoy":{"type":"string"}}}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"choices":[{"message":{"role":"assistant","content":"masked_rujonl7","reasoning":"masked_742hqut"},"finish_reason":"stop"}],"usage":{"completion_tokens":0,"completion_tokens_details":{"reasoning_tokens":0},"prompt_tokens":0}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 2
      ended: 3
      chunks: ''
