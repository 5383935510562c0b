"""Players with a role, given as an admin gives it."""

from tests.support.command import mud


async def admin_command(server, *words):
    return await mud(
        "admin", *words, **{name: server.settings[name] for name in ("data", "db") if server.settings.get(name)}
    )


async def appoint(server, name, role="admin"):
    player = await server.join(name)
    assert await admin_command(server, "grant", name, "--role", role) == (0, f"{name}'s role is now {role}.")
    await server.game.enforcer.catch_up()
    await player.hears(f"Your role is now {role}")
    await player.types("")
    return player
