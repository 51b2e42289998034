version: 1
description: A long reasoning in many stream fragments comes back whole, paragraph breaks included.
stream: true
tools:
  - name: query_metric
    description: One metric of a service over the last few hours
    parameters:
      type: object
      properties:
        service: {type: string}
        metric: {type: string, enum: [cpu, cache_hit_rate, db_pool_wait, gc_pause]}
        hours: {type: integer}
      required: [service, metric, hours]
steps:
  - user: >-
      Since the 14:05 deploy two hours ago, the p99 latency of checkout has gone from 300 ms to 4 s.
      The median, the traffic and the error rate are unchanged. The deploy upgraded the ORM and
      moved the fraud check inside the order transaction. Think through the possible causes, query
      the one metric that best tells them apart, and tell me what to do.
  - assistant:
      reasoning: |-
        The shape of the symptom matters most. The median has not moved, so the typical request
        does the same work as before, at the same speed. Only the tail has grown, and by more than
        tenfold. That points to a few requests waiting for something, and away from every request
        doing more. Traffic is flat, so the waiting comes from the deploy and not from the users.

        Start with CPU. A new ORM could spend longer building queries or mapping rows, but every
        order passes through that code, and the median would rise with it. Saturated cores also
        slow everyone down. I would expect this graph to be nearly flat, which teaches me nothing.

        Next, the cache. A deploy restarts the processes and empties whatever they held in memory,
        and misses do show up in the tail first. But a cold cache warms up within minutes at
        checkout's volume, and this has lasted two hours. The upgrade might have changed how keys
        are built, yet then nearly every read would miss, and again the median would have moved.

        Garbage collection fits somewhat better. Long pauses hit a small share of requests and
        leave the rest alone, and an ORM that keeps more objects alive could cause them. Still, a
        pause of almost four seconds needs a very large heap, and a leak would make the latency
        creep upwards over the afternoon. What was described sounds like a step at 14:05.

        That leaves the fraud check. It is a network call to another system, and it now runs while
        a transaction is open, so each order holds a database connection for as long as that call
        takes. The total work per order is the same, which explains the steady median. But if a
        connection used to be held for 20 ms and is now held for 200 ms, the same traffic needs ten
        times as many connections. In quiet seconds the pool copes. In a burst it runs dry, and the
        unlucky requests queue behind the others. They get a connection in the end, before any
        timeout, which explains why there are no new errors.

        The time spent waiting for the pool separates these explanations best. If it jumped at the
        deploy and is near four seconds, it accounts for the whole regression. If it is flat, the
        transaction is cleared and garbage collection becomes the main suspect. The window has to
        reach back past the deploy to give me a baseline, so I will ask for three hours.
      tool_calls:
        - {name: query_metric, arguments: {service: checkout, metric: db_pool_wait, hours: 3}}
  - tool: {name: query_metric, result: "p99 was 2 ms until 14:05, and 3.7 s ever since"}
  - next_request: {status: 200, preserves: [reasoning, tool_calls]}
  - assistant:
      reasoning: A wait of 3.7 s on top of the old 300 ms is the whole of the new p99.
      content: >-
        Requests are queueing for database connections, most likely because each order now holds
        one during the fraud check. Move that check back outside the transaction.
