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
      engine: scripted
      vllm_version: 0.35.0
    hops:
    - {name: outbound, tap: true, layer: null}
    scenario:
      name: chinese-emoji
      stream: false
      file: "{\"stream\": \"both\", \"tools\": [{\"name\": \"find_restaurant\", \"description\": \"搜尋今晚還有空位的餐廳\", \"parameters\": {\"type\": \"object\", \"properties\": {\"area\": {\"type\": \"string\"}, \"guests\": {\"type\": \"integer\"}}, \"required\": [\"area\", \"guests\"]}}], \"steps\": [{\"user\": \"請幫我查臺南中西區今晚還有四人空位的餐廳 \U0001F35C\"}, {\"assistant\": {\"reasoning\": \"四位用餐，可能是一家人 \U0001F468‍\U0001F469‍\U0001F467‍\U0001F466。\L空位隨時會變，得先查詢才能回答。\", \"tool_calls\": [{\"name\": \"find_restaurant\", \"arguments\": \"{\\\"area\\\": \\\"臺南中西區\\\", \\\"guests\\\": 4}\"}]}}, {\"tool\": {\"name\": \"find_restaurant\", \"result\": \"巷口擔仔麵，晚上七點有四人桌 \U0001F3EE\"}}, {\"next_request\": {\"preserves\": [\"reasoning\", \"tool_calls\"]}}, {\"assistant\": {\"reasoning\": \"查到一間有位子的店，把店名和時間告訴對方就好。\", \"content\": \"「巷口擔仔麵」晚上七點還有四人桌，祝用餐愉快 \U0001F962\"}}]}"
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
      string: "{\"id\":\"chatcmpl-a5a199eda51462a9\",\"object\":\"chat.completion\",\"created\":1798268290,\"model\":\"Qwen/Qwen3-0.6B\",\"choices\":[{\"index\":0,\"message\":{\"role\":\"assistant\",\"content\":null,\"refusal\":null,\"audio\":null,\"function_call\":null,\"tool_calls\":[{\"id\":\"chatcmpl-tool-922f49326b58bd39\",\"type\":\"function\",\"function\":{\"name\":\"find_restaurant\",\"arguments\":\"{\\\"area\\\": \\\"臺南中西區\\\", \\\"guests\\\": 4}\"}}],\"reasoning\":\"\\n四位用餐，可能是一家人 \U0001F468‍\U0001F469‍\U0001F467‍\U0001F466。\L空位隨時會變，得先查詢才能回答。\\n\"},\"logprobs\":null,\"finish_reason\":\"tool_calls\",\"stop_reason\":null,\"token_ids\":null,\"routed_experts\":null,\"weight_versions\":null}],\"service_tier\":null,\"system_fingerprint\":\"vllm-0.35.0-03a5bc0d\",\"usage\":{\"prompt_tokens\":243,\"total_tokens\":356,\"completion_tokens\":113,\"completion_tokens_details\":{\"reasoning_tokens\":70}},\"prompt_logprobs\":null,\"prompt_token_ids\":null,\"prompt_text\":null,\"kv_transfer_params\":null,\"ec_transfer_params\":null,\"metrics\":null}"
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000576
      ended: 0.732524
      chunks: 979@732
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: "{\"model\": \"Qwen/Qwen3-0.6B\", \"messages\": [{\"role\": \"user\", \"content\": \"請幫我查臺南中西區今晚還有四人空位的餐廳 \U0001F35C\"}, {\"role\": \"assistant\", \"content\": null, \"reasoning\": \"\\n四位用餐，可能是一家人 \U0001F468‍\U0001F469‍\U0001F467‍\U0001F466。\L空位隨時會變，得先查詢才能回答。\\n\", \"tool_calls\": [{\"id\": \"chatcmpl-tool-922f49326b58bd39\", \"type\": \"function\", \"function\": {\"name\": \"find_restaurant\", \"arguments\": \"{\\\"area\\\": \\\"臺南中西區\\\", \\\"guests\\\": 4}\"}}]}, {\"role\": \"tool\", \"tool_call_id\": \"chatcmpl-tool-922f49326b58bd39\", \"content\": \"巷口擔仔麵，晚上七點有四人桌 \U0001F3EE\"}], \"tools\": [{\"type\": \"function\", \"function\": {\"name\": \"find_restaurant\", \"description\": \"搜尋今晚還有空位的餐廳\", \"parameters\": {\"type\": \"object\", \"properties\": {\"area\": {\"type\": \"string\"}, \"guests\": {\"type\": \"integer\"}}, \"required\": [\"area\", \"guests\"]}}}]}"
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: "{\"id\":\"chatcmpl-a84c22c6e351422e\",\"object\":\"chat.completion\",\"created\":1798268291,\"model\":\"Qwen/Qwen3-0.6B\",\"choices\":[{\"index\":0,\"message\":{\"role\":\"assistant\",\"content\":\"\\n\\n「巷口擔仔麵」晚上七點還有四人桌，祝用餐愉快 \U0001F962\",\"refusal\":null,\"audio\":null,\"function_call\":null,\"reasoning\":\"\\n查到一間有位子的店，把店名和時間告訴對方就好。\\n\"},\"logprobs\":null,\"finish_reason\":\"stop\",\"stop_reason\":null,\"token_ids\":null,\"routed_experts\":null,\"weight_versions\":null}],\"service_tier\":null,\"system_fingerprint\":\"vllm-0.35.0-03a5bc0d\",\"usage\":{\"prompt_tokens\":402,\"total_tokens\":498,\"completion_tokens\":96,\"completion_tokens_details\":{\"reasoning_tokens\":40}},\"prompt_logprobs\":null,\"prompt_token_ids\":null,\"prompt_text\":null,\"kv_transfer_params\":null,\"ec_transfer_params\":null,\"metrics\":null}"
    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.732985
      ended: 1.078115
      chunks: 829@345
