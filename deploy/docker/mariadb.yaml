# Added to compose.yaml, this keeps the game in MariaDB.
services:
  mud:
    environment:
      MUD_DB: mysql://mud:${DB_PASSWORD:?set DB_PASSWORD in .env, in letters and digits}@mariadb:3306/hearthwick
    depends_on:
      mariadb:
        condition: service_healthy

  mariadb:
    image: mariadb:11.4
    environment:
      MARIADB_DATABASE: hearthwick
      MARIADB_USER: mud
      MARIADB_PASSWORD: ${DB_PASSWORD:?set DB_PASSWORD in .env, in letters and digits}
      MARIADB_RANDOM_ROOT_PASSWORD: "1"
    volumes:
      - mariadb:/var/lib/mysql
    healthcheck:
      test: [CMD, healthcheck.sh, --connect, --innodb_initialized]
      interval: 10s
      start_period: 60s
    restart: unless-stopped

volumes:
  mariadb:
