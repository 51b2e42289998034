version: 1
metadata:
  hopreplay:
    version: 1
    entry: smollm3
    source: live
    direct: true
    provenance:
      model: smollm3
      contract: ollama
      endpoint: http://localhost
      ollama_version: 0.24.0
      launch_arguments:
      - installed/ollama-0.24.0/bin/ollama
      - serve
      chat_template_hash: sha256:475ce7c2e7f759a3
      capabilities:
      - completion
      - thinking
      - tools
      model_digest: sha256:f3ec93d5796c2977
      weights: HuggingFaceTB/SmolLM3-3B at 4 bits
      thinking: not set in the request
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: bare-json-after-reasoning
      stream: false
      file: |-
        {"system": "Think briefly inside <think></think> before you act.", "params": {"temperature": 0}, "tools": [{"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "steps": [{"user": "What is the weather in Taipei?"}, {"assistant": {"reasoning": "I need live data.", "tool_calls": [{"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}]}}, {"tool": {"name": "get_weather", "result": "24 °C, rain"}}, {"assistant": {"content": "It is 24 °C and raining."}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:26276/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "smollm3", "messages": [{"role": "system", "content": "Think briefly inside <think></think> before you act."}, {"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 400, "temperature": 0}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-541","object":"chat.completion","created":1798704316,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"assistant","content":"{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Taipei\"}}","reasoning":"Okay, the user is asking for the weather in Taipei. I need to use the get_weather function with the city parameter set to Taipei. Let me check the tools provided. The tools list includes get_weather, which takes a city as an argument. So the correct call would be get_weather with city: \"Taipei\".\n\nWait, the user mentioned \"Current weather of a city\" in the problem statement. The get_weather function is supposed to retrieve the current weather. The arguments for get_weather are a city, so I just need to pass \"Taipei\" there. \n\nI should make sure that the city name is correctly spelled. Taipei is the correct spelling. Also, the function expects a string for the city, so I need to pass it as a string. The function call should be straightforward. \n\nLet me structure the response as a JSON object with the function name and arguments. The arguments should be a JSON object with the city key and the value \"Taipei\". \n\nSo the final response would be a JSON object like {\"name\": \"get_weather\", \"arguments\": {\"city\": \"Taipei\"}}. That should be the correct way to call the function and get the weather information for Taipei.\n"},"finish_reason":"stop"}],"usage":{"prompt_tokens":113,"completion_tokens":266,"total_tokens":379}}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000112
      ended: 120.038045
      chunks: 21239@120030
      raw_output: "Okay, the user is asking for the weather in Taipei. I need to use the get_weather function with the city parameter set to Taipei. Let me check the tools provided. The tools list includes get_weather, which takes a city as an argument. So the correct call would be get_weather with city: \"Taipei\".\n\nWait, the user mentioned \"Current weather of a city\" in the problem statement. The get_weather function is supposed to retrieve the current weather. The arguments for get_weather are a city, so I just need to pass \"Taipei\" there. \n\nI should make sure that the city name is correctly spelled. Taipei is the correct spelling. Also, the function expects a string for the city, so I need to pass it as a string. The function call should be straightforward. \n\nLet me structure the response as a JSON object with the function name and arguments. The arguments should be a JSON object with the city key and the value \"Taipei\". \n\nSo the final response would be a JSON object like {\"name\": \"get_weather\", \"arguments\": {\"city\": \"Taipei\"}}. That should be the correct way to call the function and get the weather information for Taipei.\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Taipei\"}}"
- request:
    method: POST
    uri: http://127.0.0.1:26276/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "smollm3", "messages": [{"role": "system", "content": "Think briefly inside <think></think> before you act."}, {"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1, "temperature": 0, "_debug_render_only": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |
        {"id":"chatcmpl-830","object":"chat.completion","created":1798704316,"model":"smollm3","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"","content":""},"finish_reason":null}],"usage":{"prompt_tokens":0,"completion_tokens":0,"total_tokens":0},"_debug_info":{"rendered_template":"\u003c|im_start|\u003esystem\nReasoning Mode: /think\n\nThink briefly inside \u003cthink\u003e\u003c/think\u003e before you act.\n\n### Tools\n\n\u003ctools\u003e\n{get_weather Current weather of a city {object \u003cnil\u003e \u003cnil\u003e [city] {\"city\":{\"type\":\"string\"}}}}\n\u003c/tools\u003e\n\nFor each function call, return a json object with function name and arguments within \u003ctool_call\u003e\u003c/tool_call\u003e XML tags:\n\u003ctool_call\u003e\n{\"name\": \u003cfunction-name\u003e, \"arguments\": \u003cargs-json-object\u003e}\n\u003c/tool_call\u003e\n\n\u003c|im_end|\u003e\n\u003c|im_start|\u003euser\nWhat is the weather in Taipei?\u003c|im_end|\u003e\n\u003c|im_start|\u003eassistant\n"}}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1023@306
