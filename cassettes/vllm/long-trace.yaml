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
      name: long-trace
      stream: true
      file: |-
        {"stream": true, "tools": [{"name": "query_metric", "description": "One metric of a service over the last few hours", "parameters": {"type": "object", "properties": {"service": {"type": "string"}, "metric": {"type": "string", "enum": ["cpu", "cache_hit_rate", "db_pool_wait", "gc_pause"]}, "hours": {"type": "integer"}}, "required": ["service", "metric", "hours"]}}], "steps": [{"user": "Since the 14:05 deploy two hours ago, the p99 latency of checkout has gone from 300 ms to 4 s. The median, the traffic and the error rate are unchanged. The deploy upgraded the ORM and moved the fraud check inside the order transaction. Think through the possible causes, query the one metric that best tells them apart, and tell me what to do."}, {"assistant": {"reasoning": "The shape of the symptom matters most. The median has not moved, so the typical request\ndoes the same work as before, at the same speed. Only the tail has grown, and by more than\ntenfold. That points to a few requests waiting for something, and away from every request\ndoing more. Traffic is flat, so the waiting comes from the deploy and not from the users.\n\nStart with CPU. A new ORM could spend longer building queries or mapping rows, but every\norder passes through that code, and the median would rise with it. Saturated cores also\nslow everyone down. I would expect this graph to be nearly flat, which teaches me nothing.\n\nNext, the cache. A deploy restarts the processes and empties whatever they held in memory,\nand misses do show up in the tail first. But a cold cache warms up within minutes at\ncheckout's volume, and this has lasted two hours. The upgrade might have changed how keys\nare built, yet then nearly every read would miss, and again the median would have moved.\n\nGarbage collection fits somewhat better. Long pauses hit a small share of requests and\nleave the rest alone, and an ORM that keeps more objects alive could cause them. Still, a\npause of almost four seconds needs a very large heap, and a leak would make the latency\ncreep upwards over the afternoon. What was described sounds like a step at 14:05.\n\nThat leaves the fraud check. It is a network call to another system, and it now runs while\na transaction is open, so each order holds a database connection for as long as that call\ntakes. The total work per order is the same, which explains the steady median. But if a\nconnection used to be held for 20 ms and is now held for 200 ms, the same traffic needs ten\ntimes as many connections. In quiet seconds the pool copes. In a burst it runs dry, and the\nunlucky requests queue behind the others. They get a connection in the end, before any\ntimeout, which explains why there are no new errors.\n\nThe time spent waiting for the pool separates these explanations best. If it jumped at the\ndeploy and is near four seconds, it accounts for the whole regression. If it is flat, the\ntransaction is cleared and garbage collection becomes the main suspect. The window has to\nreach back past the deploy to give me a baseline, so I will ask for three hours.", "tool_calls": [{"name": "query_metric", "arguments": "{\"service\": \"checkout\", \"metric\": \"db_pool_wait\", \"hours\": 3}"}]}}, {"tool": {"name": "query_metric", "result": "p99 was 2 ms until 14:05, and 3.7 s ever since"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "A wait of 3.7 s on top of the old 300 ms is the whole of the new p99.", "content": "Requests are queueing for database connections, most likely because each order now holds one during the fraud check. Move that check back outside the transaction."}}]}
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Since the 14:05 deploy two hours ago, the p99 latency of checkout has gone from 300 ms to 4 s. The median, the traffic and the error rate are unchanged. The deploy upgraded the ORM and moved the fraud check inside the order transaction. Think through the possible causes, query the one metric that best tells them apart, and tell me what to do."}], "tools": [{"type": "function", "function": {"name": "query_metric", "description": "One metric of a service over the last few hours", "parameters": {"type": "object", "properties": {"service": {"type": "string"}, "metric": {"type": "string", "enum": ["cpu", "cache_hit_rate", "db_pool_wait", "gc_pause"]}, "hours": {"type": "integer"}}, "required": ["service", "metric", "hours"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nThe shape of"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the symptom matters most"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":". The median has"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" not moved, so"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the typical request\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"does the same work"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" as before, at"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the same speed."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" Only the tail has"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" grown, and by"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" more than\nten"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"fold. That points"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" to a few requests"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" waiting for something,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" and away from every"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" request\ndoing more"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":". Traffic is flat"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":", so the waiting"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" comes from the deploy"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" and not from the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" users.\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"Start with CPU."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" A new ORM"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" could spend longer building"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" queries or mapping rows"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":", but every\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"order passes through that"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" code, and the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" median would rise with"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" it. Saturated"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" cores also\nslow"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" everyone down. I"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" would expect this graph"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" to be nearly flat"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":", which teaches me"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" nothing.\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"Next, the cache"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":". A deploy rest"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"arts the processes and"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" empties whatever they"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" held in memory,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nand misses do"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" show up in the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" tail first. But"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" a cold cache warms"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" up within minutes at"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\ncheckout's"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" volume, and this"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" has lasted two hours"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":". The upgrade might"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" have changed how keys"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nare built,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" yet then nearly every"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" read would miss,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" and again the median"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" would have moved."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\n\nGarbage"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" collection fits somewhat better"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":". Long pauses hit"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" a small share of"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" requests and\nleave"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the rest alone,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" and an ORM"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" that keeps more objects"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" alive could cause them"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":". Still, a"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\npause of almost"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" four seconds needs a"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" very large heap,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" and a leak would"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" make the latency\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"creep upwards over"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the afternoon. What"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" was described sounds like"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" a step at "},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"14:0"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"5.\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"That leaves the fraud"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" check. It is"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" a network call to"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" another system, and"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" it now runs while"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\na transaction is"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" open, so each"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" order holds a database"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" connection for as long"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" as that call\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"takes. The"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" total work per order"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" is the same,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" which explains the steady"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" median. But if"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" a\nconnection used"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" to be held for"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" 20 ms"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" and is now held"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" for 20"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"0 ms, the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" same traffic needs ten"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\ntimes as many"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" connections. In quiet"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" seconds the pool cop"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"es. In a"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" burst it runs dry"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":", and the\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"unlucky requests"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" queue behind the others"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":". They get a"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" connection in the end"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":", before any\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"timeout, which explains"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" why there are no"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" new errors.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nThe time spent"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" waiting for the pool"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" separates these explanations best"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":". If it jumped"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" at the\ndeploy"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" and is near four"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" seconds, it accounts"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" for the whole regression"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":". If it is"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" flat, the\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"transaction is cleared and"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" garbage collection becomes the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" main suspect. The"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" window has to\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"reach back past the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" deploy to give me"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" a baseline, so"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" I will ask for"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" three hours.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-8008d014b4988ee6","type":"function","index":0,"function":{"name":"query_metric"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"service"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"check"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"out"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\","}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"metric"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"db"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"_"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"pool"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"_"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"wait"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\","}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"hours"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" 3"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-895f1afb5e3ab0bd","object":"chat.completion.chunk","created":1798268294,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":301,"total_tokens":871,"completion_tokens":570,"completion_tokens_details":{"reasoning_tokens":528}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 0.000146
      ended: 2.004084
      chunks: |-
        268@63 265@75 276@86 267@97 265@107 273@119 269@130 265@141 267@152 269@163 265@174 266@186 268@197 269@208 274@219 271@230 271@242 268@253 267@264 273@275 268@286 262@297 266@308 261@320 279@331 275@342 264@354 276@366 265@377 274@389 265@400 268@411 268@422 275@433 269@445 269@457 264@468 266@479 266@491 273@502 273@513 267@525 266@536 266@547 267@559 270@570 272@582 263@593 268@604 272@614 270@625 273@637 263@648 273@660 268@671 272@682 269@693 262@705 283@717 268@729 268@740 271@752 267@763 262@774 275@785 274@797 261@808 268@819 272@831 268@842 268@853 270@864 269@876 271@887 277@898 262@910 255@920 257@932 272@944 264@955 269@966 271@977 269@988 269@1000 265@1011 274@1022 274@1033 266@1044 261@1055 272@1066 264@1077 277@1088 266@1099 270@1110 266@1121 257@1132 267@1143 258@1154 260@1164 274@1176 266@1187 273@1198 272@1209 259@1221 269@1232 262@1243 267@1255 275@1266 263@1277 273@1288 265@1300 274@1311 268@1322 265@1333 267@1345 272@1356 285@1367 265@1378 266@1389 268@1400 272@1412 276@1422 261@1433 263@1444 277@1455 282@1467 269@1479 267@1490 270@1501 269@1513 266@1524 266@1534 266@1545 253@1567 369@1677 309@1721 313@1733 309@1744 309@1756 311@1767 309@1780 309@1790 309@1802 312@1813 309@1824 309@1836 308@1847 307@1858 310@1869 307@1880 310@1892 309@1904 309@1915 311@1926 309@1938 308@1960 307@1971 287@2004 305@2004 14@2004
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Since the 14:05 deploy two hours ago, the p99 latency of checkout has gone from 300 ms to 4 s. The median, the traffic and the error rate are unchanged. The deploy upgraded the ORM and moved the fraud check inside the order transaction. Think through the possible causes, query the one metric that best tells them apart, and tell me what to do."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nThe shape of the symptom matters most. The median has not moved, so the typical request\ndoes the same work as before, at the same speed. Only the tail has grown, and by more than\ntenfold. That points to a few requests waiting for something, and away from every request\ndoing more. Traffic is flat, so the waiting comes from the deploy and not from the users.\n\nStart with CPU. A new ORM could spend longer building queries or mapping rows, but every\norder passes through that code, and the median would rise with it. Saturated cores also\nslow everyone down. I would expect this graph to be nearly flat, which teaches me nothing.\n\nNext, the cache. A deploy restarts the processes and empties whatever they held in memory,\nand misses do show up in the tail first. But a cold cache warms up within minutes at\ncheckout's volume, and this has lasted two hours. The upgrade might have changed how keys\nare built, yet then nearly every read would miss, and again the median would have moved.\n\nGarbage collection fits somewhat better. Long pauses hit a small share of requests and\nleave the rest alone, and an ORM that keeps more objects alive could cause them. Still, a\npause of almost four seconds needs a very large heap, and a leak would make the latency\ncreep upwards over the afternoon. What was described sounds like a step at 14:05.\n\nThat leaves the fraud check. It is a network call to another system, and it now runs while\na transaction is open, so each order holds a database connection for as long as that call\ntakes. The total work per order is the same, which explains the steady median. But if a\nconnection used to be held for 20 ms and is now held for 200 ms, the same traffic needs ten\ntimes as many connections. In quiet seconds the pool copes. In a burst it runs dry, and the\nunlucky requests queue behind the others. They get a connection in the end, before any\ntimeout, which explains why there are no new errors.\n\nThe time spent waiting for the pool separates these explanations best. If it jumped at the\ndeploy and is near four seconds, it accounts for the whole regression. If it is flat, the\ntransaction is cleared and garbage collection becomes the main suspect. The window has to\nreach back past the deploy to give me a baseline, so I will ask for three hours.\n", "tool_calls": [{"id": "chatcmpl-tool-8008d014b4988ee6", "type": "function", "function": {"name": "query_metric", "arguments": "{\"service\": \"checkout\", \"metric\": \"db_pool_wait\", \"hours\": 3}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-8008d014b4988ee6", "content": "p99 was 2 ms until 14:05, and 3.7 s ever since"}], "tools": [{"type": "function", "function": {"name": "query_metric", "description": "One metric of a service over the last few hours", "parameters": {"type": "object", "properties": {"service": {"type": "string"}, "metric": {"type": "string", "enum": ["cpu", "cache_hit_rate", "db_pool_wait", "gc_pause"]}, "hours": {"type": "integer"}}, "required": ["service", "metric", "hours"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nA wait of"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" 3.7"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" s on top of"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the old 3"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"00 ms is"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the whole of the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" new p99"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":".\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\nRequests"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" are queueing for"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" database connections, most"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" likely because each order"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" now holds one during"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" the fraud check."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" Move that check back"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" outside the transaction."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-966aff94bf3d8aeb","object":"chat.completion.chunk","created":1798268296,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":908,"total_tokens":973,"completion_tokens":65,"completion_tokens_details":{"reasoning_tokens":30}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 2.005486
      ended: 2.248262
      chunks: 268@39 262@51 255@63 263@75 261@86 259@97 268@108 259@120 254@131 261@152 266@163 276@175 275@186 270@197 266@209 270@226 274@232 281@242 303@242 14@242
...
