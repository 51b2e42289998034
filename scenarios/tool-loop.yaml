version: 1
description: One tool call, whose reasoning must come back with its result.
stream: both
tools:
  - name: get_weather
    description: Current weather of a city
    parameters: {type: object, properties: {city: {type: string}}, required: [city]}
steps:
  - user: What is the weather in Taipei?
  - assistant:
      reasoning: I need live data, so I will call the tool.
      tool_calls: [{name: get_weather, arguments: {city: Taipei}}]
  - tool: {name: get_weather, result: "24 °C, rain"}
  - next_request: {status: 200, preserves: [reasoning, tool_calls]}
  - assistant:
      reasoning: The tool gave both the temperature and the sky, which is all that was asked.
      content: It is 24 °C and raining.
