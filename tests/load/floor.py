"""The benchmark's floor: a bare discord.py command that commits one row and replies."""

import asyncio
import os

import aiosqlite
import discord
import yarl


async def main():
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    client = discord.Client(intents=discord.Intents(guilds=True))
    tree = discord.app_commands.CommandTree(client)
    async with aiosqlite.connect(os.environ["TURNPOST_DB"]) as db:
        await db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS moves (id)"
        )

        @tree.command()
        async def move(interaction: discord.Interaction):
            await db.execute("INSERT INTO moves VALUES (?)", (interaction.id,))
            await db.commit()
            await interaction.response.send_message("Done.", ephemeral=True)

        await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    asyncio.run(main())
