import gc
import weakref

from bot.documents.blocks import File
from bot.frontends.discord.components import attachment


def test_a_file_can_be_sent_again_and_is_freed_with_no_collection():
    file = attachment(File("map.png", b"picture"))
    file.fp.read()
    file.fp.close()
    file.reset()
    assert file.fp.read() == b"picture"
    buffer = weakref.ref(file.fp)
    gc.disable()
    try:
        file.close()
        del file
        assert buffer() is None
    finally:
        gc.enable()
