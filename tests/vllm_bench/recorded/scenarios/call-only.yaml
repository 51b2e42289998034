version: 1
description: With thinking off, only the tool parser has work to do.
entries: [misparsing]
params: {chat_template_kwargs: {enable_thinking: false}}
tools:
  - name: get_weather
    description: Current weather of a city
    parameters: {type: object, properties: {city: {type: string}}, required: [city]}
steps:
  - user: What is the weather in Taipei?
  - assistant:
      tool_calls: [{name: get_weather, arguments: {city: Taipei}}]
  - tool: {name: get_weather, result: rain}
  - assistant: {content: It is raining.}
