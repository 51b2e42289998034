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
      name: second-turn
      stream: false
      file: |-
        {"stream": "both", "tools": [{"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}], "steps": [{"user": "Look up the next train from Zurich to Milan."}, {"assistant": {"reasoning": "Departures change by the minute, so this needs the timetable.", "tool_calls": [{"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}]}}, {"tool": {"name": "next_train", "result": "EC 317 at 11:33, platform 8"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "A traveller needs the time and the platform first.", "content": "The EC 317 leaves at 11:33 from platform 8."}}, {"user": "My plans changed. Look up the next one to Vienna instead."}, {"assistant": {"reasoning": "Only the destination changed. They still start from Zurich.", "tool_calls": [{"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Vienna\"}"}]}}, {"tool": {"name": "next_train", "result": "RJX 167 at 12:40, platform 5"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "The platform differs from the Milan train's, which is worth stating.", "content": "The RJX 167 to Vienna leaves at 12:40, from platform 5 this time."}}]}
    proof: token ids
    proofs:
    - {place: '1.1', names: [reasoning], reached: true, better_name: null}
    - {place: '2.1', names: [reasoning], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-9fd3ec5ea2098949","object":"chat.completion","created":1798269040,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-b5daf902f76ea9df","type":"function","function":{"name":"next_train","arguments":"{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}}],"reasoning":"\nDepartures change by the minute, so this needs the timetable.\n"},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":185,"total_tokens":236,"completion_tokens":51,"completion_tokens_details":{"reasoning_tokens":16}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000107
      ended: 0.474451
      chunks: 927@474
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}, {"role": "assistant", "content": null, "reasoning": "\nDepartures change by the minute, so this needs the timetable.\n", "tool_calls": [{"id": "chatcmpl-tool-b5daf902f76ea9df", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-b5daf902f76ea9df", "content": "EC 317 at 11:33, platform 8"}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-af25ca36b31df0c0","object":"chat.completion","created":1798269040,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":"\n\nThe EC 317 leaves at 11:33 from platform 8.","refusal":null,"audio":null,"function_call":null,"reasoning":"\nA traveller needs the time and the platform first.\n"},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":266,"total_tokens":303,"completion_tokens":37,"completion_tokens_details":{"reasoning_tokens":13}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.474729
      ended: 0.652336
      chunks: 782@177
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}, {"role": "assistant", "content": null, "reasoning": "\nDepartures change by the minute, so this needs the timetable.\n", "tool_calls": [{"id": "chatcmpl-tool-b5daf902f76ea9df", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-b5daf902f76ea9df", "content": "EC 317 at 11:33, platform 8"}, {"role": "assistant", "content": "\n\nThe EC 317 leaves at 11:33 from platform 8.", "reasoning": "\nA traveller needs the time and the platform first.\n"}, {"role": "user", "content": "My plans changed. Look up the next one to Vienna instead."}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-aadba0136c3bcf60","object":"chat.completion","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"tool_calls":[{"id":"chatcmpl-tool-a7495701cb67a63c","type":"function","function":{"name":"next_train","arguments":"{\"origin\": \"Zurich\", \"destination\": \"Vienna\"}"}}],"reasoning":"\nOnly the destination changed. They still start from Zurich.\n"},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":291,"total_tokens":339,"completion_tokens":48,"completion_tokens_details":{"reasoning_tokens":13}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.652648
      ended: 1.121484
      chunks: 926@469
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}, {"role": "assistant", "content": null, "reasoning": "\nDepartures change by the minute, so this needs the timetable.\n", "tool_calls": [{"id": "chatcmpl-tool-b5daf902f76ea9df", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-b5daf902f76ea9df", "content": "EC 317 at 11:33, platform 8"}, {"role": "assistant", "content": "\n\nThe EC 317 leaves at 11:33 from platform 8.", "reasoning": "\nA traveller needs the time and the platform first.\n"}, {"role": "user", "content": "My plans changed. Look up the next one to Vienna instead."}, {"role": "assistant", "content": null, "reasoning": "\nOnly the destination changed. They still start from Zurich.\n", "tool_calls": [{"id": "chatcmpl-tool-a7495701cb67a63c", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Vienna\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-a7495701cb67a63c", "content": "RJX 167 at 12:40, platform 5"}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-bd88b4ac294d59b9","object":"chat.completion","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":"\n\nThe RJX 167 to Vienna leaves at 12:40, from platform 5 this time.","refusal":null,"audio":null,"function_call":null,"reasoning":"\nThe platform differs from the Milan train's, which is worth stating.\n"},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":371,"total_tokens":417,"completion_tokens":46,"completion_tokens_details":{"reasoning_tokens":16}},"prompt_logprobs":null,"prompt_token_ids":null,"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: turn
      started: 1.121786
      ended: 1.322119
      chunks: 822@200
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}, {"role": "assistant", "content": null, "reasoning": "\nDepartures change by the minute, so this needs the timetable.\n", "tool_calls": [{"id": "chatcmpl-tool-b5daf902f76ea9df", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-b5daf902f76ea9df", "content": "EC 317 at 11:33, platform 8"}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}], "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-847c6ac7b45548f2","object":"chat.completion","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":266,"total_tokens":267,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,11282,79,4428,1002,476,10079,1799,476,504,1867,19740,826,827,8840,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,25129,1799,9583,2058,1799,476,5931,24885,476,29794,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,25129,1002,476,29794,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,17143,614,260,1867,4445,429,39348,288,28676,30,2,198,1,520,9531,198,49152,198,11254,434,756,1363,411,260,8427,28,588,451,1923,260,47720,30,198,49153,1116,49154,198,39428,1245,1799,476,11282,79,4428,1002,476,24370,1799,9583,25129,1799,476,74,315,485,1002,476,29794,1799,476,40612,276,18,17859,198,49155,2,198,1,4093,198,49156,198,3700,216,35,33,39,418,216,33,33,42,35,35,28,3941,216,40,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1891@54
- request:
    method: POST
    uri: http://127.0.0.1:8035/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 11282, 79, 4428, 1002, 476, 10079, 1799, 476, 504, 1867, 19740, 826, 827, 8840, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 25129, 1799, 9583, 2058, 1799, 476, 5931, 24885, 476, 29794, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 25129, 1002, 476, 29794, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 17143, 614, 260, 1867, 4445, 429, 39348, 288, 28676, 30, 2, 198, 1, 520, 9531, 198, 49152, 198, 11254, 434, 756, 1363, 411, 260, 8427, 28, 588, 451, 1923, 260, 47720, 30, 198, 49153, 1116, 49154, 198, 39428, 1245, 1799, 476, 11282, 79, 4428, 1002, 476, 24370, 1799, 9583, 25129, 1799, 476, 74, 315, 485, 1002, 476, 29794, 1799, 476, 40612, 276, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 3700, 216, 35, 33, 39, 418, 216, 33, 33, 42, 35, 35, 28, 3941, 216, 40, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"next_train\", \"description\": \"The next departure between two stations\", \"parameters\": {\"type\": \"object\", \"properties\": {\"origin\": {\"type\": \"string\"}, \"destination\": {\"type\": \"string\"}}, \"required\": [\"origin\", \"destination\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nLook up the next train from Zurich to Milan.<|im_end|>\n<|im_start|>assistant\n<think>\nDepartures change by the minute, so this needs the timetable.\n</think>\n\n<tool_call>\n{\"name\": \"next_train\", \"arguments\": {\"origin\": \"Zurich\", \"destination\": \"Milan\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\nEC 317 at 11:33, platform 8\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1171@3
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Look up the next train from Zurich to Milan."}, {"role": "assistant", "content": null, "reasoning": "\nDepartures change by the minute, so this needs the timetable.\n", "tool_calls": [{"id": "chatcmpl-tool-b5daf902f76ea9df", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Milan\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-b5daf902f76ea9df", "content": "EC 317 at 11:33, platform 8"}, {"role": "assistant", "content": "\n\nThe EC 317 leaves at 11:33 from platform 8.", "reasoning": "\nA traveller needs the time and the platform first.\n"}, {"role": "user", "content": "My plans changed. Look up the next one to Vienna instead."}, {"role": "assistant", "content": null, "reasoning": "\nOnly the destination changed. They still start from Zurich.\n", "tool_calls": [{"id": "chatcmpl-tool-a7495701cb67a63c", "type": "function", "function": {"name": "next_train", "arguments": "{\"origin\": \"Zurich\", \"destination\": \"Vienna\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-a7495701cb67a63c", "content": "RJX 167 at 12:40, platform 5"}], "tools": [{"type": "function", "function": {"name": "next_train", "description": "The next departure between two stations", "parameters": {"type": "object", "properties": {"origin": {"type": "string"}, "destination": {"type": "string"}}, "required": ["origin", "destination"]}}}], "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-a98d28c0b112c0ab","object":"chat.completion","created":1798269041,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":371,"total_tokens":372,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,11282,79,4428,1002,476,10079,1799,476,504,1867,19740,826,827,8840,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,25129,1799,9583,2058,1799,476,5931,24885,476,29794,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,25129,1002,476,29794,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,17143,614,260,1867,4445,429,39348,288,28676,30,2,198,1,520,9531,198,49154,198,39428,1245,1799,476,11282,79,4428,1002,476,24370,1799,9583,25129,1799,476,74,315,485,1002,476,29794,1799,476,40612,276,18,17859,198,49155,2,198,1,4093,198,49156,198,3700,216,35,33,39,418,216,33,33,42,35,35,28,3941,216,40,198,49157,2,198,1,520,9531,1116,198,504,17671,216,35,33,39,3711,418,216,33,33,42,35,35,429,3941,216,40,30,2,198,1,4093,198,5965,4406,4247,30,8432,614,260,1867,582,288,18252,2489,30,2,198,1,520,9531,198,49152,198,15017,260,10420,4247,30,1069,1361,1120,429,39348,30,198,49153,1116,49154,198,39428,1245,1799,476,11282,79,4428,1002,476,24370,1799,9583,25129,1799,476,74,315,485,1002,476,29794,1799,476,43298,13451,18,17859,198,49155,2,198,1,4093,198,49156,198,66,58,72,216,33,38,39,418,216,33,34,42,36,32,28,3941,216,37,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 2321@53
- request:
    method: POST
    uri: http://127.0.0.1:8035/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 11282, 79, 4428, 1002, 476, 10079, 1799, 476, 504, 1867, 19740, 826, 827, 8840, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 25129, 1799, 9583, 2058, 1799, 476, 5931, 24885, 476, 29794, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 25129, 1002, 476, 29794, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 17143, 614, 260, 1867, 4445, 429, 39348, 288, 28676, 30, 2, 198, 1, 520, 9531, 198, 49154, 198, 39428, 1245, 1799, 476, 11282, 79, 4428, 1002, 476, 24370, 1799, 9583, 25129, 1799, 476, 74, 315, 485, 1002, 476, 29794, 1799, 476, 40612, 276, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 3700, 216, 35, 33, 39, 418, 216, 33, 33, 42, 35, 35, 28, 3941, 216, 40, 198, 49157, 2, 198, 1, 520, 9531, 1116, 198, 504, 17671, 216, 35, 33, 39, 3711, 418, 216, 33, 33, 42, 35, 35, 429, 3941, 216, 40, 30, 2, 198, 1, 4093, 198, 5965, 4406, 4247, 30, 8432, 614, 260, 1867, 582, 288, 18252, 2489, 30, 2, 198, 1, 520, 9531, 198, 49152, 198, 15017, 260, 10420, 4247, 30, 1069, 1361, 1120, 429, 39348, 30, 198, 49153, 1116, 49154, 198, 39428, 1245, 1799, 476, 11282, 79, 4428, 1002, 476, 24370, 1799, 9583, 25129, 1799, 476, 74, 315, 485, 1002, 476, 29794, 1799, 476, 43298, 13451, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 66, 58, 72, 216, 33, 38, 39, 418, 216, 33, 34, 42, 36, 32, 28, 3941, 216, 37, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"next_train\", \"description\": \"The next departure between two stations\", \"parameters\": {\"type\": \"object\", \"properties\": {\"origin\": {\"type\": \"string\"}, \"destination\": {\"type\": \"string\"}}, \"required\": [\"origin\", \"destination\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nLook up the next train from Zurich to Milan.<|im_end|>\n<|im_start|>assistant\n<tool_call>\n{\"name\": \"next_train\", \"arguments\": {\"origin\": \"Zurich\", \"destination\": \"Milan\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\nEC 317 at 11:33, platform 8\n</tool_response><|im_end|>\n<|im_start|>assistant\n\n\nThe EC 317 leaves at 11:33 from platform 8.<|im_end|>\n<|im_start|>user\nMy plans changed. Look up the next one to Vienna instead.<|im_end|>\n<|im_start|>assistant\n<think>\nOnly the destination changed. They still start from Zurich.\n</think>\n\n<tool_call>\n{\"name\": \"next_train\", \"arguments\": {\"origin\": \"Zurich\", \"destination\": \"Vienna\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\nRJX 167 at 12:40, platform 5\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1589@4
