version: 1
metadata:
  hopreplay:
    version: 1
    entry: api
    source: live
    direct: true
    provenance:
      model: m
      contract: deepseek
      endpoint: http://localhost
      thinking: not set in the request
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: loop
      stream: false
      file: |-
        {"tools": [{"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "steps": [{"user": "What is the weather in Taipei?"}, {"assistant": {"reasoning": "I need live data, so I will call the tool.", "tool_calls": [{"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}]}}, {"tool": {"name": "get_weather", "result": "24 °C, rain"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "The tool gave both the temperature and the sky, which is all that was asked.", "content": "It is 24 °C and raining."}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:46501/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "m", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id": "8ca0908f9a5b485a8c611ca86fc435d6", "choices": [{"index": 0, "message": {"role": "assistant", "content": "", "tool_calls": [{"id": "call_609f7310491e4847947e1b7ed6c03b19", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}}], "reasoning_content": "Only the tool can tell."}, "finish_reason": "tool_calls"}]}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000128
      ended: 0.010462
      chunks: 358@6
- request:
    method: POST
    uri: http://127.0.0.1:46501/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "m", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "", "reasoning_content": "Only the tool can tell.", "tool_calls": [{"id": "call_609f7310491e4847947e1b7ed6c03b19", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "call_609f7310491e4847947e1b7ed6c03b19", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}]}
  response:
    status: {code: 500, message: Internal Server Error}
    headers: {content-type: [application/json]}
    body:
      string: '{"error": {"message": "the template raised"}}'
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.010863
      ended: 0.014293
      chunks: 45@3
- request:
    method: POST
    uri: http://127.0.0.1:46501/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "m", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id": "bbc79e343af84c04bd77368fe5fc6acd", "choices": [{"index": 0, "message": {"role": "assistant", "content": "", "tool_calls": [{"id": "call_533b90568edc446caccad1134a1c3bd1", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}}], "reasoning_content": "Only the tool can tell."}, "finish_reason": "tool_calls"}]}
    hopreplay:
      hop: outbound
      purpose: control
      started: 0.0
      ended: 0.0
      chunks: 358@12
- request:
    method: POST
    uri: http://127.0.0.1:46501/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "m", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "", "reasoning_content": "Only the tool can tell.", "tool_calls": [{"id": "call_609f7310491e4847947e1b7ed6c03b19", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "call_609f7310491e4847947e1b7ed6c03b19", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}]}
  response:
    status: {code: 500, message: Internal Server Error}
    headers: {content-type: [application/json]}
    body:
      string: '{"error": {"message": "the template raised"}}'
    hopreplay:
      hop: outbound
      purpose: control
      started: 0.0
      ended: 0.0
      chunks: 45@3
