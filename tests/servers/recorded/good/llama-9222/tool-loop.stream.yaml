version: 1
metadata:
  hopreplay:
    version: 1
    entry: llama-9222
    source: live
    direct: true
    provenance:
      model: tiny
      contract: llama.cpp
      endpoint: http://localhost
      llama_cpp_version: b1-3c585b3
      launch_arguments:
      - installed/llama-9222/bin/llama-server
      - --model
      - installed/tiny.gguf
      - --alias
      - tiny
      - --jinja
      - --chat-template-file
      - templates/good.jinja
      - --offline
      - --threads
      - '1'
      - --min-p
      - '0.1'
      - --port
      - '{port}'
      reasoning_parser: not in the launch arguments
      chat_template_hash: sha256:88d2bc8565008c59
      model_file: tiny.gguf
      model_digest: sha256:47ca50ef99ad68e3
      weights: trained on the scenarios
      thinking: not set in the request
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: tool-loop
      stream: true
      file: |-
        {"stream": "both", "tools": [{"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "steps": [{"user": "What is the weather in Taipei?"}, {"assistant": {"reasoning": "I need live data, so I will call the tool.", "tool_calls": [{"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}]}}, {"tool": {"name": "get_weather", "result": "24 °C, rain"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "The tool gave both the temperature and the sky, which is all that was asked.", "content": "It is 24 °C and raining."}}]}
    proof: rendered prompt
    proofs:
    - {place: '1.1', names: [reasoning_content], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:25032/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"Okay"}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" I"}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" need"}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" live"}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" data"}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":","}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" so"}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" I"}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" will"}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" call"}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" the"}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" tool"}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"\n"}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"id":"pWcox6IPzer4VGW75aObVbNRJDal1V5H","type":"function","function":{"name":"get_weather","arguments":"{"}}]}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\""}}]}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"city"}}]}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":" \""}}]}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"Taipei"}}]}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\"}"}}]}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":"tool_calls","index":0,"delta":{}}],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[],"created":1798355578,"id":"chatcmpl-LP0gTpbWEdUD6ZBp6SV4VchNGVO9AwCB","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","usage":{"completion_tokens":42,"prompt_tokens":25,"total_tokens":67,"prompt_tokens_details":{"cached_tokens":24}},"timings":{"cache_n":24,"prompt_n":1,"prompt_ms":1.102,"prompt_per_token_ms":1.102,"prompt_per_second":907.4410163339383,"predicted_n":42,"predicted_ms":84.627,"predicted_per_token_ms":2.0149285714285714,"predicted_per_second":496.2955085256479}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000255
      ended: 0.113746
      chunks: 250@36 243@39 240@39 241@39 244@40 244@40 244@40 240@50 242@50 241@50 244@56 244@57 243@57 244@58 240@62 241@62 351@90 273@97 275@97 274@107 274@112 277@112 274@112 760@112 14@112
- request:
    method: POST
    uri: http://127.0.0.1:25032/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": null, "reasoning_content": "Okay. I need live data, so I will call the tool.\n", "tool_calls": [{"id": "pWcox6IPzer4VGW75aObVbNRJDal1V5H", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "pWcox6IPzer4VGW75aObVbNRJDal1V5H", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"Let"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" me"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" think"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" The"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" tool"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" gave"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" both"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" the"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" temperature"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" and"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" the"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" sky"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":","}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" which"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" is"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" all"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" that"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" was"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":" asked"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"."}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"reasoning_content":"\n"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"It"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" is"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" 24"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" °"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"C"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" and"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" raining"}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"."}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":"stop","index":0,"delta":{}}],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[],"created":1798355578,"id":"chatcmpl-eexfAISFtKdZTdeoG9lEDYlHmZaTnVp5","model":"tiny","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","usage":{"completion_tokens":36,"prompt_tokens":82,"total_tokens":118,"prompt_tokens_details":{"cached_tokens":42}},"timings":{"cache_n":42,"prompt_n":40,"prompt_ms":16.722,"prompt_per_token_ms":0.41805000000000003,"prompt_per_second":2392.0583662241356,"predicted_n":36,"predicted_ms":99.928,"predicted_per_token_ms":2.775777777777778,"predicted_per_second":360.2593867584661}}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.119005
      ended: 0.276724
      chunks: |-
        250@62 242@62 242@62 245@62 240@68 243@68 244@69 244@74 244@74 243@76 251@82 243@82 243@92 243@92 240@92 245@93 242@97 243@103 244@103 243@104 245@110 240@110 241@120 231@126 232@127 232@134 232@134 230@137 233@137 237@140 230@146 771@147 14@152
- request:
    method: POST
    uri: http://127.0.0.1:25032/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": null, "reasoning_content": "Okay. I need live data, so I will call the tool.\n", "tool_calls": [{"id": "pWcox6IPzer4VGW75aObVbNRJDal1V5H", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "pWcox6IPzer4VGW75aObVbNRJDal1V5H", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<think>\nOkay. I need live data, so I will call the tool.\n\n</think>\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Taipei\"}}\n</tool_call><|im_end|>\n<|im_start|>tool\n24 °C, rain<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 389@47
- request:
    method: POST
    uri: http://127.0.0.1:25032/apply-template
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json; charset=utf-8]}
    body:
      string: '{"prompt":"<|im_start|>system\nTools: get_weather<|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n"}'
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 146@29
