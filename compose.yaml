# See docs/deployment.md.
x-phishsieve: &phishsieve
  build: .
  init: true
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  stop_grace_period: 30s
  depends_on:
    valkey:
      condition: service_healthy

x-queue: &queue
  PHISHSIEVE_QUEUE: redis://:${VALKEY_PASSWORD:?set it in .env}@valkey:6379

services:
  service:
    <<: *phishsieve
    command: [serve, --host, 0.0.0.0, --allow-host, service, --inspect]
    environment:
      <<: *queue
      PHISHSIEVE_API_KEY: ${PHISHSIEVE_API_KEY:?set it in .env}
    ports: ["127.0.0.1:8787:8787"]
    volumes: ["lists:/data"]
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:8787/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      interval: 30s

  worker:
    <<: *phishsieve
    command: [worker]
    environment: *queue

  valkey:
    image: valkey/valkey:8-alpine
    restart: unless-stopped
    command: [valkey-server, --appendonly, "yes", --maxmemory-policy, noeviction, --requirepass, "${VALKEY_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${VALKEY_PASSWORD}
    volumes: ["queue:/data"]
    healthcheck:
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]
      interval: 5s

volumes:
  lists:
  queue:
