# The production mode. Put SECRET_KEY and ALLOWED_HOSTS in .env, then `docker compose up --build`. See docs/deploy.md.
name: spadesite

x-site: &site
  build: .
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://spades:${POSTGRES_PASSWORD:-spades}@postgres/spades
    REDIS_URL: redis://redis:6379/0
    # A proxy on the host arrives from Docker's gateway. Nothing else can reach a port that is bound to loopback.
    SPADES_PROXIES: ${SPADES_PROXIES-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
  volumes:
    - site-data:/data # the bots' compiled kernel, and the copy that a day's deal keeps
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-often: &often
  interval: 10s
  timeout: 10s
  retries: 6
  start_period: 20s

services:
  migrate:
    <<: *site
    command: spadesite migrate --no-input
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *site
    command: daphne --verbosity 0 --bind 0.0.0.0 --port 8000 spadesite.asgi:application
    ports:
      - 127.0.0.1:${SPADES_PORT:-8000}:8000
    ulimits:
      nofile: 65536
    healthcheck:
      <<: *often
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]

  worker: &worker
    <<: *site
    command: celery --quiet --app spadesite worker --queues celery --concurrency 2
    healthcheck:
      <<: *often
      interval: 60s
      test: [CMD-SHELL, "celery --quiet --app spadesite inspect ping --destination celery@$$HOSTNAME"]

  reviewer:
    <<: *worker
    command: nice celery --quiet --app spadesite worker --queues reviews,jobs --concurrency 1
    cpu_shares: 128 # live games come first

  mailer:
    <<: *worker
    command: celery --quiet --app spadesite worker --queues mail --concurrency 1

  beat:
    <<: *site
    command: celery --quiet --app spadesite beat

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: spades
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-spades}
    volumes:
      - postgres-data:/var/lib/postgresql/data
    healthcheck:
      <<: *often
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, spades]

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: redis-server --save "" # it holds only hints: the database has everything that matters
    healthcheck:
      <<: *often
      test: [CMD, redis-cli, ping]

volumes:
  postgres-data:
  site-data:
