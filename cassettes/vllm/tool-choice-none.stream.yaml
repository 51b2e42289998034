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
      chat_template_hash: sha256:a55ee1b1660128b7
      image_digest: unknown
      engine: scripted
      thinking: not set in the request
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: tool-choice-none
      stream: true
      file: |-
        {"stream": "both", "tools": [{"name": "track_parcel", "description": "Where a parcel was last scanned", "parameters": {"type": "object", "properties": {"code": {"type": "string"}}, "required": ["code"]}}], "steps": [{"user": "Where is my parcel RX-5521?"}, {"assistant": {"reasoning": "The carrier's last scan will say where it is.", "tool_calls": [{"name": "track_parcel", "arguments": "{\"code\": \"RX-5521\"}"}]}}, {"tool": {"name": "track_parcel", "result": "left the depot in Tainan at 06:40"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"], "params": {"tool_choice": "none"}}}, {"assistant": {"reasoning": "I may not call again, and the last scan is enough.", "content": "It left the depot in Tainan at 06:40."}}]}
    proof: token ids
    proofs:
    - {place: '1.1', names: [reasoning], reached: true, better_name: null}
    - {place: '1.1', names: [tool_calls], reached: true, better_name: null}
    - {place: '1.1', names: [tool_results], reached: true, better_name: null}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Where is my parcel RX-5521?"}], "tools": [{"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel was last scanned", "parameters": {"type": "object", "properties": {"code": {"type": "string"}}, "required": ["code"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nThe carrier's"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" last scan will say"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" where it is."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-ba4046bac2fdaf76","type":"function","index":0,"function":{"name":"track_parcel"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"code"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"R"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"X"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"-"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"5"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"5"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"2"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"1"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-94a8f5907e7a1bed","object":"chat.completion.chunk","created":1798703126,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":176,"total_tokens":222,"completion_tokens":46,"completion_tokens_details":{"reasoning_tokens":13}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000104
      ended: 0.504824
      chunks: 268@102 266@116 270@127 264@138 253@149 253@170 369@292 309@336 310@347 309@360 309@371 307@382 307@393 307@406 307@414 307@425 307@436 307@446 308@458 307@468 287@501 303@501 14@501
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Where is my parcel RX-5521?"}, {"role": "assistant", "content": "\n\n", "reasoning": "\nThe carrier's last scan will say where it is.\n", "tool_calls": [{"id": "chatcmpl-tool-ba4046bac2fdaf76", "type": "function", "function": {"name": "track_parcel", "arguments": "{\"code\": \"RX-5521\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-ba4046bac2fdaf76", "content": "left the depot in Tainan at 06:40"}], "tools": [{"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel was last scanned", "parameters": {"type": "object", "properties": {"code": {"type": "string"}}, "required": ["code"]}}}], "stream": true, "stream_options": {"include_usage": true}, "tool_choice": "none"}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-ae16c2ca9d20660c","object":"chat.completion.chunk","created":1798703127,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-ae16c2ca9d20660c","object":"chat.completion.chunk","created":1798703127,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nI may not"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ae16c2ca9d20660c","object":"chat.completion.chunk","created":1798703127,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" call again, and"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ae16c2ca9d20660c","object":"chat.completion.chunk","created":1798703127,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the last scan is"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ae16c2ca9d20660c","object":"chat.completion.chunk","created":1798703127,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" enough.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ae16c2ca9d20660c","object":"chat.completion.chunk","created":1798703127,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\nIt left"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ae16c2ca9d20660c","object":"chat.completion.chunk","created":1798703127,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" the depot in T"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ae16c2ca9d20660c","object":"chat.completion.chunk","created":1798703127,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"ainan at "},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ae16c2ca9d20660c","object":"chat.completion.chunk","created":1798703127,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"06:4"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ae16c2ca9d20660c","object":"chat.completion.chunk","created":1798703127,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"0."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ae16c2ca9d20660c","object":"chat.completion.chunk","created":1798703127,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-ae16c2ca9d20660c","object":"chat.completion.chunk","created":1798703127,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":250,"total_tokens":286,"completion_tokens":36,"completion_tokens_details":{"reasoning_tokens":15}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.505395
      ended: 0.769857
      chunks: 268@132 262@147 267@158 268@171 261@180 260@201 264@216 258@227 253@238 251@249 281@264 303@264 14@264
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Where is my parcel RX-5521?"}, {"role": "assistant", "content": "\n\n", "reasoning": "\nThe carrier's last scan will say where it is.\n", "tool_calls": [{"id": "chatcmpl-tool-ba4046bac2fdaf76", "type": "function", "function": {"name": "track_parcel", "arguments": "{\"code\": \"RX-5521\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-ba4046bac2fdaf76", "content": "left the depot in Tainan at 06:40"}], "tools": [{"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel was last scanned", "parameters": {"type": "object", "properties": {"code": {"type": "string"}}, "required": ["code"]}}}], "tool_choice": "none", "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-9a0c20d64a5e46f8","object":"chat.completion","created":1798703127,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":250,"total_tokens":251,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,16922,79,1095,5906,1002,476,10079,1799,476,9576,253,35598,436,1596,29148,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,4635,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,4635,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,9576,314,957,35598,428,72,29,37,37,34,33,47,2,198,1,520,9531,198,49152,198,504,14830,506,1596,7774,523,1643,837,357,314,30,198,49153,16506,49154,198,39428,1245,1799,476,16922,79,1095,5906,1002,476,24370,1799,9583,4635,1799,476,66,72,29,37,37,34,33,18,17859,198,49155,2,198,1,4093,198,49156,198,8842,260,41219,281,312,402,276,418,216,32,38,42,36,32,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1799@153
- request:
    method: POST
    uri: http://127.0.0.1:18435/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 16922, 79, 1095, 5906, 1002, 476, 10079, 1799, 476, 9576, 253, 35598, 436, 1596, 29148, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 4635, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 4635, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 9576, 314, 957, 35598, 428, 72, 29, 37, 37, 34, 33, 47, 2, 198, 1, 520, 9531, 198, 49152, 198, 504, 14830, 506, 1596, 7774, 523, 1643, 837, 357, 314, 30, 198, 49153, 16506, 49154, 198, 39428, 1245, 1799, 476, 16922, 79, 1095, 5906, 1002, 476, 24370, 1799, 9583, 4635, 1799, 476, 66, 72, 29, 37, 37, 34, 33, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 8842, 260, 41219, 281, 312, 402, 276, 418, 216, 32, 38, 42, 36, 32, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"track_parcel\", \"description\": \"Where a parcel was last scanned\", \"parameters\": {\"type\": \"object\", \"properties\": {\"code\": {\"type\": \"string\"}}, \"required\": [\"code\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nWhere is my parcel RX-5521?<|im_end|>\n<|im_start|>assistant\n<think>\nThe carrier's last scan will say where it is.\n</think>\n\n\n<tool_call>\n{\"name\": \"track_parcel\", \"arguments\": {\"code\": \"RX-5521\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\nleft the depot in Tainan at 06:40\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1051@10
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Where is my parcel RX-5521?"}, {"role": "assistant", "content": "\n\n", "reasoning": "\nThe carrier's last scan will say where it is.\n", "tool_calls": [{"id": "chatcmpl-tool-ba4046bac2fdaf76", "type": "function", "function": {"name": "track_parcel", "arguments": "{\"code\": \"RX-5521\", \"remark\": \" hopreplay0mark\"}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-ba4046bac2fdaf76", "content": "left the depot in Tainan at 06:40 hopreplay1mark"}], "tools": [{"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel was last scanned", "parameters": {"type": "object", "properties": {"code": {"type": "string"}}, "required": ["code"]}}}], "tool_choice": "none", "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-9afab9125d06531f","object":"chat.completion","created":1798703127,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":266,"total_tokens":267,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,16922,79,1095,5906,1002,476,10079,1799,476,9576,253,35598,436,1596,29148,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,4635,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,4635,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,9576,314,957,35598,428,72,29,37,37,34,33,47,2,198,1,520,9531,198,49152,198,504,14830,506,1596,7774,523,1643,837,357,314,30,198,49153,16506,49154,198,39428,1245,1799,476,16922,79,1095,5906,1002,476,24370,1799,9583,4635,1799,476,66,72,29,37,37,34,33,1002,476,2832,792,1799,476,4432,257,2533,32,4260,18,17859,198,49155,2,198,1,4093,198,49156,198,8842,260,41219,281,312,402,276,418,216,32,38,42,36,32,4432,257,2533,33,4260,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1870@145
- request:
    method: POST
    uri: http://127.0.0.1:18435/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 16922, 79, 1095, 5906, 1002, 476, 10079, 1799, 476, 9576, 253, 35598, 436, 1596, 29148, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 4635, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 4635, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 9576, 314, 957, 35598, 428, 72, 29, 37, 37, 34, 33, 47, 2, 198, 1, 520, 9531, 198, 49152, 198, 504, 14830, 506, 1596, 7774, 523, 1643, 837, 357, 314, 30, 198, 49153, 16506, 49154, 198, 39428, 1245, 1799, 476, 16922, 79, 1095, 5906, 1002, 476, 24370, 1799, 9583, 4635, 1799, 476, 66, 72, 29, 37, 37, 34, 33, 1002, 476, 2832, 792, 1799, 476, 4432, 257, 2533, 32, 4260, 18, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 8842, 260, 41219, 281, 312, 402, 276, 418, 216, 32, 38, 42, 36, 32, 4432, 257, 2533, 33, 4260, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"track_parcel\", \"description\": \"Where a parcel was last scanned\", \"parameters\": {\"type\": \"object\", \"properties\": {\"code\": {\"type\": \"string\"}}, \"required\": [\"code\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nWhere is my parcel RX-5521?<|im_end|>\n<|im_start|>assistant\n<think>\nThe carrier's last scan will say where it is.\n</think>\n\n\n<tool_call>\n{\"name\": \"track_parcel\", \"arguments\": {\"code\": \"RX-5521\", \"remark\": \" hopreplay0mark\"}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\nleft the depot in Tainan at 06:40 hopreplay1mark\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1099@5
- request:
    method: POST
    uri: http://127.0.0.1:18435/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Where is my parcel RX-5521?"}], "tools": [{"type": "function", "function": {"name": "track_parcel", "description": "Where a parcel was last scanned", "parameters": {"type": "object", "properties": {"code": {"type": "string"}}, "required": ["code"]}}}], "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-af74a975535ec3a1","object":"chat.completion","created":1798703127,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":176,"total_tokens":177,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,16922,79,1095,5906,1002,476,10079,1799,476,9576,253,35598,436,1596,29148,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,4635,1799,9583,2058,1799,476,5931,23597,6663,476,15103,1799,9523,4635,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,9576,314,957,35598,428,72,29,37,37,34,33,47,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 1485@119
- request:
    method: POST
    uri: http://127.0.0.1:18435/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 16922, 79, 1095, 5906, 1002, 476, 10079, 1799, 476, 9576, 253, 35598, 436, 1596, 29148, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 4635, 1799, 9583, 2058, 1799, 476, 5931, 23597, 6663, 476, 15103, 1799, 9523, 4635, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 9576, 314, 957, 35598, 428, 72, 29, 37, 37, 34, 33, 47, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"track_parcel\", \"description\": \"Where a parcel was last scanned\", \"parameters\": {\"type\": \"object\", \"properties\": {\"code\": {\"type\": \"string\"}}, \"required\": [\"code\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nWhere is my parcel RX-5521?<|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 753@3
