# Written by `hopreplay accept`. Request 1.2 is the second one of the first user turn.
version: 1
scenario: loop
entry: api
stream: false
scenario_digest: edaff4f0cc16
verdict: pass
findings: []
provenance:
  model: m
  contract: deepseek
  endpoint: http://localhost
  thinking: not set in the request
requests:
  '1.1':
    messages:
      user 1:
        outbound: {index: 0, fields: [content, role]}
    parameters:
      outbound: {model: m, tools: present, messages: 1}
    answer:
      status: 200
      finish: tool_calls
      issued: {fields: [reasoning_content, role, tool_calls], calls: 1, reasoning_content: present}
  '1.2':
    messages:
      assistant 1.1:
        outbound: {index: 1, fields: [content, reasoning_content, role, tool_calls], reasoning_content: present, tool_calls: present, calls: [1.1#1]}
      tool 1:
        outbound: {index: 2, fields: [content, role, tool_call_id], answers: [1.1#1]}
    parameters:
      outbound: {model: m, tools: present, messages: 3}
    answer:
      status: 200
      finish: stop
      issued: {fields: [content, reasoning_content, role], calls: 0, reasoning_content: present}
also_seen:
- {hop: endpoint, path: 'answer[1.2].fields', value: [content, role]}
- {hop: endpoint, path: 'answer[1.2].reasoning_content', value: absent}
