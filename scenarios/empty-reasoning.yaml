version: 1
description: The model calls without thinking, and the empty string must come back, not vanish.
stream: both
tools:
  - name: set_timer
    description: Start a countdown
    parameters: {type: object, properties: {minutes: {type: integer}}, required: [minutes]}
steps:
  - user: Set a timer for 12 minutes.
  - assistant:
      reasoning: ""
      tool_calls: [{name: set_timer, arguments: {minutes: 12}}]
  - tool: {name: set_timer, result: started}
  - next_request: {status: 200, preserves: [reasoning, tool_calls]}
  - assistant:
      reasoning: The countdown has begun, so a short confirmation will do.
      content: Your 12-minute timer is running.
