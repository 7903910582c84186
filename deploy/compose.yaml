# Two replicas that share PostgreSQL, behind nginx. docs/deploying.md has the steps.
x-replica: &replica
  build:
    context: ..
    dockerfile: Containerfile
  environment:
    NIWASHI_API_KEY: ${NIWASHI_API_KEY:?put a key in deploy/.env}
    NIWASHI_DATABASE: postgresql://niwashi@database/niwashi
    PGPASSWORD: ${DATABASE_PASSWORD:?put a password in deploy/.env}
    NIWASHI_ALLOW_HOST: ${NIWASHI_ALLOW_HOST:-localhost}
    # Every player has the proxy's address, and so all share this rate.
    NIWASHI_GUEST_RATE_LIMIT: "5000"
  depends_on:
    database:
      condition: service_healthy
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  stop_grace_period: 15s
  restart: unless-stopped

services:
  # Fixed addresses, since nginx would look a name up only once, and miss a replica that is replaced.
  replica-1:
    <<: *replica
    networks:
      default:
        ipv4_address: 192.168.213.11
  replica-2:
    <<: *replica
    networks:
      default:
        ipv4_address: 192.168.213.12

  database:
    image: docker.io/library/postgres:15
    environment:
      POSTGRES_USER: niwashi
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?put a password in deploy/.env}
    healthcheck:
      # By TCP, since the server that sets a new database up listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=niwashi]
      interval: 2s
      retries: 30
    volumes: ["matches:/var/lib/postgresql/data"]
    restart: unless-stopped

  proxy:
    image: docker.io/library/nginx:stable
    ports: ["127.0.0.1:50051:50051", "127.0.0.1:8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro,z"]
    depends_on: [replica-1, replica-2]
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 192.168.213.0/28

volumes:
  matches:
