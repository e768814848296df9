"""A face for each monster, by a word of its name or else by its type."""

import re

_WORDS = """
swarm-of-bats 🦇; dragon-turtle 🐢; half-red 🐲; pseudodragon 🐲; wyrmling 🐲; dragon 🐉; wyvern 🐉; hydra 🐉;
skeleton 💀; lich 💀; zombie 🧟; ghoul 🧟; ghast 🧟; wight 🧟; mummy 🧟; vampire 🧛; ghost 👻; specter 👻; wraith 👻;
shadow 👤; wisp ✨; werebear 🐻; wereboar 🐗; wererat 🐀; weretiger 🐅; sea-horse 🐠; spider 🕷️; spiders 🕷️;
drider 🕷️; ettercap 🕷️; ape 🦍; baboon 🐒; badger 🦡; bat 🦇; stirge 🦟; cloaker 🦇; darkmantle 🦑; bear 🐻;
owlbear 🦉; owl 🦉; boar 🐗; camel 🐫; cat 🐈; panther 🐆; lion 🦁; tiger 🐅; rakshasa 🐯; manticore 🦁; chimera 🦁;
androsphinx 🦁; gynosphinx 🦁; lamia 🦁; snake 🐍; snakes 🐍; naga 🐍; couatl 🐍; medusa 🐍; marilith 🐍; crab 🦀;
chuul 🦞; crocodile 🐊; behir 🐊; dog 🐕; mastiff 🐕; hound 🐕; jackal 🐕; hyena 🐕; gnoll 🐕; wolf 🐺; worg 🐺;
deer 🦌; elk 🦌; horse 🐴; warhorse 🐴; pony 🐴; mule 🐴; nightmare 🐴; centaur 🐎; pegasus 🐎; unicorn 🦄; eagle 🦅;
hawk 🦅; vulture 🦅; roc 🦅; griffon 🦅; hippogriff 🦅; harpy 🦅; vrock 🦅; raven 🐦; ravens 🐦; beak 🦤;
cockatrice 🐓; elephant 🐘; mammoth 🦣; rhinoceros 🦏; frog 🐸; toad 🐸; centipede 🐛; centipedes 🐛; remorhaz 🐛;
worm 🪱; grick 🪱; beetle 🪲; beetles 🪲; rust 🪲; ankheg 🐜; insects 🐜; wasp 🐝; wasps 🐝; scorpion 🦂; goat 🐐;
satyr 🐐; lizard 🦎; lizardfolk 🦎; kobold 🦎; basilisk 🦎; salamander 🦎; octopus 🐙; kraken 🦑; aboleth 🦑; rat 🐀;
rats 🐀; weasel 🦦; shark 🦈; sahuagin 🦈; whale 🐋; quipper 🐟; quippers 🐟; merfolk 🧜; merrow 🧜; plesiosaurus 🦕;
triceratops 🦕; rex 🦖; tarrasque 🦖; minotaur 🐂; gorgon 🐂; hobgoblin 👺; bugbear 👺; oni 👹; hag 🧙‍♀️; mage 🧙;
archmage 🧙; druid 🌿; acolyte 📿; priest 📿; fanatic 🕯️; assassin 🥷; spy 🕵️; bandit 🥷; thug 👊; berserker 🪓;
scout 🏹; noble 👑; commoner 🧑‍🌾; drow 🧝; gnome ⛏️; duergar ⛏️; djinni 🧞; efreeti 🧞; sprite 🧚; dryad 🌳; tree 🌳;
treant 🌳; fungus 🍄; shrieker 🍄; mimic 🧰; doppelganger 🎭; armor 🛡️; sword 🗡️; rug 🧶; mouther 👄; cube 🧊;
frost ❄️; ice-mephit ❄️; fire 🔥; magma 🔥; magmin 🔥; azer 🔥; water 🌊; steam ♨️; air 🌪️; dust 🌪️; stalker 🌪️;
storm ⚡; cloud ☁️; earth 🪨; xorn 🪨; stone 🗿; gargoyle 🗿
"""
_ICONS = [(word, icon) for word, icon in map(str.split, _WORDS.split(";"))]
_TYPES = {
    "aberration": ("#8f4fa8", "👁️"),
    "celestial": ("#d9b92e", "😇"),
    "construct": ("#6fa0b0", "🗿"),
    "dragon": ("#e5604d", "🐉"),
    "elemental": ("#e8913a", "🌀"),
    "fey": ("#cf68c9", "🧚"),
    "fiend": ("#c23b4b", "👿"),
    "giant": ("#b5763a", "👹"),
    "humanoid": ("#6f82ea", "⚔️"),
    "monstrosity": ("#a8678f", "🐾"),
    "ooze": ("#8dbb3f", "🦠"),
    "plant": ("#3fae74", "🌿"),
    "undead": ("#8d99a8", "💀"),
}
_BEAST = ("#b07a45", "🐾")
_SCALES = {
    "black": "#6b6b7d",
    "blue": "#46a0e0",
    "brass": "#c9a23a",
    "bronze": "#b07a45",
    "copper": "#d07a4a",
    "gold": "#d9b92e",
    "green": "#3fae74",
    "silver": "#8d99a8",
    "white": "#7fa6c9",
}


def face_of(index: str, kind: str) -> tuple[str, str]:
    """Its colour and its emoji."""
    colour, icon = _TYPES.get(kind, _BEAST)
    if kind == "dragon":
        colour = next((_SCALES[word] for word in index.split("-") if word in _SCALES), colour)
    return colour, next((each for word, each in _ICONS if re.search(rf"\b{word}\b", index)), icon)
