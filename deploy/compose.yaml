# docs/installing.md is the guide to this file.
name: tapete

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # unlike the default, it rotates

# Each socket is an open file in the proxy, twice, and in a web process.
x-many-sockets: &many-sockets
  nofile: { soft: 65536, hard: 65536 }

x-tapete: &tapete
  <<: *service
  image: tapete
  pull_policy: never # it is built here, by migrate
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: .env
  environment:
    TAPETE_URL: https://${TAPETE_DOMAIN:?set it in .env}
    TAPETE_SECRET_KEY: ${TAPETE_SECRET_KEY:?set it in .env}
    TAPETE_LOG_FORMAT: ${TAPETE_LOG_FORMAT:-json}
    DATABASE_URL: postgres://tapete:${POSTGRES_PASSWORD:?set it in .env}@postgres/tapete
    REDIS_URL: redis://redis/0
  volumes:
    - data:/data # the backups, which a worker makes and a web process hands out
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

services:
  proxy:
    <<: *service
    image: caddy:2.11
    ports: ["80:80", "443:443"]
    environment:
      TAPETE_DOMAIN: ${TAPETE_DOMAIN:?set it in .env}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    ulimits: *many-sockets
    healthcheck:
      test: [CMD, wget, --quiet, -O, /dev/null, "http://127.0.0.1:2019/config/"]

  web:
    <<: *tapete
    command: [web, --host, 0.0.0.0, --port, "8000", --metrics, "0.0.0.0:9100"]
    deploy:
      replicas: ${WEB_PROCESSES:-2}
    ulimits: *many-sockets
    # This vouches for the worker and beat too, by their heartbeats.
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      timeout: 5s
      start_period: 60s

  worker:
    <<: *tapete
    command: [worker, --metrics, "0.0.0.0:9100"]
    deploy:
      replicas: ${WORKERS:-1}

  beat:
    <<: *tapete
    command: [beat]

  migrate:
    <<: *tapete
    build: { context: .., dockerfile: deploy/Dockerfile }
    command: [migrate, --no-input]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  # For any other command: docker compose run --rm manage audit
  manage:
    <<: *tapete
    profiles: [tools]
    command: [help]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  postgres:
    <<: *service
    # Debian's release is named too: a newer one may sort text otherwise, which would spoil the indexes.
    image: postgres:17-trixie
    command: [postgres, -c, max_connections=200]
    shm_size: 256mb
    stop_grace_period: 1m
    environment:
      POSTGRES_USER: tapete
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that first sets the database up answers on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tapete]
      interval: 5s
      start_period: 60s

  redis:
    <<: *service
    image: redis:7
    command: [redis-server, --save, ""] # it holds nothing that must outlive it
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  prometheus:
    <<: *service
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus

volumes:
  certificates:
  data:
  postgres:
  prometheus:
