version: 1
description: With this seed, the model makes its call again after the result.
entries: [smollm3]
stream: false
params: {reasoning_effort: none, temperature: 1, seed: 22}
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
