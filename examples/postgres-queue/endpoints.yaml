version: 1
entries:
  orders:
    model: deepseek-v4-pro
    contract: deepseek
    env:
      MODEL_URL: "{taps.outbound}/v1"
      REDIS_URL: "redis://127.0.0.1:{ports.redis}"
      CONSUMER_LOG: "{tmp}/consumer.log"
      DATABASE_URL: &database "postgresql://app@127.0.0.1:{ports.postgres}/postgres"
    services:
      postgres: {command: "sh postgres.sh {port}", ready: "pg_isready -h 127.0.0.1 -p {port}"}
      redis: "redis-server --bind 127.0.0.1 --port {port} --dir {tmp} --save ''"
      migrate: {command: python migrate.py, once: true}
      consumer: python consumer.py
      app: {command: "python app.py {port}", health: /health}
    http:
      start: {url: "http://127.0.0.1:{ports.app}/sessions", conversation: id}
      turn: {url: "http://127.0.0.1:{ports.app}/sessions/{conversation}", json: {text: "{user}"}}
    hops:
      - {name: queue, layer: storage, command: "redis-cli -p {ports.redis} lrange done 0 -1"}
      - {name: consumer, layer: storage, log: {path: "{tmp}/consumer.log", key: message}}
      - {name: table, sql: {url: *database, query: "SELECT * FROM messages WHERE session = :conversation ORDER BY position"}}
      - {name: outbound, tap: {}}
