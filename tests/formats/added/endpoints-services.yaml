version: 1
entries:
  app:
    services:
      service-1: [uvicorn, "app:app", --port, "{port}"]
      service-2: [python, worker.py, --base-url, "{url}/v1"]
    command: [curl, "http://127.0.0.1:{port}/chat"]
    resume: [curl, "http://127.0.0.1:{port}/again"]
    restart: true
    standalone: true
    wait: 30
    hops: [{name: outbound, tap: {}}]
