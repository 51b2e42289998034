version: 1
description: One tool call, unstreamed.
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
