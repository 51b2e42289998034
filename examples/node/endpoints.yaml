version: 1
entries:
  # The reply goes into the history as the SDK returned it.
  append: &chain
    command: node client.js {taps.outbound}/v1 append
    model: example-model
    contract: deepseek
    hops:
      - {name: sdk, probe: true}
      - {name: memory, probe: true}
      - {name: outbound, tap: {}}

  # Only its role, content and tool calls do.
  rebuild:
    <<: *chain
    command: node client.js {taps.outbound}/v1 rebuild

  # As `append`, but the client joins streamed reasoning itself.
  join:
    <<: *chain
    command: node client.js {taps.outbound}/v1 join
