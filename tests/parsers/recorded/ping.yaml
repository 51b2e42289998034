version: 1
tools: [{name: ping, description: See if the service is up}]
steps:
  - user: Is it up?
  - assistant:
      reasoning: Ping it.
      tool_calls: [{name: ping}]
  - tool: {name: ping, result: it answers}
