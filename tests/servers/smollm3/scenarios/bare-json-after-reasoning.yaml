version: 1
description: The model reasons, and then writes its call without the tags.
entries: [smollm3]
stream: false
params: {temperature: 0}
system: Think briefly inside <think></think> before you act.
tools:
  - name: get_weather
    description: Current weather of a city
    parameters: {type: object, properties: {city: {type: string}}, required: [city]}
steps:
  - user: What is the weather in Taipei?
  - assistant:
      reasoning: I need live data.
      tool_calls: [{name: get_weather, arguments: {city: Taipei}}]
  - tool: {name: get_weather, result: "24 °C, rain"}
  - assistant:
      content: It is 24 °C and raining.
