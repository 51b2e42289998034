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
      name: chinese-emoji
      stream: false
      file: "{\"stream\": \"both\", \"tools\": [{\"name\": \"find_restaurant\", \"description\": \"搜尋今晚還有空位的餐廳\", \"parameters\": {\"type\": \"object\", \"properties\": {\"area\": {\"type\": \"string\"}, \"guests\": {\"type\": \"integer\"}}, \"required\": [\"area\", \"guests\"]}}], \"steps\": [{\"user\": \"請幫我查臺南中西區今晚還有四人空位的餐廳 \U0001F35C\"}, {\"assistant\": {\"reasoning\": \"四位用餐，可能是一家人 \U0001F468‍\U0001F469‍\U0001F467‍\U0001F466。\L空位隨時會變，得先查詢才能回答。\", \"tool_calls\": [{\"name\": \"find_restaurant\", \"arguments\": \"{\\\"area\\\": \\\"臺南中西區\\\", \\\"guests\\\": 4}\"}]}}, {\"tool\": {\"name\": \"find_restaurant\", \"result\": \"巷口擔仔麵，晚上七點有四人桌 \U0001F3EE\"}}, {\"next_request\": {\"preserves\": [\"reasoning\", \"tool_calls\"]}}, {\"assistant\": {\"reasoning\": \"查到一間有位子的店，把店名和時間告訴對方就好。\", \"content\": \"「巷口擔仔麵」晚上七點還有四人桌，祝用餐愉快 \U0001F962\"}}]}"
    proof: token ids
    proofs:
    - {place: '1.1', names: [reasoning], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: "{\"model\": \"Qwen/Qwen3-0.6B\", \"messages\": [{\"role\": \"user\", \"content\": \"請幫我查臺南中西區今晚還有四人空位的餐廳 \U0001F35C\"}], \"tools\": [{\"type\": \"function\", \"function\": {\"name\": \"find_restaurant\", \"description\": \"搜尋今晚還有空位的餐廳\", \"parameters\": {\"type\": \"object\", \"properties\": {\"area\": {\"type\": \"string\"}, \"guests\": {\"type\": \"integer\"}}, \"required\": [\"area\", \"guests\"]}}}]}"
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: "{\"id\":\"chatcmpl-a3175f56e868916a\",\"object\":\"chat.completion\",\"created\":1798269031,\"model\":\"Qwen/Qwen3-0.6B\",\"choices\":[{\"index\":0,\"message\":{\"role\":\"assistant\",\"content\":null,\"refusal\":null,\"audio\":null,\"function_call\":null,\"tool_calls\":[{\"id\":\"chatcmpl-tool-9a9261f8c75e2120\",\"type\":\"function\",\"function\":{\"name\":\"find_restaurant\",\"arguments\":\"{\\\"area\\\": \\\"臺南中西區\\\", \\\"guests\\\": 4}\"}}],\"reasoning\":\"\\n四位用餐，可能是一家人 \U0001F468‍\U0001F469‍\U0001F467‍\U0001F466。\L空位隨時會變，得先查詢才能回答。\\n\"},\"logprobs\":null,\"finish_reason\":\"tool_calls\",\"stop_reason\":null,\"token_ids\":null,\"routed_experts\":null,\"weight_versions\":null}],\"service_tier\":null,\"system_fingerprint\":\"vllm-0.35.0-03a5bc0d\",\"usage\":{\"prompt_tokens\":243,\"total_tokens\":356,\"completion_tokens\":113,\"completion_tokens_details\":{\"reasoning_tokens\":70}},\"prompt_logprobs\":null,\"prompt_token_ids\":null,\"prompt_text\":null,\"kv_transfer_params\":null,\"ec_transfer_params\":null,\"metrics\":null}"
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000201
      ended: 0.699683
      chunks: 979@699
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: "{\"model\": \"Qwen/Qwen3-0.6B\", \"messages\": [{\"role\": \"user\", \"content\": \"請幫我查臺南中西區今晚還有四人空位的餐廳 \U0001F35C\"}, {\"role\": \"assistant\", \"content\": null, \"reasoning\": \"\\n四位用餐，可能是一家人 \U0001F468‍\U0001F469‍\U0001F467‍\U0001F466。\L空位隨時會變，得先查詢才能回答。\\n\", \"tool_calls\": [{\"id\": \"chatcmpl-tool-9a9261f8c75e2120\", \"type\": \"function\", \"function\": {\"name\": \"find_restaurant\", \"arguments\": \"{\\\"area\\\": \\\"臺南中西區\\\", \\\"guests\\\": 4}\"}}]}, {\"role\": \"tool\", \"tool_call_id\": \"chatcmpl-tool-9a9261f8c75e2120\", \"content\": \"巷口擔仔麵，晚上七點有四人桌 \U0001F3EE\"}], \"tools\": [{\"type\": \"function\", \"function\": {\"name\": \"find_restaurant\", \"description\": \"搜尋今晚還有空位的餐廳\", \"parameters\": {\"type\": \"object\", \"properties\": {\"area\": {\"type\": \"string\"}, \"guests\": {\"type\": \"integer\"}}, \"required\": [\"area\", \"guests\"]}}}]}"
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: "{\"id\":\"chatcmpl-a879845df8797184\",\"object\":\"chat.completion\",\"created\":1798269032,\"model\":\"Qwen/Qwen3-0.6B\",\"choices\":[{\"index\":0,\"message\":{\"role\":\"assistant\",\"content\":\"\\n\\n「巷口擔仔麵」晚上七點還有四人桌，祝用餐愉快 \U0001F962\",\"refusal\":null,\"audio\":null,\"function_call\":null,\"reasoning\":\"\\n查到一間有位子的店，把店名和時間告訴對方就好。\\n\"},\"logprobs\":null,\"finish_reason\":\"stop\",\"stop_reason\":null,\"token_ids\":null,\"routed_experts\":null,\"weight_versions\":null}],\"service_tier\":null,\"system_fingerprint\":\"vllm-0.35.0-03a5bc0d\",\"usage\":{\"prompt_tokens\":402,\"total_tokens\":498,\"completion_tokens\":96,\"completion_tokens_details\":{\"reasoning_tokens\":40}},\"prompt_logprobs\":null,\"prompt_token_ids\":null,\"prompt_text\":null,\"kv_transfer_params\":null,\"ec_transfer_params\":null,\"metrics\":null}"
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.700212
      ended: 1.05723
      chunks: 829@357
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "\u8acb\u5e6b\u6211\u67e5\u81fa\u5357\u4e2d\u897f\u5340\u4eca\u665a\u9084\u6709\u56db\u4eba\u7a7a\u4f4d\u7684\u9910\u5ef3 \ud83c\udf5c"}, {"role": "assistant", "content": null, "reasoning": "\n\u56db\u4f4d\u7528\u9910\uff0c\u53ef\u80fd\u662f\u4e00\u5bb6\u4eba \ud83d\udc68\u200d\ud83d\udc69\u200d\ud83d\udc67\u200d\ud83d\udc66\u3002\u2028\u7a7a\u4f4d\u96a8\u6642\u6703\u8b8a\uff0c\u5f97\u5148\u67e5\u8a62\u624d\u80fd\u56de\u7b54\u3002\n", "tool_calls": [{"id": "chatcmpl-tool-9a9261f8c75e2120", "type": "function", "function": {"name": "find_restaurant", "arguments": "{\"area\": \"\u81fa\u5357\u4e2d\u897f\u5340\", \"guests\": 4}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-9a9261f8c75e2120", "content": "\u5df7\u53e3\u64d4\u4ed4\u9eb5\uff0c\u665a\u4e0a\u4e03\u9ede\u6709\u56db\u4eba\u684c \ud83c\udfee"}], "tools": [{"type": "function", "function": {"name": "find_restaurant", "description": "\u641c\u5c0b\u4eca\u665a\u9084\u6709\u7a7a\u4f4d\u7684\u9910\u5ef3", "parameters": {"type": "object", "properties": {"area": {"type": "string"}, "guests": {"type": "integer"}}, "required": ["area", "guests"]}}}], "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-bae402d682491e8e","object":"chat.completion","created":1798269032,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":402,"total_tokens":403,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,7647,79,4682,4227,403,1002,476,10079,1799,476,177,234,246,26986,229,15076,228,177,243,244,180,220,222,30746,178,119,135,18645,231,11567,180,114,234,46439,128,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,15664,1799,9583,2058,1799,476,5931,24885,476,6058,3916,1799,9583,2058,1799,476,29102,23597,6663,476,15103,1799,9523,15664,1002,476,6058,3916,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,179,121,229,32090,121,19805,235,177,40310,44974,135,27991,241,28589,179,115,140,27991,218,15076,228,177,243,244,180,220,222,30746,23022,245,40249,178,119,135,18645,231,11567,180,114,234,46439,128,15107,231,246,2,198,1,520,9531,198,49152,198,23022,245,18645,231,23088,180,114,234,12831,37139,47093,27830,22924,18310,131,40249,15107,235,118,321,231,10813,235,119,321,231,10813,235,117,321,231,10813,235,116,19076,321,118,178,119,135,18645,231,180,244,118,177,38887,14483,221,22081,228,12831,29157,241,17086,226,177,40310,179,119,112,27898,231,47093,44210,47439,238,19076,198,49153,1116,49154,198,39428,1245,1799,476,7647,79,4682,4227,403,1002,476,24370,1799,9583,15664,1799,476,44974,135,27991,241,28589,179,115,140,27991,218,1002,476,6058,3916,1799,216,36,17859,198,49155,2,198,1,4093,198,49156,198,36149,132,12034,113,177,237,238,15076,238,180,135,130,12831,177,243,244,40940,7906,221,180,136,248,30746,23022,245,40249,177,111,230,15107,233,123,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 2552@61
- request:
    method: POST
    uri: http://127.0.0.1:8035/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 7647, 79, 4682, 4227, 403, 1002, 476, 10079, 1799, 476, 177, 234, 246, 26986, 229, 15076, 228, 177, 243, 244, 180, 220, 222, 30746, 178, 119, 135, 18645, 231, 11567, 180, 114, 234, 46439, 128, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 15664, 1799, 9583, 2058, 1799, 476, 5931, 24885, 476, 6058, 3916, 1799, 9583, 2058, 1799, 476, 29102, 23597, 6663, 476, 15103, 1799, 9523, 15664, 1002, 476, 6058, 3916, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 179, 121, 229, 32090, 121, 19805, 235, 177, 40310, 44974, 135, 27991, 241, 28589, 179, 115, 140, 27991, 218, 15076, 228, 177, 243, 244, 180, 220, 222, 30746, 23022, 245, 40249, 178, 119, 135, 18645, 231, 11567, 180, 114, 234, 46439, 128, 15107, 231, 246, 2, 198, 1, 520, 9531, 198, 49152, 198, 23022, 245, 18645, 231, 23088, 180, 114, 234, 12831, 37139, 47093, 27830, 22924, 18310, 131, 40249, 15107, 235, 118, 321, 231, 10813, 235, 119, 321, 231, 10813, 235, 117, 321, 231, 10813, 235, 116, 19076, 321, 118, 178, 119, 135, 18645, 231, 180, 244, 118, 177, 38887, 14483, 221, 22081, 228, 12831, 29157, 241, 17086, 226, 177, 40310, 179, 119, 112, 27898, 231, 47093, 44210, 47439, 238, 19076, 198, 49153, 1116, 49154, 198, 39428, 1245, 1799, 476, 7647, 79, 4682, 4227, 403, 1002, 476, 24370, 1799, 9583, 15664, 1799, 476, 44974, 135, 27991, 241, 28589, 179, 115, 140, 27991, 218, 1002, 476, 6058, 3916, 1799, 216, 36, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 36149, 132, 12034, 113, 177, 237, 238, 15076, 238, 180, 135, 130, 12831, 177, 243, 244, 40940, 7906, 221, 180, 136, 248, 30746, 23022, 245, 40249, 177, 111, 230, 15107, 233, 123, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: "{\"prompt\":\"<|im_start|>system\\n# Tools\\n\\nYou may call one or more functions to assist with the user query.\\n\\nYou are provided with function signatures within <tools></tools> XML tags:\\n<tools>\\n{\\\"type\\\": \\\"function\\\", \\\"function\\\": {\\\"name\\\": \\\"find_restaurant\\\", \\\"description\\\": \\\"搜尋今晚還有空位的餐廳\\\", \\\"parameters\\\": {\\\"type\\\": \\\"object\\\", \\\"properties\\\": {\\\"area\\\": {\\\"type\\\": \\\"string\\\"}, \\\"guests\\\": {\\\"type\\\": \\\"integer\\\"}}, \\\"required\\\": [\\\"area\\\", \\\"guests\\\"]}}}\\n</tools>\\n\\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\\n<tool_call>\\n{\\\"name\\\": <function-name>, \\\"arguments\\\": <args-json-object>}\\n</tool_call><|im_end|>\\n<|im_start|>user\\n請幫我查臺南中西區今晚還有四人空位的餐廳 \U0001F35C<|im_end|>\\n<|im_start|>assistant\\n<think>\\n四位用餐，可能是一家人 \U0001F468‍\U0001F469‍\U0001F467‍\U0001F466。\L空位隨時會變，得先查詢才能回答。\\n</think>\\n\\n<tool_call>\\n{\\\"name\\\": \\\"find_restaurant\\\", \\\"arguments\\\": {\\\"area\\\": \\\"臺南中西區\\\", \\\"guests\\\": 4}}\\n</tool_call><|im_end|>\\n<|im_start|>user\\n<tool_response>\\n巷口擔仔麵，晚上七點有四人桌 \U0001F3EE\\n</tool_response><|im_end|>\\n<|im_start|>assistant\\n\"}"
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1249@4
