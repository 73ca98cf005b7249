# UNTRIED: these containers have never been started.
#   POSTGRES_PASSWORD=letters-and-digits docker compose -f deploy/compose.yaml up
name: zhiwei

services:
  site:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    init: true
    restart: unless-stopped
    stop_grace_period: 15s
    environment:
      DATABASE_URL: postgres://postgres:${POSTGRES_PASSWORD:?}@database/zhiwei
      ZHIWEI_URL: ${ZHIWEI_URL:-}
      # The zone decides what "today" is. A container does not know its host's, and would use UTC.
      ZHIWEI_TIME_ZONE: ${ZHIWEI_TIME_ZONE:-${TZ:-Asia/Shanghai}}
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["site:/data"]
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_DB: zhiwei
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=postgres"]
      interval: 5s

volumes:
  site:
  database:
