from game.text.numbers import listed, noun_for, plural, signed, span, with_minus


def test_only_one_is_singular():
    assert [plural(count, "round") for count in (0, 1, 2)] == ["0 rounds", "1 round", "2 rounds"]
    assert [plural(count, "man", "men") for count in (1, 2)] == ["1 man", "2 men"]
    assert [noun_for(count, "warning") for count in (0, 1)] == ["warnings", "warning"]


def test_a_minus_is_typographic_and_zero_has_no_sign():
    assert [signed(number) for number in (-1, 0, 2)] == ["−1", "0", "+2"]
    assert [with_minus(number) for number in (-3, 3, "-0.5")] == ["−3", "3", "−0.5"]


def test_a_span_of_one_number_is_that_number():
    assert (span(5, 6), span(5, 5)) == ("5–6", "5")


def test_a_long_list_is_cut_short():
    names = ["Wat", "Hob", "Col", "Odo", "Hew"]
    assert [listed(names[:count]) for count in (0, 1, 2, 3)] == ["", "Wat", "Wat and Hob", "Wat, Hob and Col"]
    assert listed(names) == "Wat, Hob, Col and 2 others"
