"""/healthz for anyone, and /metrics for admins or whoever has the token."""

import asyncio
from collections.abc import Iterator

from aiohttp import hdrs, web
from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric, SummaryMetricFamily
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.registry import Collector

from mud.net.web.middleware import SITE, matches_secret, require_admin
from mud.net.web.site import WebContext


async def health(request: web.Request) -> web.Response:
    """200 if the game can be played, which doesn't need a model, and 503 otherwise."""
    game = request.app[SITE].game
    if game.is_closing or game.committer.unavailable:
        raise web.HTTPServiceUnavailable(text="shutting down\n" if game.is_closing else "the database is away\n")
    return web.Response(text="ok\n")


async def metrics(request: web.Request) -> web.Response:
    """Prometheus metrics, for an admin or with `Authorization: Bearer` and the `metrics_token`."""
    site = request.app[SITE]
    token = site.settings.metrics_token
    scheme, _space, given = request.headers.get(hdrs.AUTHORIZATION, "").partition(" ")
    if not (token and scheme.lower() == "bearer" and matches_secret(given.strip(), token.get_secret_value())):
        await require_admin(request)
    registry = CollectorRegistry()
    registry.register(_GameCollector(site))
    ProcessCollector(registry=registry)
    return web.Response(body=generate_latest(registry), headers={hdrs.CONTENT_TYPE: CONTENT_TYPE_PLAIN_0_0_4})


class _GameCollector(Collector):
    """Collects the game's Prometheus metrics."""

    def __init__(self, site: WebContext) -> None:
        self._site = site

    def collect(self) -> Iterator[Metric]:
        site = self._site
        game, recorder = site.game, site.recorder
        is_ready = game.narrator is not None and game.narrator.services.model.status().state == "ready"
        yield GaugeMetricFamily("mud_players", "Characters in the world.", len(game.players))
        yield GaugeMetricFamily("mud_connections", "Sessions, logged in or not.", len(game.sessions))
        yield GaugeMetricFamily("mud_tasks", "Tasks on the event loop.", len(asyncio.all_tasks()))
        yield GaugeMetricFamily("mud_database_up", "1 while turns can be stored.", not game.committer.unavailable)
        yield GaugeMetricFamily(
            "mud_reload_errors", "Errors that stopped the last reload.", len(site.game.reloader.errors)
        )
        yield GaugeMetricFamily("mud_narrator_ready", "1 while the narrator's model can be used.", is_ready)

        turns, replies = recorder.turns, recorder.replies
        yield SummaryMetricFamily("mud_turn_seconds", "Narrated turns.", turns.count, turns.seconds)
        yield SummaryMetricFamily("mud_reply_seconds", "A model's replies in runs.", replies.count, replies.seconds)

        runs = CounterMetricFamily("mud_runs", "Finished runs.", labels=["agent", "outcome"])
        for labels, count in recorder.outcomes.items():
            runs.add_metric(labels, count)
        yield runs

        tokens = CounterMetricFamily("mud_run_tokens", "Tokens used in runs.", labels=["kind"])
        tokens.add_metric(["prompt"], recorder.usage.prompt)
        tokens.add_metric(["completion"], recorder.usage.completion)
        yield tokens

        if site.api:
            yield GaugeMetricFamily(
                "mud_tokens_today", "All API tokens today.", site.api.budgets.server_allowance().used
            )
            keys = GaugeMetricFamily("mud_key_up", "0 if a key's last request failed.", labels=["route"])
            for route in site.api.pool.routes:
                keys.add_metric([str(route)], route.fault is None)
            yield keys
