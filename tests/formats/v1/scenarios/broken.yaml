version: 1
stream: both
history: frozen
entries: [hosted]
tools: [{name: get_time}]
steps:
  - user: What time is it?
  - assistant:
      tool_calls: [{name: get_time, arguments: "{}"}]
      native:
        contract: anthropic
        model: claude-opus-5-5
        reply:
          role: assistant
          content:
            - {type: thinking, thinking: "", signature: c2lnbmF0dXJl}
            - {type: tool_use, id: toolu_01A, name: get_time, input: {}}
  - tool: {name: get_time, result: 12}
  - next_request:
      status: 400
      error: must be passed back
      without: [reasoning]
      tool_call_id: call_other
      order: results_first
