version: 1
metadata:
  hopreplay:
    version: 1
    entry: llama-9222-responses
    source: live
    direct: true
    provenance:
      model: tiny
      contract: openai-responses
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
    proof: unavailable
    proofs: []
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:29526/v1/responses
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "input": [{"role": "user", "content": "What is the weather in Taipei?"}], "tools": [{"type": "function", "name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}, "strict": false}], "stream": true, "store": false, "include": ["reasoning.encrypted_content"], "reasoning": {"effort": "medium"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        event: response.created
        data: {"type":"response.created","response":{"id":"resp_bZzNtPjH5vF7wn7gtAYfuleBAV6qiKG1","object":"response","status":"in_progress"}}

        event: response.in_progress
        data: {"type":"response.in_progress","response":{"id":"resp_bZzNtPjH5vF7wn7gtAYfuleBAV6qiKG1","object":"response","status":"in_progress"}}

        event: response.output_item.added
        data: {"type":"response.output_item.added","item":{"id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve","summary":[],"type":"reasoning","content":[],"encrypted_content":"","status":"in_progress"}}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":"Let","item_id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" me","item_id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" think","item_id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":".","item_id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" I","item_id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" need","item_id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" live","item_id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" data","item_id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":",","item_id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" so","item_id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" I","item_id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" will","item_id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" call","item_id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" the","item_id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" tool","item_id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":".","item_id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":"\n","item_id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve"}

        event: response.output_item.added
        data: {"type":"response.output_item.added","item":{"content":[],"id":"msg_j5Ueq6PEQvoKBCLfkdQ6Ih1Ma90m2OOc","role":"assistant","status":"in_progress","type":"message"}}

        event: response.content_part.added
        data: {"type":"response.content_part.added","item_id":"msg_j5Ueq6PEQvoKBCLfkdQ6Ih1Ma90m2OOc","part":{"type":"output_text","text":""}}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_j5Ueq6PEQvoKBCLfkdQ6Ih1Ma90m2OOc","delta":"One"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_j5Ueq6PEQvoKBCLfkdQ6Ih1Ma90m2OOc","delta":" moment"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_j5Ueq6PEQvoKBCLfkdQ6Ih1Ma90m2OOc","delta":"."}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_j5Ueq6PEQvoKBCLfkdQ6Ih1Ma90m2OOc","delta":"\n"}

        event: response.output_item.added
        data: {"type":"response.output_item.added","item":{"arguments":"","call_id":"fc_nvJUFJHhhoUrltFKLBUx2PUOs0zlpgeX","name":"get_weather","type":"function_call","status":"in_progress"}}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","delta":"{","item_id":"fc_nvJUFJHhhoUrltFKLBUx2PUOs0zlpgeX"}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","delta":"\"","item_id":"fc_nvJUFJHhhoUrltFKLBUx2PUOs0zlpgeX"}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","delta":"city","item_id":"fc_nvJUFJHhhoUrltFKLBUx2PUOs0zlpgeX"}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","delta":"\":","item_id":"fc_nvJUFJHhhoUrltFKLBUx2PUOs0zlpgeX"}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","delta":" \"","item_id":"fc_nvJUFJHhhoUrltFKLBUx2PUOs0zlpgeX"}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","delta":"Taipei","item_id":"fc_nvJUFJHhhoUrltFKLBUx2PUOs0zlpgeX"}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","delta":"\"}","item_id":"fc_nvJUFJHhhoUrltFKLBUx2PUOs0zlpgeX"}

        event: response.output_item.done
        data: {"type":"response.output_item.done","item":{"id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve","summary":[],"type":"reasoning","content":[{"text":"Let me think. I need live data, so I will call the tool.\n","type":"reasoning_text"}],"encrypted_content":""}}

        event: response.output_text.done
        data: {"type":"response.output_text.done","item_id":"msg_j5Ueq6PEQvoKBCLfkdQ6Ih1Ma90m2OOc","text":"One moment.\n"}

        event: response.content_part.done
        data: {"type":"response.content_part.done","item_id":"msg_j5Ueq6PEQvoKBCLfkdQ6Ih1Ma90m2OOc","part":{"type":"output_text","annotations":[],"logprobs":[],"text":"One moment.\n"}}

        event: response.output_item.done
        data: {"type":"response.output_item.done","item":{"type":"message","status":"completed","id":"msg_j5Ueq6PEQvoKBCLfkdQ6Ih1Ma90m2OOc","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"One moment.\n"}],"role":"assistant"}}

        event: response.output_item.done
        data: {"type":"response.output_item.done","item":{"type":"function_call","status":"completed","arguments":"{\"city\": \"Taipei\"}","call_id":"fc_nvJUFJHhhoUrltFKLBUx2PUOs0zlpgeX","name":"get_weather"}}

        event: response.completed
        data: {"type":"response.completed","response":{"id":"resp_bZzNtPjH5vF7wn7gtAYfuleBAV6qiKG1","object":"response","created_at":1798355603,"status":"completed","model":"tiny","output":[{"id":"rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve","summary":[],"type":"reasoning","content":[{"text":"Let me think. I need live data, so I will call the tool.\n","type":"reasoning_text"}],"encrypted_content":""},{"type":"message","status":"completed","id":"msg_j5Ueq6PEQvoKBCLfkdQ6Ih1Ma90m2OOc","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"One moment.\n"}],"role":"assistant"},{"type":"function_call","status":"completed","arguments":"{\"city\": \"Taipei\"}","call_id":"fc_nvJUFJHhhoUrltFKLBUx2PUOs0zlpgeX","name":"get_weather"}],"usage":{"input_tokens":25,"output_tokens":48,"total_tokens":73,"input_tokens_details":{"cached_tokens":24}}}}

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000186
      ended: 0.104274
      chunks: |-
        328@22 369@23 147@23 150@23 145@23 146@24 149@29 149@32 149@32 145@32 147@32 146@32 149@32 149@32 148@48 149@49 145@49 146@49 516@50 146@50 140@50 141@51 381@69 164@74 166@74 165@80 165@80 168@80 165@88 2034@100
- request:
    method: POST
    uri: http://127.0.0.1:29526/v1/responses
    headers: {content-type: [application/json]}
    body: |-
      {"model": "tiny", "input": [{"role": "user", "content": "What is the weather in Taipei?"}, {"id": "rs_qzKxYf4olUfRswb4HJKBhAN0xV8mb6Ve", "summary": [], "type": "reasoning", "content": [{"text": "Let me think. I need live data, so I will call the tool.\n", "type": "reasoning_text"}], "encrypted_content": ""}, {"type": "message", "status": "completed", "id": "msg_j5Ueq6PEQvoKBCLfkdQ6Ih1Ma90m2OOc", "content": [{"type": "output_text", "annotations": [], "logprobs": [], "text": "One moment.\n"}], "role": "assistant"}, {"type": "function_call", "status": "completed", "arguments": "{\"city\": \"Taipei\"}", "call_id": "fc_nvJUFJHhhoUrltFKLBUx2PUOs0zlpgeX", "name": "get_weather"}, {"type": "function_call_output", "call_id": "fc_nvJUFJHhhoUrltFKLBUx2PUOs0zlpgeX", "output": "24 °C, rain"}], "tools": [{"type": "function", "name": "get_weather", "description": "Current weather of a city", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}, "strict": false}], "stream": true, "store": false, "include": ["reasoning.encrypted_content"], "reasoning": {"effort": "medium"}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream]}
    body:
      string: |+
        event: response.created
        data: {"type":"response.created","response":{"id":"resp_uWqB4F2KTochwX2YmSZbbioxCMbNYxHJ","object":"response","status":"in_progress"}}

        event: response.in_progress
        data: {"type":"response.in_progress","response":{"id":"resp_uWqB4F2KTochwX2YmSZbbioxCMbNYxHJ","object":"response","status":"in_progress"}}

        event: response.output_item.added
        data: {"type":"response.output_item.added","item":{"id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt","summary":[],"type":"reasoning","content":[],"encrypted_content":"","status":"in_progress"}}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":"Let","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" me","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" think","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":".","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" The","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" tool","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" gave","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" both","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" the","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" temperature","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" and","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" the","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" sky","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":",","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" which","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" is","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" all","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" that","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" was","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":" asked","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":".","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.reasoning_text.delta
        data: {"type":"response.reasoning_text.delta","delta":"\n","item_id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt"}

        event: response.output_item.added
        data: {"type":"response.output_item.added","item":{"content":[],"id":"msg_DLG1WqSAOAO4PlYOLBmXX6Jr662mg3wi","role":"assistant","status":"in_progress","type":"message"}}

        event: response.content_part.added
        data: {"type":"response.content_part.added","item_id":"msg_DLG1WqSAOAO4PlYOLBmXX6Jr662mg3wi","part":{"type":"output_text","text":""}}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_DLG1WqSAOAO4PlYOLBmXX6Jr662mg3wi","delta":"It"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_DLG1WqSAOAO4PlYOLBmXX6Jr662mg3wi","delta":" is"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_DLG1WqSAOAO4PlYOLBmXX6Jr662mg3wi","delta":" 24"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_DLG1WqSAOAO4PlYOLBmXX6Jr662mg3wi","delta":" °"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_DLG1WqSAOAO4PlYOLBmXX6Jr662mg3wi","delta":"C"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_DLG1WqSAOAO4PlYOLBmXX6Jr662mg3wi","delta":" and"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_DLG1WqSAOAO4PlYOLBmXX6Jr662mg3wi","delta":" raining"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_DLG1WqSAOAO4PlYOLBmXX6Jr662mg3wi","delta":"."}

        event: response.output_item.done
        data: {"type":"response.output_item.done","item":{"id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt","summary":[],"type":"reasoning","content":[{"text":"Let me think. The tool gave both the temperature and the sky, which is all that was asked.\n","type":"reasoning_text"}],"encrypted_content":""}}

        event: response.output_text.done
        data: {"type":"response.output_text.done","item_id":"msg_DLG1WqSAOAO4PlYOLBmXX6Jr662mg3wi","text":"It is 24 °C and raining."}

        event: response.content_part.done
        data: {"type":"response.content_part.done","item_id":"msg_DLG1WqSAOAO4PlYOLBmXX6Jr662mg3wi","part":{"type":"output_text","annotations":[],"logprobs":[],"text":"It is 24 °C and raining."}}

        event: response.output_item.done
        data: {"type":"response.output_item.done","item":{"type":"message","status":"completed","id":"msg_DLG1WqSAOAO4PlYOLBmXX6Jr662mg3wi","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"It is 24 °C and raining."}],"role":"assistant"}}

        event: response.completed
        data: {"type":"response.completed","response":{"id":"resp_uWqB4F2KTochwX2YmSZbbioxCMbNYxHJ","object":"response","created_at":1798355603,"status":"completed","model":"tiny","output":[{"id":"rs_dqwx8cLPfUW5z5GG8HCusgtQ6jMOyAGt","summary":[],"type":"reasoning","content":[{"text":"Let me think. The tool gave both the temperature and the sky, which is all that was asked.\n","type":"reasoning_text"}],"encrypted_content":""},{"type":"message","status":"completed","id":"msg_DLG1WqSAOAO4PlYOLBmXX6Jr662mg3wi","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"It is 24 °C and raining."}],"role":"assistant"}],"usage":{"input_tokens":89,"output_tokens":36,"total_tokens":125,"input_tokens_details":{"cached_tokens":44}}}}

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.10589
      ended: 0.236056
      chunks: |-
        328@46 369@50 147@50 150@51 145@57 148@57 149@57 149@57 149@59 148@59 156@61 148@63 148@64 148@81 145@81 150@82 147@82 148@82 149@82 148@82 150@82 145@82 146@82 515@88 142@88 142@89 142@110 140@111 143@113 147@113 140@113 1763@126
