# docs/guides/docker.md says how to use this.
FROM python:3.13-slim-trixie

# "local" is the embedded model's libraries, for the CPU. Leave it out to narrate by an API alone, or add "voice".
ARG EXTRAS="local"

WORKDIR /opt/hearthwick
COPY . .
RUN chmod -R a+rX . && PIP_NO_CACHE_DIR=1 sh scripts/install $EXTRAS

# A new volume takes its owner from this folder.
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home --shell /usr/sbin/nologin hearthwick \
    && install -d -o hearthwick -g hearthwick -m 700 /data
USER 10001
WORKDIR /data
VOLUME /data

# Models go in /data/.cache, which backups leave out.
ENV PATH=/opt/hearthwick/.venv/bin:$PATH HOME=/data MUD_DATA=/data MUD_HOST=0.0.0.0
EXPOSE 4000 4022 4080
HEALTHCHECK --interval=30s --timeout=10s --start-period=120s CMD ["python", "/opt/hearthwick/deploy/docker/healthcheck.py"]
ENTRYPOINT ["sh", "/opt/hearthwick/deploy/docker/entrypoint.sh"]
CMD ["serve"]
