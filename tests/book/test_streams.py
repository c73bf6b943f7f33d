"""What a cell printed is shown the same, wherever the kernel cut it."""

from nbformat.v4 import new_output

from book.livebook.streams import merged


def test_a_cut_anywhere_changes_nothing():
    text = "two rows:  28\n\nfour rows: 152\n"
    for cut in range(1, len(text)):
        pieces = [new_output("stream", text=piece) for piece in (text[:cut], text[cut:])]
        picture = new_output("display_data", data={"text/plain": "a board"})
        assert merged([*pieces, picture]) == [new_output("stream", text=text), picture]
        assert pieces[0].text == text[:cut]
