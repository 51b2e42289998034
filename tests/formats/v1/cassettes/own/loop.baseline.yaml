# Written by `hopreplay accept`. Request 1.2 is the second one of the first user turn.
version: 1
scenario: loop
entry: own
stream: false
scenario_digest: e8561ee1983a
verdict: pass
findings: []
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
requests:
  '1.1':
    messages:
      system 1:
        outbound: {index: 0, fields: [content, role]}
      user 1:
        outbound: {index: 1, fields: [content, role]}
    parameters:
      outbound: {model: own-1, reasoning_effort: high, seed: present, temperature: present, tools: present, messages: 2}
    answer:
      status: 200
      finish: tool_calls
      issued: {fields: [content, reasoning, role, tool_calls], calls: 1, reasoning: present}
  '1.2':
    messages:
      assistant 1.1:
        outbound: {index: 2, fields: [content, reasoning, role, tool_calls], reasoning: present, tool_calls: present, calls: [1.1#1]}
        endpoint: {index: 2, fields: [prompt], reasoning: present}
      tool 1:
        outbound: {index: 3, fields: [content, role, tool_call_id], answers: [1.1#1]}
    parameters:
      outbound: {model: own-1, reasoning_effort: high, seed: present, temperature: present, tools: present, messages: 4}
    answer:
      status: 200
      finish: stop
      issued: {fields: [content, reasoning, role], calls: 0, reasoning: present}
