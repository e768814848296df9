"""Thirteen people play a whole game in a simulated server. Only opening it and the substitution are typed."""

from bot.render import pictures
from tests.bot.frontends.discord.test_threads import members, read
from tests.support.guild import labels, menus, simulated, text_of
from tests.support.setups import Setup

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou", "Max"]


class Village:
    """`roles` is read from the store, as each player's own panel would tell them."""

    def __init__(self, guild, game):
        self.guild, self.people = guild, dict(zip(NAMES, guild.players, strict=True))
        self.roles = {seat.character: game.current.state.players[seat.id].role for seat in game.current.seats}

    def named(self, *roles):
        return [name for role in roles for name in NAMES if self.roles[name] == role]

    async def living(self):
        g = (await self.guild.game()).current
        return [g.seat(seat).character for seat in g.state.living]

    async def choose(self, who, message, label, target):
        """Two taps: a button, and a name in the menu that it opens."""
        result = await self.guild.click(self.people[who], message, label)
        [menu] = menus(shown := result.response or message)
        [value] = [option["value"] for option in menu["options"] if option["label"] == target]
        await self.people[who].select(shown, [value], custom_id=menu["custom_id"])

    async def vote(self, who, target):
        await self.choose(who, self.guild.latest("History"), "Vote", target)

    async def hammer(self, target):
        voters = [name for name in await self.living() if name != target]
        for who in voters[: (len(voters) + 1) // 2 + 1]:
            assert target in await self.living()
            await self.vote(who, target)
        assert target not in await self.living()

    async def panel(self, who):
        return (
            await self.guild.click(self.people[who], self.guild.latest("Take my turn"), "Take my turn")
        ).response

    async def night(self, orders):
        before = len(self.guild.channel.history())
        for who in await self.living():
            assert len(self.guild.channel.history()) == before
            panel = await self.panel(who)
            if who in orders:
                await self.choose(who, panel, *orders[who])
            await self.guild.click(self.people[who], panel, "Ready")
            if "Go" in labels(panel):  # It asks again if an ability is unused.
                await self.guild.click(self.people[who], panel, "Go")

    async def chat(self, name):
        [thread] = [thread for thread in self.guild.channel.threads if thread.name == name]
        inside = await members(self.guild, thread)
        names = {person.id: who for who, person in self.people.items()}
        return {names.get(member, "someone with no seat") for member in inside}, read(thread)


async def test_thirteen_players_with_a_substitute(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "draw", lambda picture: picture.fingerprint)
    async with simulated(tmp_path, NAMES) as guild:
        await guild.begin(Setup("mafia", 13))
        village = Village(guild, await guild.game())
        boss, blocker, goon = mafia = village.named("godfather", "roleblocker", "goon")
        cop, vigilante, victim, *_ = village.named("cop", "vigilante", "townie")
        assert (await village.chat("The Mafia"))[0] == set(mafia)
        assert (await village.chat("The Masons"))[0] == set(village.named("mason"))

        form = await guild.click(village.people[boss], await village.panel(boss), "Team chat")
        await village.people[boss].submit_modal(form, {"text": "Zither is the password."})
        await village.vote(goon, cop)
        assert f"**{cop}** ▰▱▱▱▱▱ 1/7 · {goon}" in text_of(card := guild.latest("History"))
        assert f"**{goon}** Day 1: {cop}" in text_of(
            (await guild.click(guild.outsider, card, "History")).response
        )

        leaver, village.people[blocker] = village.people[blocker], guild.outsider
        await guild.slash(guild.gm, "gm replace", player=blocker, by=guild.outsider)
        inside, said = await village.chat("The Mafia")
        assert (inside, "Zither" in said) == (set(mafia), True)
        assert "Roleblocker" in text_of(await village.panel(blocker))
        assert "Roleblocker" not in text_of((await guild.slash(leaver, "turn")).response)

        await village.hammer(goon)
        await village.night(
            {cop: ("Use ability", blocker), vigilante: ("Use ability", boss), blocker: ("Kill", victim)}
        )
        assert set(NAMES) - set(await village.living()) == {goon, boss, victim}
        assert f"{blocker} reads as **Mafia**" in text_of(await village.panel(cop))
        assert (await village.chat("The dead"))[0] == {goon, boss, victim}
        assert (await village.chat("The Mafia"))[0] == {blocker}

        await village.hammer(blocker)
        ending = text_of(guild.latest("Rematch"))
        assert "the Town has won" in ending
        assert f"{blocker} attacked {victim}" in ending
        assert "Zither" not in read(guild.channel)
