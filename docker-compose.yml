# Buddy on server stores: `docker compose up`, then open the sign-in link that the gateway prints.
# See docs/deployment.md.
name: buddy

x-settings: &settings
  BUDDY_NATS_URL: nats://nats:4222
  BUDDY_OTLP_ENDPOINT: ${BUDDY_OTLP_ENDPOINT-http://jaeger:4318}
  BUDDY_ALIVE_FILE: /tmp/alive
  BUDDY_PORT: "8765"
  # Two minutes of retries, so that work outlasts a store's restart.
  BUDDY_MAX_ATTEMPTS: "8"

x-service: &service
  image: buddy:0.1.0
  pull_policy: never
  logging: &rotated
    driver: local
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  networks: [stores, outside]
  extra_hosts: ["host.docker.internal:host-gateway"]
  env_file:
    - path: deploy/buddy.env
      required: false
  environment: *settings
  depends_on: &broker
    nats: &healthy
      condition: service_healthy
  healthcheck:
    test: [CMD-SHELL, 'test -n "$$(find "$$BUDDY_ALIVE_FILE" -mmin -1)"']
    interval: 10s
    start_period: 60s

# The stores have no password. They are on a network with no way in or out, and publish no port.
x-store: &store
  restart: unless-stopped
  logging: *rotated
  networks: [stores]

services:
  gateway:
    <<: *service
    # It builds the image for all eight. Several builds of one tag would collide.
    build:
      context: .
      dockerfile: deploy/Dockerfile
    command: [serve, gateway]
    environment:
      <<: *settings
      BUDDY_LISTEN: 0.0.0.0
    ports: ["127.0.0.1:${BUDDY_PORTS:-8765}:8765"]

  ingest:
    <<: *service
    command: [serve, ingest]
    volumes: ["ingest:/data"]

  extract:
    <<: *service
    command: [serve, extract]

  graph:
    <<: *service
    command: [serve, graph]
    environment:
      <<: *settings
      BUDDY_NEO4J_URL: bolt://neo4j:7687
    depends_on:
      <<: *broker
      neo4j: *healthy

  retrieve:
    <<: *service
    command: [serve, retrieve]
    environment:
      <<: *settings
      BUDDY_QDRANT_URL: http://qdrant:6333
    depends_on:
      <<: *broker
      qdrant: *healthy

  chat:
    <<: *service
    command: [serve, chat]
    environment:
      <<: *settings
      BUDDY_REDIS_URL: redis://redis:6379
    depends_on:
      <<: *broker
      redis: *healthy

  mindmap:
    <<: *service
    command: [serve, mindmap]
    volumes: ["mindmap:/data"]

  profile:
    <<: *service
    command: [serve, profile]
    volumes: ["profile:/data"]

  nats:
    <<: *store
    image: nats:2.14.8-alpine
    command: [--config, /etc/nats/buddy.conf, --store_dir, /data, --http_port, "8222"]
    volumes: ["nats:/data", "./deploy/nats.conf:/etc/nats/buddy.conf:ro"]
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8222/healthz"]
      interval: 5s
      start_period: 120s

  neo4j:
    <<: *store
    image: neo4j:5.26.30-community
    environment:
      NEO4J_AUTH: none
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_server_memory_heap_max__size: 1G
      NEO4J_server_memory_pagecache_size: 512M
    volumes: ["neo4j:/data"]
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:7474"]
      interval: 5s
      start_period: 120s

  qdrant:
    <<: *store
    image: qdrant/qdrant:v1.20.2
    environment:
      QDRANT__TELEMETRY_DISABLED: "true"
    ulimits:
      nofile: 65535
    volumes: ["qdrant:/qdrant/storage"]
    healthcheck:
      # The image has no curl or wget.
      test: [CMD, bash, -c, ": > /dev/tcp/127.0.0.1/6333"]
      interval: 5s
      start_period: 60s

  redis:
    <<: *store
    image: redis:7.2.16-alpine
    command: [--appendonly, "yes", --appendfsync, always, --save, "", --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      start_period: 60s

  jaeger:
    image: jaegertracing/all-in-one:1.76.0
    restart: unless-stopped
    logging: *rotated
    networks: [outside]
    environment:
      MEMORY_MAX_TRACES: "20000"
      COLLECTOR_OTLP_HTTP_HOST_PORT: 0.0.0.0:4318
    ports: ["127.0.0.1:16686:16686"]
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:14269"]
      interval: 10s

  ollama:
    image: ollama/ollama:0.24.0
    profiles: [ollama]
    restart: unless-stopped
    logging: *rotated
    networks: [outside]
    environment:
      OLLAMA_CONTEXT_LENGTH: "16384"
      OLLAMA_NO_CLOUD: "1"
    volumes: ["ollama:/root/.ollama"]
    healthcheck:
      test: [CMD, ollama, list]
      interval: 10s

networks:
  stores:
    internal: true
  outside:

volumes:
  ingest:
  mindmap:
  profile:
  nats:
  neo4j:
  qdrant:
  redis:
  ollama:
