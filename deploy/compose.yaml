# One profile for each store: docker compose -f deploy/compose.yaml --profile postgres up --build
# The stores publish no port, so only Tagyard reaches them.
name: tagyard

x-tagyard: &tagyard
  build: {context: .., dockerfile: deploy/Dockerfile}
  command: [serve, --config, /etc/tagyard.yaml]
  ports: ["127.0.0.1:8080:8080"]
  volumes: ["./tagyard.yaml:/etc/tagyard.yaml:ro", "data:/data"]
  mem_limit: 1g
  restart: unless-stopped
  # Calls get 20 seconds to finish, and then waiting writes get 10.
  stop_grace_period: 35s

x-health: &health {interval: 5s, timeout: 5s, retries: 12}

services:
  tagyard-sqlite:
    <<: *tagyard
    profiles: [sqlite]
    environment:
      TAGYARD_STORE: sqlite:/data/tagyard.db

  tagyard-postgres:
    <<: *tagyard
    profiles: [postgres]
    environment:
      TAGYARD_STORE: postgresql://tagyard:${POSTGRES_PASSWORD:-tagyard}@postgres/tagyard
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    image: postgres:18
    profiles: [postgres]
    environment:
      POSTGRES_USER: tagyard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-tagyard}
    volumes: ["postgres:/var/lib/postgresql"]
    restart: unless-stopped
    healthcheck:
      <<: *health
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, tagyard]

  tagyard-redis:
    <<: *tagyard
    profiles: [redis]
    environment:
      TAGYARD_STORE: redis://valkey:6379
    depends_on:
      valkey: {condition: service_healthy}

  valkey:
    image: valkey/valkey:9.1
    profiles: [redis]
    command: [valkey-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes: ["valkey:/data"]
    restart: unless-stopped
    healthcheck:
      <<: *health
      test: [CMD-SHELL, "valkey-cli ping | grep -q PONG"]

  tagyard-dynamodb:
    <<: *tagyard
    profiles: [dynamodb]
    environment:
      TAGYARD_STORE: dynamodb://tagyard?region=us-east-1&endpoint=http://moto:8000
      AWS_ACCESS_KEY_ID: emulated
      AWS_SECRET_ACCESS_KEY: emulated
      AWS_EC2_METADATA_DISABLED: "true"
    depends_on:
      moto: {condition: service_healthy, restart: true}

  # An emulator, for trials only: it keeps nothing on disk.
  moto:
    image: motoserver/moto:5.1.22
    profiles: [dynamodb]
    entrypoint: [python3, /moto_dynamodb.py, 0.0.0.0, "8000"]
    volumes:
      - ../contract-tests/src/main/resources/dev/tagyard/contract/server/moto_dynamodb.py:/moto_dynamodb.py:ro
    restart: unless-stopped
    healthcheck:
      <<: *health
      test: [CMD, python3, -c, "import socket; socket.create_connection(('127.0.0.1', 8000))"]

volumes:
  data:
  postgres:
  valkey:
