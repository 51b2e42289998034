version: 1
description: One tool call.
stream: false
history: issued
entries: [own, chain]
system: Be brief.
params: {temperature: 0}
params_for: chat
budget: {reasoning_tokens: 1000, completion_tokens: 2000, total_tokens: 9000}
tools:
  - name: get_weather
    description: Current weather of a city
    parameters: {type: object, properties: {city: {type: string}}}
steps:
  - user: What is the weather in Taipei?
  - assistant:
      reasoning: I need live data, so I will call the tool.
      tool_calls: [{name: get_weather, arguments: {city: Taipei}}]
  - tool: {name: get_weather, result: {celsius: 24}}
  - next_request: {status: 200, preserves: [reasoning, tool_calls]}
  - assistant: {content: It is 24 °C.}
