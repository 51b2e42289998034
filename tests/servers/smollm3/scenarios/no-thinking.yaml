version: 1
description: The model calls its tool at once.
entries: [smollm3, wrong-parser]
stream: both
params: {reasoning_effort: none, temperature: 0}
tools:
  - name: get_weather
    description: Current weather of a city
    parameters: {type: object, properties: {city: {type: string}}, required: [city]}
steps:
  - user: What is the weather in Taipei?
  - assistant:
      tool_calls: [{name: get_weather, arguments: {city: Taipei}}]
  - tool: {name: get_weather, result: "24 °C, rain"}
  - assistant:
      content: It is 24 °C and raining.
