"""Dobby's tokens are those of the library that the encoder was made with."""

from hypothesis import example, given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from dobby.host.encoder_files import TOKENIZER
from dobby.understanding.parsers.encoder.word_pieces import WordPieces

ODD = "aeinst AÉñßİΣж灯の한🙂 019°%$'\u2019-—…?!#\t\n\0\u00a0\u200b\u0301\ufffd"


def test_any_text_gets_the_librarys_ids(encoder):
    file = TOKENIZER.path_in(encoder.folder)
    ours, theirs = WordPieces(file), Tokenizer.from_file(str(file))
    theirs.no_padding()
    theirs.enable_truncation(24)

    @given(st.text(ODD, max_size=60))
    @example("Don't undim Zoë's dehumidifer at 6:45pm, it's 21.5°C!")
    @example(f"{'a' * 101} {'a' * 100}")
    def agrees(text):
        assert ours.ids(text, 24) == theirs.encode(text).ids

    agrees()
    assert ours.ids("la\ud800mp", 24) == ours.ids("lamp", 24)  # JSON can carry half a character.
