import hashlib
import hmac
from collections import Counter

from rules.engine.chance import Chance, Counters, Forced
from rules.engine.dice import Stream, face_of


def test_a_face_is_what_the_manual_says_it_is():
    key = bytes(range(32))
    for counter in range(1, 50):
        digest = hmac.new(key, f"{counter}:0".encode(), hashlib.sha256).digest()
        assert face_of(key, counter, 20) == int.from_bytes(digest[:8], "big") % 20 + 1


def test_the_uneven_tail_of_the_range_is_thrown_away():
    bound = 3 << 62  # Plain modulo would put half of all values in the lowest third.
    stream = Stream(b"key")
    assert 0.30 < sum(stream.below(bound) < bound // 3 for _ in range(5000)) / 5000 < 0.37


def test_every_order_of_a_shuffle_is_equally_likely():
    orders = Counter()
    for counter in range(6000):
        Stream(b"key", counter).shuffle(cards := [1, 2, 3])
        orders[tuple(cards)] += 1
    assert len(orders) == 6
    assert (
        sum((seen - 1000) ** 2 / 1000 for seen in orders.values()) < 20.5
    )  # Chi-squared, 5 degrees, p = 0.001.


def test_a_replayed_roll_keeps_its_number_and_is_trimmed_or_topped_up():
    counters = Counters("test")
    old = Chance(counters).roll("fight", "Fight", 3, subject="luke")
    fewer = Chance(counters, [old]).roll("fight", "Fight", 2, subject="luke")
    more = Chance(counters, [old]).roll("fight", "Fight", 5, subject="luke")
    other = Chance(counters, [old]).roll("fight", "Fight", 3, subject="darla")
    assert (fewer.number, fewer.faces) == (1, old.faces[:2])
    assert (more.number, more.faces[:3], [die.counter for die in more.dice]) == (
        1,
        old.faces,
        [1, 2, 3, 4, 5],
    )
    assert other.number == 2


def test_secret_rolls_and_shuffles_spend_no_public_dice():
    counters = Counters("test")
    chance = Chance(counters)
    chance.roll("hidden", "Hidden", 2, audience=["s1"])
    chance.stream("deck")
    assert counters.used == {"secret-1": 3}


def test_a_forced_face_waits_for_its_player_and_for_a_die_that_has_it():
    counters = Counters("test", forced=[Forced(20, "s2")])
    chance = Chance(counters)
    assert chance.roll("a", "A", 1, 20, by="s1").dice[0].source == "key"
    assert chance.roll("b", "B", 1, 6, by="s2").dice[0].source == "key"
    assert chance.roll("c", "C", 1, 20, by="s2").faces == [20]
    assert counters.forced == []
