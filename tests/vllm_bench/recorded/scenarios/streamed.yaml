version: 1
description: One tool call, streamed.
entries: [old-name-0.22.0]
stream: true
tools:
  - name: get_weather
    description: Current weather of a city
    parameters: {type: object, properties: {city: {type: string}}, required: [city]}
steps:
  - user: What is the weather in Taipei?
  - assistant:
      reasoning: I need live data, so I will call the tool.
      tool_calls: [{name: get_weather, arguments: {city: Taipei}}]
  - tool: {name: get_weather, result: rain}
  - assistant: {content: It is raining.}
