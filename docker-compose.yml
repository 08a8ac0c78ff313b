# docker compose up --detach --build --scale worker=4
# docker compose run --rm job jobs/bridge-long-suits.yaml
#
# Whoever reaches the scheduler can run code on it, so its port is published on loopback only.
name: deckodds

x-service: &service
  build: .
  init: true
  user: "${DECKODDS_UID:-1000}:${DECKODDS_GID:-1000}"

x-health: &health
  interval: 5s
  timeout: 5s
  retries: 6
  start_period: 30s

services:
  scheduler:
    <<: *service
    command: dask scheduler --host scheduler --port 8786 --dashboard-address 127.0.0.1:8787 --no-dashboard
    ports:
      - "127.0.0.1:${DECKODDS_PORT:-8786}:8786"
    restart: unless-stopped
    healthcheck:
      <<: *health
      test: [CMD, python, -c, "import http.client as h; c = h.HTTPConnection('127.0.0.1:8787'); c.request('GET', '/health'); assert c.getresponse().status == 200"]

  # Compiles the kernels before the workers start, on the CPU that will run them, which a build may not have.
  kernels:
    <<: *service
    command:
      - python
      - -c
      - |
        import deckodds
        deckodds.run({"deal": {"a": "As Ks", "b": "Qd Qh", "board": 5},
                      "events": {"e": "poker(a | board) > poker(b | board)"}, "method": "both"})
        deckodds.run({"deal": {"hands": {"piles": 4, "size": 13}}, "given": "all(longest(h) >= 8 for h in hands)",
                      "events": {"e": "hcp(hands[0]) + hcp(hands[2]) >= 25"}, "method": "both", "trials": 10000})
    volumes:
      - kernels:/kernels

  worker:
    <<: *service
    command: >-
      dask worker tcp://scheduler:8786 --nthreads ${DECKODDS_THREADS:-1} --memory-limit ${DECKODDS_MEMORY:-4GB}
      --dashboard-address 127.0.0.1:8788 --no-dashboard --death-timeout 60
    volumes:
      - kernels:/kernels
    depends_on:
      scheduler: {condition: service_healthy}
      kernels: {condition: service_completed_successfully}
    # A worker that loses its scheduler exits with status 0, so `on-failure` would not bring it back.
    restart: unless-stopped
    healthcheck:
      <<: *health
      test: [CMD, python, -c, "import http.client as h; c = h.HTTPConnection('127.0.0.1:8788'); c.request('GET', '/health'); assert c.getresponse().status == 200"]

  # It does not depend on `worker`, so that running a job leaves their number alone.
  job:
    <<: *service
    profiles: [job]
    entrypoint: [deckodds, run]
    command: [jobs/trips-in-forty.yaml]
    environment:
      DECKODDS_SCHEDULER: tcp://scheduler:8786
    volumes:
      - ./jobs:/odds/jobs:ro
      - ./results:/odds/results
      - kernels:/kernels
    depends_on:
      scheduler: {condition: service_healthy}

volumes:
  kernels:
