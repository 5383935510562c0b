# docs/guides/docker.md says how to use this. Settings go in a file called .env, beside this one.
name: hearthwick

services:
  mud:
    build:
      context: .
      args:
        EXTRAS: ${EXTRAS-local}
    env_file:
      - path: .env
        required: false
    # Docker's published ports pass a host's firewall, so they stay on this machine until LISTEN is 0.0.0.0.
    ports:
      - ${LISTEN:-127.0.0.1}:4000:4000
      - ${LISTEN:-127.0.0.1}:4022:4022
      - ${LISTEN:-127.0.0.1}:4080:4080
    volumes:
      - data:/data
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    # It says goodbye, and stores what is queued.
    stop_grace_period: 45s

volumes:
  data:
