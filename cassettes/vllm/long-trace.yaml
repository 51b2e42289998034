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
      name: long-trace
      stream: true
      file: |-
        {"stream": true, "tools": [{"name": "query_metric", "description": "One metric of a service over the last few hours", "parameters": {"type": "object", "properties": {"service": {"type": "string"}, "metric": {"type": "string", "enum": ["cpu", "cache_hit_rate", "db_pool_wait", "gc_pause"]}, "hours": {"type": "integer"}}, "required": ["service", "metric", "hours"]}}], "steps": [{"user": "Since the 14:05 deploy two hours ago, the p99 latency of checkout has gone from 300 ms to 4 s. The median, the traffic and the error rate are unchanged. The deploy upgraded the ORM and moved the fraud check inside the order transaction. Think through the possible causes, query the one metric that best tells them apart, and tell me what to do."}, {"assistant": {"reasoning": "The shape of the symptom matters most. The median has not moved, so the typical request\ndoes the same work as before, at the same speed. Only the tail has grown, and by more than\ntenfold. That points to a few requests waiting for something, and away from every request\ndoing more. Traffic is flat, so the waiting comes from the deploy and not from the users.\n\nStart with CPU. A new ORM could spend longer building queries or mapping rows, but every\norder passes through that code, and the median would rise with it. Saturated cores also\nslow everyone down. I would expect this graph to be nearly flat, which teaches me nothing.\n\nNext, the cache. A deploy restarts the processes and empties whatever they held in memory,\nand misses do show up in the tail first. But a cold cache warms up within minutes at\ncheckout's volume, and this has lasted two hours. The upgrade might have changed how keys\nare built, yet then nearly every read would miss, and again the median would have moved.\n\nGarbage collection fits somewhat better. Long pauses hit a small share of requests and\nleave the rest alone, and an ORM that keeps more objects alive could cause them. Still, a\npause of almost four seconds needs a very large heap, and a leak would make the latency\ncreep upwards over the afternoon. What was described sounds like a step at 14:05.\n\nThat leaves the fraud check. It is a network call to another system, and it now runs while\na transaction is open, so each order holds a database connection for as long as that call\ntakes. The total work per order is the same, which explains the steady median. But if a\nconnection used to be held for 20 ms and is now held for 200 ms, the same traffic needs ten\ntimes as many connections. In quiet seconds the pool copes. In a burst it runs dry, and the\nunlucky requests queue behind the others. They get a connection in the end, before any\ntimeout, which explains why there are no new errors.\n\nThe time spent waiting for the pool separates these explanations best. If it jumped at the\ndeploy and is near four seconds, it accounts for the whole regression. If it is flat, the\ntransaction is cleared and garbage collection becomes the main suspect. The window has to\nreach back past the deploy to give me a baseline, so I will ask for three hours.", "tool_calls": [{"name": "query_metric", "arguments": "{\"service\": \"checkout\", \"metric\": \"db_pool_wait\", \"hours\": 3}"}]}}, {"tool": {"name": "query_metric", "result": "p99 was 2 ms until 14:05, and 3.7 s ever since"}}, {"next_request": {"preserves": ["reasoning", "tool_calls"]}}, {"assistant": {"reasoning": "A wait of 3.7 s on top of the old 300 ms is the whole of the new p99.", "content": "Requests are queueing for database connections, most likely because each order now holds one during the fraud check. Move that check back outside the transaction."}}]}
    proof: token ids
    proofs:
    - {place: '1.1', names: [reasoning], reached: true, better_name: null}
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
        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nThe shape of"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the symptom matters most"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":". The median has"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" not moved, so"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the typical request\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"does the same work"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" as before, at"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the same speed."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" Only the tail has"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" grown, and by"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" more than\nten"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"fold. That points"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" to a few requests"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" waiting for something,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" and away from every"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" request\ndoing more"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":". Traffic is flat"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":", so the waiting"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" comes from the deploy"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" and not from the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" users.\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"Start with CPU."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" A new ORM"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" could spend longer building"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" queries or mapping rows"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":", but every\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"order passes through that"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" code, and the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" median would rise with"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" it. Saturated"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" cores also\nslow"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" everyone down. I"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" would expect this graph"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" to be nearly flat"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":", which teaches me"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" nothing.\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"Next, the cache"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":". A deploy rest"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"arts the processes and"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" empties whatever they"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" held in memory,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nand misses do"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" show up in the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" tail first. But"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" a cold cache warms"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" up within minutes at"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\ncheckout's"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" volume, and this"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" has lasted two hours"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":". The upgrade might"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" have changed how keys"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nare built,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" yet then nearly every"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" read would miss,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" and again the median"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" would have moved."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\n\nGarbage"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" collection fits somewhat better"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":". Long pauses hit"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" a small share of"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" requests and\nleave"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the rest alone,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" and an ORM"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" that keeps more objects"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" alive could cause them"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":". Still, a"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\npause of almost"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" four seconds needs a"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" very large heap,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" and a leak would"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" make the latency\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"creep upwards over"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the afternoon. What"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" was described sounds like"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" a step at "},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"14:0"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"5.\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"That leaves the fraud"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" check. It is"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" a network call to"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" another system, and"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" it now runs while"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\na transaction is"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" open, so each"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" order holds a database"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" connection for as long"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" as that call\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"takes. The"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" total work per order"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" is the same,"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" which explains the steady"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" median. But if"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" a\nconnection used"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" to be held for"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" 20 ms"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" and is now held"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" for 20"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"0 ms, the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" same traffic needs ten"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\ntimes as many"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" connections. In quiet"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" seconds the pool cop"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"es. In a"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" burst it runs dry"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":", and the\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"unlucky requests"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" queue behind the others"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":". They get a"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" connection in the end"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":", before any\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"timeout, which explains"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" why there are no"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" new errors.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nThe time spent"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" waiting for the pool"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" separates these explanations best"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":". If it jumped"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" at the\ndeploy"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" and is near four"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" seconds, it accounts"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" for the whole regression"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":". If it is"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" flat, the\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"transaction is cleared and"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" garbage collection becomes the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" main suspect. The"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" window has to\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"reach back past the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" deploy to give me"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" a baseline, so"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" I will ask for"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" three hours.\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"id":"chatcmpl-tool-ae71a4879d5b4a74","type":"function","index":0,"function":{"name":"query_metric"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"{\""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"service"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"check"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"out"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\","}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"metric"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"db"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"_"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"pool"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"_"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"wait"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\","}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" \""}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"hours"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":" 3"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":null,"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-befbcdec591d2d17","object":"chat.completion.chunk","created":1798269034,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":301,"total_tokens":871,"completion_tokens":570,"completion_tokens_details":{"reasoning_tokens":528}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 8.0e-05
      ended: 2.036696
      chunks: |-
        268@54 265@65 276@77 267@88 265@99 273@111 269@122 265@133 267@144 269@155 265@166 266@178 268@189 269@200 274@212 271@223 271@235 268@246 267@258 273@269 268@280 262@292 266@303 261@315 279@326 275@339 264@350 276@362 265@373 274@384 265@395 268@407 268@419 275@430 269@442 269@453 264@464 266@475 266@486 273@498 273@509 267@520 266@531 266@543 267@554 270@566 272@577 263@588 268@599 272@610 270@621 273@632 263@643 273@654 268@665 272@676 269@688 262@698 283@709 268@719 268@731 271@742 267@753 262@764 275@776 274@787 261@798 268@810 272@823 268@838 268@850 270@861 269@872 271@883 277@894 262@906 255@918 257@929 272@941 264@952 269@965 271@978 269@989 269@1002 265@1015 274@1027 274@1038 266@1049 261@1060 272@1072 264@1083 277@1094 266@1105 270@1117 266@1128 257@1140 267@1151 258@1163 260@1174 274@1186 266@1197 273@1208 272@1219 259@1231 269@1242 262@1253 267@1265 275@1279 263@1288 273@1300 265@1311 274@1322 268@1334 265@1345 267@1356 272@1368 285@1379 265@1390 266@1401 268@1413 272@1425 276@1438 261@1451 263@1464 277@1476 282@1487 269@1499 267@1510 270@1521 269@1533 266@1544 266@1555 266@1566 253@1590 369@1702 309@1746 313@1760 309@1771 309@1783 311@1794 309@1805 309@1816 309@1827 312@1838 309@1850 309@1861 308@1873 307@1884 310@1900 307@1910 310@1920 309@1932 309@1944 311@1955 309@1966 308@1990 307@2001 287@2036 305@2036 14@2036
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Since the 14:05 deploy two hours ago, the p99 latency of checkout has gone from 300 ms to 4 s. The median, the traffic and the error rate are unchanged. The deploy upgraded the ORM and moved the fraud check inside the order transaction. Think through the possible causes, query the one metric that best tells them apart, and tell me what to do."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nThe shape of the symptom matters most. The median has not moved, so the typical request\ndoes the same work as before, at the same speed. Only the tail has grown, and by more than\ntenfold. That points to a few requests waiting for something, and away from every request\ndoing more. Traffic is flat, so the waiting comes from the deploy and not from the users.\n\nStart with CPU. A new ORM could spend longer building queries or mapping rows, but every\norder passes through that code, and the median would rise with it. Saturated cores also\nslow everyone down. I would expect this graph to be nearly flat, which teaches me nothing.\n\nNext, the cache. A deploy restarts the processes and empties whatever they held in memory,\nand misses do show up in the tail first. But a cold cache warms up within minutes at\ncheckout's volume, and this has lasted two hours. The upgrade might have changed how keys\nare built, yet then nearly every read would miss, and again the median would have moved.\n\nGarbage collection fits somewhat better. Long pauses hit a small share of requests and\nleave the rest alone, and an ORM that keeps more objects alive could cause them. Still, a\npause of almost four seconds needs a very large heap, and a leak would make the latency\ncreep upwards over the afternoon. What was described sounds like a step at 14:05.\n\nThat leaves the fraud check. It is a network call to another system, and it now runs while\na transaction is open, so each order holds a database connection for as long as that call\ntakes. The total work per order is the same, which explains the steady median. But if a\nconnection used to be held for 20 ms and is now held for 200 ms, the same traffic needs ten\ntimes as many connections. In quiet seconds the pool copes. In a burst it runs dry, and the\nunlucky requests queue behind the others. They get a connection in the end, before any\ntimeout, which explains why there are no new errors.\n\nThe time spent waiting for the pool separates these explanations best. If it jumped at the\ndeploy and is near four seconds, it accounts for the whole regression. If it is flat, the\ntransaction is cleared and garbage collection becomes the main suspect. The window has to\nreach back past the deploy to give me a baseline, so I will ask for three hours.\n", "tool_calls": [{"id": "chatcmpl-tool-ae71a4879d5b4a74", "type": "function", "function": {"name": "query_metric", "arguments": "{\"service\": \"checkout\", \"metric\": \"db_pool_wait\", \"hours\": 3}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-ae71a4879d5b4a74", "content": "p99 was 2 ms until 14:05, and 3.7 s ever since"}], "tools": [{"type": "function", "function": {"name": "query_metric", "description": "One metric of a service over the last few hours", "parameters": {"type": "object", "properties": {"service": {"type": "string"}, "metric": {"type": "string", "enum": ["cpu", "cache_hit_rate", "db_pool_wait", "gc_pause"]}, "hours": {"type": "integer"}}, "required": ["service", "metric", "hours"]}}}], "stream": true, "stream_options": {"include_usage": true}}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [text/event-stream; charset=utf-8]}
    body:
      string: |+
        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"role":"assistant","content":""},"logprobs":null,"finish_reason":null}],"prompt_token_ids":null,"prompt_text":null}

        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"\nA wait of"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" 3.7"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" s on top of"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the old 3"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":"00 ms is"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" the whole of the"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":" new p99"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"reasoning":".\n"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":"\n\nRequests"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" are queueing for"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" database connections, most"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" likely because each order"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" now holds one during"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" the fraud check."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" Move that check back"},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{"content":" outside the transaction."},"logprobs":null,"finish_reason":null,"token_ids":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop","stop_reason":null,"token_ids":null,"weight_versions":null}],"kv_transfer_params":null}

        data: {"id":"chatcmpl-859881da65bb9e89","object":"chat.completion.chunk","created":1798269036,"model":"Qwen/Qwen3-0.6B","choices":[],"usage":{"prompt_tokens":908,"total_tokens":973,"completion_tokens":65,"completion_tokens_details":{"reasoning_tokens":30}},"system_fingerprint":"vllm-0.35.0-03a5bc0d"}

        data: [DONE]

    hopreplay:
      hop: outbound
      purpose: turn
      started: 2.039523
      ended: 2.30597
      chunks: 268@62 262@73 255@83 263@97 261@108 259@119 268@130 259@141 254@152 261@174 266@185 276@196 275@209 270@220 266@231 270@243 274@254 281@266 303@266 14@266
- request:
    method: POST
    uri: http://127.0.0.1:8035/v1/chat/completions
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "messages": [{"role": "user", "content": "Since the 14:05 deploy two hours ago, the p99 latency of checkout has gone from 300 ms to 4 s. The median, the traffic and the error rate are unchanged. The deploy upgraded the ORM and moved the fraud check inside the order transaction. Think through the possible causes, query the one metric that best tells them apart, and tell me what to do."}, {"role": "assistant", "content": "\n\n", "reasoning": "\nThe shape of the symptom matters most. The median has not moved, so the typical request\ndoes the same work as before, at the same speed. Only the tail has grown, and by more than\ntenfold. That points to a few requests waiting for something, and away from every request\ndoing more. Traffic is flat, so the waiting comes from the deploy and not from the users.\n\nStart with CPU. A new ORM could spend longer building queries or mapping rows, but every\norder passes through that code, and the median would rise with it. Saturated cores also\nslow everyone down. I would expect this graph to be nearly flat, which teaches me nothing.\n\nNext, the cache. A deploy restarts the processes and empties whatever they held in memory,\nand misses do show up in the tail first. But a cold cache warms up within minutes at\ncheckout's volume, and this has lasted two hours. The upgrade might have changed how keys\nare built, yet then nearly every read would miss, and again the median would have moved.\n\nGarbage collection fits somewhat better. Long pauses hit a small share of requests and\nleave the rest alone, and an ORM that keeps more objects alive could cause them. Still, a\npause of almost four seconds needs a very large heap, and a leak would make the latency\ncreep upwards over the afternoon. What was described sounds like a step at 14:05.\n\nThat leaves the fraud check. It is a network call to another system, and it now runs while\na transaction is open, so each order holds a database connection for as long as that call\ntakes. The total work per order is the same, which explains the steady median. But if a\nconnection used to be held for 20 ms and is now held for 200 ms, the same traffic needs ten\ntimes as many connections. In quiet seconds the pool copes. In a burst it runs dry, and the\nunlucky requests queue behind the others. They get a connection in the end, before any\ntimeout, which explains why there are no new errors.\n\nThe time spent waiting for the pool separates these explanations best. If it jumped at the\ndeploy and is near four seconds, it accounts for the whole regression. If it is flat, the\ntransaction is cleared and garbage collection becomes the main suspect. The window has to\nreach back past the deploy to give me a baseline, so I will ask for three hours.\n", "tool_calls": [{"id": "chatcmpl-tool-ae71a4879d5b4a74", "type": "function", "function": {"name": "query_metric", "arguments": "{\"service\": \"checkout\", \"metric\": \"db_pool_wait\", \"hours\": 3}"}}]}, {"role": "tool", "tool_call_id": "chatcmpl-tool-ae71a4879d5b4a74", "content": "p99 was 2 ms until 14:05, and 3.7 s ever since"}], "tools": [{"type": "function", "function": {"name": "query_metric", "description": "One metric of a service over the last few hours", "parameters": {"type": "object", "properties": {"service": {"type": "string"}, "metric": {"type": "string", "enum": ["cpu", "cache_hit_rate", "db_pool_wait", "gc_pause"]}, "hours": {"type": "integer"}}, "required": ["service", "metric", "hours"]}}}], "max_tokens": 1, "return_token_ids": true}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"id":"chatcmpl-9fba7542210189dc","object":"chat.completion","created":1798269037,"model":"Qwen/Qwen3-0.6B","choices":[{"index":0,"message":{"role":"assistant","content":null,"refusal":null,"audio":null,"function_call":null,"reasoning":null},"logprobs":null,"finish_reason":"length","stop_reason":null,"token_ids":[49152],"routed_experts":null,"weight_versions":null}],"service_tier":null,"system_fingerprint":"vllm-0.35.0-03a5bc0d","usage":{"prompt_tokens":908,"total_tokens":909,"completion_tokens":1,"completion_tokens_details":{"reasoning_tokens":0}},"prompt_logprobs":null,"prompt_token_ids":[1,9690,198,19,15204,198,198,2683,654,946,582,355,540,3691,288,4237,351,260,2914,8520,30,198,198,2683,359,2711,351,1517,21509,1127,2067,19746,29299,19746,46,18391,12082,42,198,44,19746,46,198,39428,2058,1799,476,6607,1002,476,6607,1799,9583,1245,1799,476,8433,79,11700,1002,476,10079,1799,476,2705,12818,282,253,2754,690,260,1596,1443,2737,1002,476,11582,1799,9583,2058,1799,476,4743,1002,476,17024,1799,9583,10440,1799,9583,2058,1799,476,5931,24885,476,11700,1799,9583,2058,1799,476,5931,1002,476,19264,1799,9523,18302,1002,476,12377,79,30431,79,2944,1002,476,4868,79,11439,79,14006,1002,476,41593,79,48073,3222,6663,476,26102,1799,9583,2058,1799,476,29102,23597,6663,476,15103,1799,9523,10440,1002,476,11700,1002,476,26102,3222,17859,109,198,9617,19746,46,198,198,2193,971,1517,946,28,1003,253,7221,1569,351,1517,1462,284,6604,1127,216,49154,49155,18391,12082,42,198,49154,198,39428,1245,1799,2067,6607,29,1245,18128,476,24370,1799,2067,2661,29,5518,29,4743,46,109,198,49155,2,198,1,4093,198,7230,260,216,33,36,42,32,37,9828,827,2737,3156,28,260,273,41,41,28270,282,42278,553,7270,429,216,35,32,32,23506,288,216,36,262,30,378,13876,28,260,5442,284,260,4514,2421,359,23814,30,378,9828,34194,260,7982,61,284,4935,260,12983,2545,2972,260,1686,13043,30,6545,738,260,1636,2981,28,8520,260,582,12818,338,1450,6200,601,5215,28,284,2505,549,732,288,536,30,2,198,1,520,9531,198,49152,198,504,3040,282,260,10884,5939,768,30,378,13876,553,441,4935,28,588,260,5923,3116,198,26802,260,1142,746,347,1092,28,418,260,1142,3547,30,6906,260,5193,553,5951,28,284,411,540,670,198,813,7177,30,1848,2876,288,253,1443,8649,7003,327,1488,28,284,2025,429,897,3116,198,29246,540,30,24136,314,5562,28,588,260,7003,2216,429,260,9828,284,441,429,260,3629,30,198,198,11117,351,17756,30,330,725,7982,61,856,5344,2848,2194,18795,355,10446,10055,28,564,897,198,2559,10466,738,338,2909,28,284,260,13876,736,4095,351,357,30,334,16941,21443,597,198,34178,2573,1187,30,339,736,1959,451,3670,288,325,3920,5562,28,527,10769,549,3878,30,198,198,8693,28,260,13842,30,330,9828,1532,12019,260,3078,284,6996,370,6974,502,3408,281,3500,28,198,397,39640,536,1138,614,281,260,5193,808,30,1249,253,4011,13842,38342,614,1127,3487,418,198,5875,447,506,4981,28,284,451,553,15298,827,2737,30,378,21474,1124,457,4247,638,8889,198,522,2837,28,2408,965,3920,897,1012,736,3956,28,284,1163,260,13876,736,457,4935,30,198,198,36482,11263,3854,12638,7932,1365,30,6880,43216,5380,253,1165,2419,282,8649,284,198,46401,260,1532,4016,28,284,354,7982,61,338,8211,540,3401,8441,856,1728,601,30,11313,28,253,198,48073,282,2743,1876,7345,1923,253,1035,1507,31011,28,284,253,12603,736,919,260,28270,198,668,534,19469,690,260,11342,30,1812,436,3873,4598,702,253,1833,418,216,33,36,42,32,37,30,198,198,5195,3711,260,12983,2545,30,657,314,253,3082,946,288,1372,817,28,284,357,1209,7313,979,198,81,13043,314,1440,28,588,971,1686,6650,253,5817,3890,327,347,986,347,338,946,198,100,1154,30,378,2719,746,567,1686,314,260,1142,28,527,6285,260,11621,13876,30,1249,585,253,198,14454,804,288,325,3408,327,216,34,32,23506,284,314,1209,3408,327,216,34,32,32,23506,28,260,1142,5442,1923,3772,198,14602,347,800,3962,30,533,8354,7345,260,7612,4078,266,30,533,253,15434,357,7313,3498,28,284,260,198,419,92,12119,8649,18157,2893,260,1449,30,1069,820,253,3890,281,260,1112,28,1092,750,198,17680,28,527,6285,1701,665,359,787,725,6573,30,198,198,504,655,4957,7003,327,260,7612,24506,623,13328,1450,30,1094,357,25437,418,260,198,39138,284,314,2141,1876,7345,28,357,6098,327,260,2444,13100,30,1094,357,314,5562,28,260,198,29680,314,18723,284,18284,3854,3207,260,1085,10221,30,378,5700,553,288,198,14386,1056,1896,260,9828,288,1928,549,253,15046,28,588,339,523,1998,327,1296,2737,30,198,49153,16506,49154,198,39428,1245,1799,476,8433,79,11700,1002,476,24370,1799,9583,10440,1799,476,5875,447,1002,476,11700,1799,476,4868,79,11439,79,14006,1002,476,26102,1799,216,35,17859,198,49155,2,198,1,4093,198,49156,198,96,41,41,436,216,34,23506,1793,216,33,36,42,32,37,28,284,216,35,30,39,262,2042,1675,198,49157,2,198,1,520,9531,198],"prompt_text":null,"kv_transfer_params":null,"ec_transfer_params":null,"metrics":null}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 4717@49
- request:
    method: POST
    uri: http://127.0.0.1:8035/detokenize
    headers: {content-type: [application/json]}
    body: |-
      {"model": "Qwen/Qwen3-0.6B", "tokens": [1, 9690, 198, 19, 15204, 198, 198, 2683, 654, 946, 582, 355, 540, 3691, 288, 4237, 351, 260, 2914, 8520, 30, 198, 198, 2683, 359, 2711, 351, 1517, 21509, 1127, 2067, 19746, 29299, 19746, 46, 18391, 12082, 42, 198, 44, 19746, 46, 198, 39428, 2058, 1799, 476, 6607, 1002, 476, 6607, 1799, 9583, 1245, 1799, 476, 8433, 79, 11700, 1002, 476, 10079, 1799, 476, 2705, 12818, 282, 253, 2754, 690, 260, 1596, 1443, 2737, 1002, 476, 11582, 1799, 9583, 2058, 1799, 476, 4743, 1002, 476, 17024, 1799, 9583, 10440, 1799, 9583, 2058, 1799, 476, 5931, 24885, 476, 11700, 1799, 9583, 2058, 1799, 476, 5931, 1002, 476, 19264, 1799, 9523, 18302, 1002, 476, 12377, 79, 30431, 79, 2944, 1002, 476, 4868, 79, 11439, 79, 14006, 1002, 476, 41593, 79, 48073, 3222, 6663, 476, 26102, 1799, 9583, 2058, 1799, 476, 29102, 23597, 6663, 476, 15103, 1799, 9523, 10440, 1002, 476, 11700, 1002, 476, 26102, 3222, 17859, 109, 198, 9617, 19746, 46, 198, 198, 2193, 971, 1517, 946, 28, 1003, 253, 7221, 1569, 351, 1517, 1462, 284, 6604, 1127, 216, 49154, 49155, 18391, 12082, 42, 198, 49154, 198, 39428, 1245, 1799, 2067, 6607, 29, 1245, 18128, 476, 24370, 1799, 2067, 2661, 29, 5518, 29, 4743, 46, 109, 198, 49155, 2, 198, 1, 4093, 198, 7230, 260, 216, 33, 36, 42, 32, 37, 9828, 827, 2737, 3156, 28, 260, 273, 41, 41, 28270, 282, 42278, 553, 7270, 429, 216, 35, 32, 32, 23506, 288, 216, 36, 262, 30, 378, 13876, 28, 260, 5442, 284, 260, 4514, 2421, 359, 23814, 30, 378, 9828, 34194, 260, 7982, 61, 284, 4935, 260, 12983, 2545, 2972, 260, 1686, 13043, 30, 6545, 738, 260, 1636, 2981, 28, 8520, 260, 582, 12818, 338, 1450, 6200, 601, 5215, 28, 284, 2505, 549, 732, 288, 536, 30, 2, 198, 1, 520, 9531, 198, 49152, 198, 504, 3040, 282, 260, 10884, 5939, 768, 30, 378, 13876, 553, 441, 4935, 28, 588, 260, 5923, 3116, 198, 26802, 260, 1142, 746, 347, 1092, 28, 418, 260, 1142, 3547, 30, 6906, 260, 5193, 553, 5951, 28, 284, 411, 540, 670, 198, 813, 7177, 30, 1848, 2876, 288, 253, 1443, 8649, 7003, 327, 1488, 28, 284, 2025, 429, 897, 3116, 198, 29246, 540, 30, 24136, 314, 5562, 28, 588, 260, 7003, 2216, 429, 260, 9828, 284, 441, 429, 260, 3629, 30, 198, 198, 11117, 351, 17756, 30, 330, 725, 7982, 61, 856, 5344, 2848, 2194, 18795, 355, 10446, 10055, 28, 564, 897, 198, 2559, 10466, 738, 338, 2909, 28, 284, 260, 13876, 736, 4095, 351, 357, 30, 334, 16941, 21443, 597, 198, 34178, 2573, 1187, 30, 339, 736, 1959, 451, 3670, 288, 325, 3920, 5562, 28, 527, 10769, 549, 3878, 30, 198, 198, 8693, 28, 260, 13842, 30, 330, 9828, 1532, 12019, 260, 3078, 284, 6996, 370, 6974, 502, 3408, 281, 3500, 28, 198, 397, 39640, 536, 1138, 614, 281, 260, 5193, 808, 30, 1249, 253, 4011, 13842, 38342, 614, 1127, 3487, 418, 198, 5875, 447, 506, 4981, 28, 284, 451, 553, 15298, 827, 2737, 30, 378, 21474, 1124, 457, 4247, 638, 8889, 198, 522, 2837, 28, 2408, 965, 3920, 897, 1012, 736, 3956, 28, 284, 1163, 260, 13876, 736, 457, 4935, 30, 198, 198, 36482, 11263, 3854, 12638, 7932, 1365, 30, 6880, 43216, 5380, 253, 1165, 2419, 282, 8649, 284, 198, 46401, 260, 1532, 4016, 28, 284, 354, 7982, 61, 338, 8211, 540, 3401, 8441, 856, 1728, 601, 30, 11313, 28, 253, 198, 48073, 282, 2743, 1876, 7345, 1923, 253, 1035, 1507, 31011, 28, 284, 253, 12603, 736, 919, 260, 28270, 198, 668, 534, 19469, 690, 260, 11342, 30, 1812, 436, 3873, 4598, 702, 253, 1833, 418, 216, 33, 36, 42, 32, 37, 30, 198, 198, 5195, 3711, 260, 12983, 2545, 30, 657, 314, 253, 3082, 946, 288, 1372, 817, 28, 284, 357, 1209, 7313, 979, 198, 81, 13043, 314, 1440, 28, 588, 971, 1686, 6650, 253, 5817, 3890, 327, 347, 986, 347, 338, 946, 198, 100, 1154, 30, 378, 2719, 746, 567, 1686, 314, 260, 1142, 28, 527, 6285, 260, 11621, 13876, 30, 1249, 585, 253, 198, 14454, 804, 288, 325, 3408, 327, 216, 34, 32, 23506, 284, 314, 1209, 3408, 327, 216, 34, 32, 32, 23506, 28, 260, 1142, 5442, 1923, 3772, 198, 14602, 347, 800, 3962, 30, 533, 8354, 7345, 260, 7612, 4078, 266, 30, 533, 253, 15434, 357, 7313, 3498, 28, 284, 260, 198, 419, 92, 12119, 8649, 18157, 2893, 260, 1449, 30, 1069, 820, 253, 3890, 281, 260, 1112, 28, 1092, 750, 198, 17680, 28, 527, 6285, 1701, 665, 359, 787, 725, 6573, 30, 198, 198, 504, 655, 4957, 7003, 327, 260, 7612, 24506, 623, 13328, 1450, 30, 1094, 357, 25437, 418, 260, 198, 39138, 284, 314, 2141, 1876, 7345, 28, 357, 6098, 327, 260, 2444, 13100, 30, 1094, 357, 314, 5562, 28, 260, 198, 29680, 314, 18723, 284, 18284, 3854, 3207, 260, 1085, 10221, 30, 378, 5700, 553, 288, 198, 14386, 1056, 1896, 260, 9828, 288, 1928, 549, 253, 15046, 28, 588, 339, 523, 1998, 327, 1296, 2737, 30, 198, 49153, 16506, 49154, 198, 39428, 1245, 1799, 476, 8433, 79, 11700, 1002, 476, 24370, 1799, 9583, 10440, 1799, 476, 5875, 447, 1002, 476, 11700, 1799, 476, 4868, 79, 11439, 79, 14006, 1002, 476, 26102, 1799, 216, 35, 17859, 198, 49155, 2, 198, 1, 4093, 198, 49156, 198, 96, 41, 41, 436, 216, 34, 23506, 1793, 216, 33, 36, 42, 32, 37, 28, 284, 216, 35, 30, 39, 262, 2042, 1675, 198, 49157, 2, 198, 1, 520, 9531, 198]}
  response:
    status: {code: 200, message: OK}
    headers: {content-type: [application/json]}
    body:
      string: |-
        {"prompt":"<|im_start|>system\n# Tools\n\nYou may call one or more functions to assist with the user query.\n\nYou are provided with function signatures within <tools></tools> XML tags:\n<tools>\n{\"type\": \"function\", \"function\": {\"name\": \"query_metric\", \"description\": \"One metric of a service over the last few hours\", \"parameters\": {\"type\": \"object\", \"properties\": {\"service\": {\"type\": \"string\"}, \"metric\": {\"type\": \"string\", \"enum\": [\"cpu\", \"cache_hit_rate\", \"db_pool_wait\", \"gc_pause\"]}, \"hours\": {\"type\": \"integer\"}}, \"required\": [\"service\", \"metric\", \"hours\"]}}}\n</tools>\n\nFor each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{\"name\": <function-name>, \"arguments\": <args-json-object>}\n</tool_call><|im_end|>\n<|im_start|>user\nSince the 14:05 deploy two hours ago, the p99 latency of checkout has gone from 300 ms to 4 s. The median, the traffic and the error rate are unchanged. The deploy upgraded the ORM and moved the fraud check inside the order transaction. Think through the possible causes, query the one metric that best tells them apart, and tell me what to do.<|im_end|>\n<|im_start|>assistant\n<think>\nThe shape of the symptom matters most. The median has not moved, so the typical request\ndoes the same work as before, at the same speed. Only the tail has grown, and by more than\ntenfold. That points to a few requests waiting for something, and away from every request\ndoing more. Traffic is flat, so the waiting comes from the deploy and not from the users.\n\nStart with CPU. A new ORM could spend longer building queries or mapping rows, but every\norder passes through that code, and the median would rise with it. Saturated cores also\nslow everyone down. I would expect this graph to be nearly flat, which teaches me nothing.\n\nNext, the cache. A deploy restarts the processes and empties whatever they held in memory,\nand misses do show up in the tail first. But a cold cache warms up within minutes at\ncheckout's volume, and this has lasted two hours. The upgrade might have changed how keys\nare built, yet then nearly every read would miss, and again the median would have moved.\n\nGarbage collection fits somewhat better. Long pauses hit a small share of requests and\nleave the rest alone, and an ORM that keeps more objects alive could cause them. Still, a\npause of almost four seconds needs a very large heap, and a leak would make the latency\ncreep upwards over the afternoon. What was described sounds like a step at 14:05.\n\nThat leaves the fraud check. It is a network call to another system, and it now runs while\na transaction is open, so each order holds a database connection for as long as that call\ntakes. The total work per order is the same, which explains the steady median. But if a\nconnection used to be held for 20 ms and is now held for 200 ms, the same traffic needs ten\ntimes as many connections. In quiet seconds the pool copes. In a burst it runs dry, and the\nunlucky requests queue behind the others. They get a connection in the end, before any\ntimeout, which explains why there are no new errors.\n\nThe time spent waiting for the pool separates these explanations best. If it jumped at the\ndeploy and is near four seconds, it accounts for the whole regression. If it is flat, the\ntransaction is cleared and garbage collection becomes the main suspect. The window has to\nreach back past the deploy to give me a baseline, so I will ask for three hours.\n</think>\n\n\n<tool_call>\n{\"name\": \"query_metric\", \"arguments\": {\"service\": \"checkout\", \"metric\": \"db_pool_wait\", \"hours\": 3}}\n</tool_call><|im_end|>\n<|im_start|>user\n<tool_response>\np99 was 2 ms until 14:05, and 3.7 s ever since\n</tool_response><|im_end|>\n<|im_start|>assistant\n"}
    hopreplay:
      hop: outbound
      purpose: proof
      started: 0.0
      ended: 0.0
      chunks: 3882@5
