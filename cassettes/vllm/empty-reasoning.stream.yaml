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
      name: empty-reasoning
      stream: true
      file: |-
        {"stream": "both", "tools": [{"name": "set_timer", "description": "Start a countdown", "parameters": {"type": "object", "properties": {"minutes": {"type": "integer"}}, "required": ["minutes"]}}], "steps": [{"user": "Set a timer for 12 minutes."}, {"assistant": {"reasoning": "", "tool_calls": [{"name": "set_timer", "arguments": "{\"minutes\": 12}"}]}}, {"tool": {"name": "set_timer", "result": "started"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "The countdown has begun, so a short confirmation will do.", "content": "Your 12-minute timer is running."}}]}
    proof: token ids
    proofs:
    - {place: '1.1', names: [reasoning], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:23345/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Set a timer for 12 minutes."}], "tools": [{"type": "function", "function": {"name": "set_timer", "description": "Start a countdown", "parameters": {"type": "object", "properties": {"minutes": {"type": "integer"}}, "required": ["minutes"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-89ef7555e961f6a5","object":"chat.completion.chunk","created":1798269728,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-89ef7555e961f6a5","object":"chat.completion.chunk","created":1798269728,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-89ef7555e961f6a5","object":"chat.completion.chunk","created":1798269728,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-89ef7555e961f6a5","object":"chat.completion.chunk","created":1798269728,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-9ce7f10214a4797c","type":"function","index":0,"function":{"name":"set_timer"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-89ef7555e961f6a5","object":"chat.completion.chunk","created":1798269728,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-89ef7555e961f6a5","object":"chat.completion.chunk","created":1798269728,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"minutes"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-89ef7555e961f6a5","object":"chat.completion.chunk","created":1798269728,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-89ef7555e961f6a5","object":"chat.completion.chunk","created":1798269728,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" 1"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-89ef7555e961f6a5","object":"chat.completion.chunk","created":1798269728,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"2"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-89ef7555e961f6a5","object":"chat.completion.chunk","created":1798269728,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-89ef7555e961f6a5","object":"chat.completion.chunk","created":1798269728,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-89ef7555e961f6a5","object":"chat.completion.chunk","created":1798269728,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":170,"total_tokens":197,"completion_tokens":27,"completion_tokens_details":{"reasoning_tokens":1}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 8.7e-05
      ended: 0.367785
      chunks: 268@71 255@79 253@102 366@214 309@260 313@272 309@287 308@307 307@317 307@332 287@367 302@367 14@367
- request:
    method: POST
    uri: http://127.0.0.1:23345/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Set a timer for 12 minutes."}, {"role": "assistant", "content": "\n\n", "reasoning": "\n\n", "tool_calls": [{"id": "chatcmpl-tool-9ce7f10214a4797c", "type": "function", "function": {"name": "set_timer", "arguments": "{\"minutes\": 12}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-9ce7f10214a4797c", "content": "started"}], "tools": [{"type": "function", "function": {"name": "set_timer", "description": "Start a countdown", "parameters": {"type": "object", "properties": {"minutes": {"type": "integer"}}, "required": ["minutes"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-a7926f6b4789b238","object":"chat.completion.chunk","created":1798269729,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-a7926f6b4789b238","object":"chat.completion.chunk","created":1798269729,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nThe countdown"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a7926f6b4789b238","object":"chat.completion.chunk","created":1798269729,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" has begun, so"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a7926f6b4789b238","object":"chat.completion.chunk","created":1798269729,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" a short confirmation will"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a7926f6b4789b238","object":"chat.completion.chunk","created":1798269729,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" do.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a7926f6b4789b238","object":"chat.completion.chunk","created":1798269729,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\nYour "},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a7926f6b4789b238","object":"chat.completion.chunk","created":1798269729,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"12-minute"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a7926f6b4789b238","object":"chat.completion.chunk","created":1798269729,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" timer is running."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a7926f6b4789b238","object":"chat.completion.chunk","created":1798269729,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-a7926f6b4789b238","object":"chat.completion.chunk","created":1798269729,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":212,"total_tokens":242,"completion_tokens":30,"completion_tokens_details":{"reasoning_tokens":15}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.36829
      ended: 0.560616
      chunks: 268@88 266@102 265@113 277@124 257@136 258@157 258@168 267@179 281@192 303@192 14@192
- request:
    method: POST
    uri: http://127.0.0.1:23345/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Set a timer for 12 minutes."}, {"role": "assistant", "content": "\n\n", "reasoning": "These words stand in for a blank reasoning.", "tool_calls": [{"id": "chatcmpl-tool-9ce7f10214a4797c", "type": "function", "function": {"name": "set_timer", "arguments": "{\"minutes\": 12}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-9ce7f10214a4797c", "content": "started"}], "tools": [{"type": "function", "function": {"name": "set_timer", "description": "Start a countdown", "parameters": {"type": "object", "properties": {"minutes": {"type": "integer"}}, "required": ["minutes"]}}}], "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-891768f5553a9a39","object":"chat.completion","created":1798269729,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":222,"total_tokens":223,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,1614,79,31800,1002,476,10079,1799,476,11117,253,985,4488,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,37221,1799,9583,2058,1799,476,29102,23597,6663,476,15103,1799,9523,37221,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,7143,253,23123,327,216,33,34,3487,30,2,198,1,520,9531,198,49152,198,3902,1924,1481,281,327,253,8884,10115,30,198,49153,16506,49154,198,39428,1245,1799,476,1614,79,31800,1002,476,24370,1799,9583,37221,1799,216,33,34,17859,198,49155,2,198,1,4093,198,49156,198,40225,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1702@55
- request:
    method: POST
    uri: http://127.0.0.1:23345/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 1614, 79, 31800, 1002, 476, 10079, 1799, 476, 11117, 253, 985, 4488, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 37221, 1799, 9583, 2058, 1799, 476, 29102, 23597, 6663, 476, 15103, 1799, 9523, 37221, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 7143, 253, 23123, 327, 216, 33, 34, 3487, 30, 2, 198, 1, 520, 9531, 198, 49152, 198, 3902, 1924, 1481, 281, 327, 253, 8884, 10115, 30, 198, 49153, 16506, 49154, 198, 39428, 1245, 1799, 476, 1614, 79, 31800, 1002, 476, 24370, 1799, 9583, 37221, 1799, 216, 33, 34, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 40225, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"set_timer\", \"description\": \"Start a countdown\", \"parameters\": {\"type\": \"object\", \"properties\": {\"minutes\": {\"type\": \"integer\"}}, \"required\": [\"minutes\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nSet a timer for 12 minutes.<|im_end|>\n<|im_start|>assistant\n<think>\nThese words stand in for a blank reasoning.\n</think>\n\n\n<tool_call>\n{\"name\": \"set_timer\", \"arguments\": {\"minutes\": 12}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\nstarted\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1004@7
