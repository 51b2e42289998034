version: 1
metadata:
  hopreplay:
    version: 1
    entry: vllm
    source: live
    direct: true
    provenance:
      model: Qwen/Qwen3-0.6B
      contract: vllm
      endpoint: http://localhost
      vllm_version: 0.35.0
      launch_arguments: unknown
      reasoning_parser: unknown
      tool_parser: unknown
      chat_template_hash: unknown
      image_digest: unknown
      engine: scripted
      thinking: not set in the request
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: tool-loop
      stream: true
      file: |-
        {"stream": "both", "tools": [{"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}], "steps": [{"user": "What is the weather in Taipei?"}, {"assistant": {"reasoning": "I need live data, so I will call the tool.", "tool_calls": [{"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}]}}, {"tool": {"name": "get_weather", "result": "24 °C, rain"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "The tool gave both the temperature and the sky, which is all that was asked.", "content": "It is 24 °C and raining."}}]}
    proof: token ids
    proofs:
    - {place: '1.1', names: [reasoning], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-8ae418581dfbca36","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-8ae418581dfbca36","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nI need live"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-8ae418581dfbca36","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" data, so I"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-8ae418581dfbca36","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" will call the tool"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-8ae418581dfbca36","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":".\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-8ae418581dfbca36","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-8ae418581dfbca36","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-95d454f66c53503b","type":"function","index":0,"function":{"name":"get_weather"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-8ae418581dfbca36","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-8ae418581dfbca36","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"city"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-8ae418581dfbca36","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-8ae418581dfbca36","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-8ae418581dfbca36","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"T"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-8ae418581dfbca36","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"ai"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-8ae418581dfbca36","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"pei"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-8ae418581dfbca36","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-8ae418581dfbca36","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-8ae418581dfbca36","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-8ae418581dfbca36","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":170,"total_tokens":212,"completion_tokens":42,"completion_tokens_details":{"reasoning_tokens":14}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 9.8e-05
      ended: 0.415978
      chunks: 268@59 264@72 262@83 270@94 254@105 253@131 368@242 309@286 310@296 309@308 309@321 307@333 308@344 309@359 308@369 307@381 287@416 303@416 14@416
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "\n\n", "reasoning": "\nI need live data, so I will call the tool.\n", "tool_calls": [{"id": "chatcmpl-tool-95d454f66c53503b", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-95d454f66c53503b", "content": "24 °C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-81a24a1371128e03","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-81a24a1371128e03","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nThe tool gave"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-81a24a1371128e03","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" both the temperature and"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-81a24a1371128e03","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the sky, which"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-81a24a1371128e03","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" is all that was"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-81a24a1371128e03","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" asked.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-81a24a1371128e03","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\nIt is"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-81a24a1371128e03","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" 24 °"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-81a24a1371128e03","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"C and raining"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-81a24a1371128e03","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-81a24a1371128e03","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-81a24a1371128e03","object":"chat.completion.chunk","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":232,"total_tokens":267,"completion_tokens":35,"completion_tokens_details":{"reasoning_tokens":19}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.416598
      ended: 0.595521
      chunks: 268@47 266@60 276@71 266@83 267@94 260@105 258@131 255@143 262@153 250@166 281@179 303@179 14@179
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "What is the weather in Taipei?"}, {"role": "assistant", "content": "\n\n", "reasoning": "\nI need live data, so I will call the tool.\n", "tool_calls": [{"id": "chatcmpl-tool-95d454f66c53503b", "type": "function", "function": {"name": "get_weather", "arguments": "{\"city\": \"Taipei\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-95d454f66c53503b", "content": "24 \u00b0C, rain"}], "tools": [{"type": "function", "function": {"name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}], "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-bbd0629bb1b7614f","object":"chat.completion","created":1798269047,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":232,"total_tokens":233,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,726,79,29624,1002,476,10079,1799,476,12183,3947,282,253,2240,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,20721,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,20721,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,1780,314,260,3947,281,12545,46162,47,2,198,1,520,9531,198,49152,198,57,737,2330,940,28,588,339,523,946,260,1763,30,198,49153,16506,49154,198,39428,1245,1799,476,726,79,29624,1002,476,24370,1799,9583,20721,1799,476,68,2554,46162,18,17859,198,49155,2,198,1,4093,198,49156,198,34,36,13518,51,28,5249,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1738@49
- request:
    method: POST
    uri: http://127.0.0.1:8035/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 726, 79, 29624, 1002, 476, 10079, 1799, 476, 12183, 3947, 282, 253, 2240, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 20721, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 20721, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 1780, 314, 260, 3947, 281, 12545, 46162, 47, 2, 198, 1, 520, 9531, 198, 49152, 198, 57, 737, 2330, 940, 28, 588, 339, 523, 946, 260, 1763, 30, 198, 49153, 16506, 49154, 198, 39428, 1245, 1799, 476, 726, 79, 29624, 1002, 476, 24370, 1799, 9583, 20721, 1799, 476, 68, 2554, 46162, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 34, 36, 13518, 51, 28, 5249, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"get_weather\", \"description\": \"Current weather of a city\", \"parameters\": {\"type\": \"object\", \"properties\": {\"city\": {\"type\": \"string\"}}, \"required\": [\"city\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nWhat is the weather in Taipei?<|im_end|>\n<|im_start|>assistant\n<think>\nI need live data, so I will call the tool.\n</think>\n\n\n<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Taipei\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\n24 °C, rain\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1021@3
