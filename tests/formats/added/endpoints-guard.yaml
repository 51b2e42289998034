version: 1
entries:
  app:
    command: [my-agent, --base-url, "{url}/v1", "Where is order 7?"]
    resume: [my-agent, --base-url, "{url}/v1", --continue, "And order 8?"]
    standalone: true
    guard: true
    scenarios: [restart]
    hops: [{name: outbound, tap: {}}]
