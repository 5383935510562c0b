# Added to compose.yaml, this serves browsers at https://DOMAIN.
services:
  mud:
    environment:
      MUD_WEB_URL: https://${DOMAIN:?set DOMAIN in .env}
      # Caddy's address alone. Other callers may arrive from the network's gateway, and must not be believed.
      MUD_WEB_PROXIES: 172.29.40.2
    ports: !override
      - ${LISTEN:-127.0.0.1}:4000:4000
      - ${LISTEN:-127.0.0.1}:4022:4022

  caddy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:?set DOMAIN in .env}
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./deploy/docker/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default:
        ipv4_address: 172.29.40.2
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.40.0/24
          # The other containers' addresses, so that none takes Caddy's.
          ip_range: 172.29.40.128/25

volumes:
  certificates:
