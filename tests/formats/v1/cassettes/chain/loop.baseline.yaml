# Written by `hopreplay accept`. Request 1.2 is the second one of the first user turn.
version: 1
scenario: loop
entry: chain
stream: false
scenario_digest: e8561ee1983a
verdict: fail
findings:
- dropped at outbound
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
requests:
  '1.1':
    messages:
      user 1:
        outbound: {index: 0, fields: [content, role]}
    parameters:
      outbound: {model: own-1, tools: present, messages: 1}
    answer:
      status: 200
      finish: tool_calls
      issued: {fields: [content, reasoning, role, tool_calls], calls: 1, reasoning: present}
  '1.2':
    messages:
      assistant 1.1:
        memory: {index: 1, fields: [content, reasoning, role, tool_calls], reasoning: present, tool_calls: present}
        outbound: {index: 1, fields: [content, role, tool_calls], reasoning: absent, tool_calls: present, calls: [1.1#1]}
      tool 1:
        outbound: {index: 2, fields: [content, role, tool_call_id], answers: [1.1#1]}
    parameters:
      outbound: {model: own-1, tools: present, messages: 3}
    answer:
      status: 200
      finish: stop
      issued: {fields: [content, reasoning, role], calls: 0, reasoning: present}
