"""Opening rules from the library and from qstone."""

import json

import pytest

from queenstone import NotAllowed

from .test_fullscreen import window  # noqa: F401 - a fixture


def follow_step(game):
    """Takes any step knowing only what it says. Corner fifths on one edge are never symmetric."""
    state = game.state
    step = state.step
    free = [point for point in (f"a{row}" for row in range(1, 8)) if point not in state.moves]
    if step.color:
        return game.choose(step.color[0])
    if step.fifth:
        assert state.offered() == step.fifth
        assert str(state).count("*") == len(step.fifth)
        return game.choose(fifth=step.fifth[0])
    if step.fifths:
        return game.choose(fifths=[*free, "b2", "b3", "b4", "b5", "b6", "c3"][: step.fifths])
    if len(step.moves) == 1 and not step.count:
        return game.move(state.legal_moves()[0])
    moves = []
    for stone in step.moves:
        points = (f"{column}{row}" for column in "fghij" for row in range(6, 11))
        moves.append(next(p for p in points if stone.allows(p) and p not in moves + state.moves))
    return game.choose(moves=moves, count=step.count and step.count.max)


@pytest.mark.parametrize("opening", ["yamaguchi", "soosyrv8", "taraguchi10", "long-pro"])
def test_a_program_follows_the_steps_knowing_no_rule(client, opening):
    for color in ("black", "white"):
        game = client.new_game(opening=opening, color=color, level=2, seed=1)
        while game.state.step:
            follow_step(game)
        assert game.state.your_turn
        assert len(game.state.choices) >= 3
        assert bool(game.state.opening_name) == (opening != "long-pro")


def test_qstone_takes_an_opening_as_typed_lines(qstone):
    typed = "h8 h9 i9\nh8 i9 j10 13\nh8 h9 i9 2\n"
    out = qstone("play --opening Yamaguchi --level 1 --seed 1", stdin=typed).out
    assert "place three stones (black on h8, white in g7-i9, black in f6-j10), declare 1-12" in out
    assert "declare the number of fifths too" in out
    assert "count must be from 1 to 12" in out
    assert "Opening: Kagetsu (D4)." in out
    assert "Black is to offer 2 fifths." in out


@pytest.mark.heavy
def test_soosyrv_on_the_full_screen_board(window, blocking):  # noqa: F811
    board = window("play --human --opening soosyrv8")
    guest = blocking.join_game(*board.sees(r"qstone join (\w+) (\w+)").groups())
    board.sees("place three stones")
    board.click("a1")
    board.sees("a1 is outside the zone: place black on h8")
    for point in ("h8", "h9", "h10"):
        board.press(":", *point, "Enter")
    assert guest.wait_turn(60).moves == ["h8", "h9", "h10"]
    guest.choose("black")
    board.sees(r"(?s)Kansei \(D1\).*declare 1-8 fifths")
    board.click("h7")
    board.sees("How many fifths, 1 to 8")
    board.press("2", "Enter")
    assert guest.wait_turn(60).declared == 2
    guest.choose("white")
    board.sees("offer 2 fifth moves")
    board.press(*":g9", "Enter", *":i9", "Enter")
    board.sees("g9 and i9 are symmetric")
    board.click("g7")
    assert guest.wait_turn(60).step.fifth == ["g9", "g7"]
    guest.choose(fifth="g7")
    guest.move("g9")
    board.sees("Your move, as black")


def test_a_games_record_has_its_opening(client):
    game = client.new_game(opening="rif", color="white", level=1, seed=1)
    while game.state.step:
        follow_step(game)
    (read,) = client.read_record(client.write_record(game)).games
    assert (read.opening, read.fifths) == ("rif", game.state.fifths)
    assert read.opening_name == game.state.opening_name


def test_qstone_studies_for_the_next_stone_while_the_other_side_chooses(qstone, wire, blocking):
    game = wire.ok("game.new", opponent="human", opening="rif", color="black")
    guest = blocking.join_game(game["game"], game["invite"])
    wire.ok("game.choose", moves="h8 h9 h10")
    guest.choose("white")
    guest.move("h7")
    assert wire.ok("game.choose", fifths="g9 i8")["turn"] == "white"
    assert "Best for black" in qstone(f"analyze --game {guest.id} --nodes 1000").out
    assert "no forced win for black" in qstone(f"prove --game {guest.id} --method vcf").out


def test_qstone_analyses_a_game_within_the_next_stones_zone(qstone, blocking):
    game = blocking.new_game(opening="pro", opponent="human", color="black")
    guest = blocking.join_game(game.id, game.invite)
    game.move("h8")
    guest.move("h9")
    best = json.loads(qstone(f"analyze --game {game.id} --nodes 2000 --json").out)
    assert best["move"] in game.state.legal_moves()
    assert "i9" not in game.state.legal_moves()


def test_a_refused_undo_says_that_the_opening_is_why(blocking):
    game = blocking.new_game(opening="pro", color="white", level=1)
    game.move("a1")
    with pytest.raises(NotAllowed, match="no move to take back: an opening is final"):
        game.undo()


def test_a_shortened_record_keeps_all_but_its_result(qstone, tmp_path):
    root = "(;GM[4]RU[Renju, Soosyrv-8]PB[Ann]EV[Cup]RE[W+R]"
    (tmp_path / "a.sgf").write_text(root + ";B[hh];W[hg];B[ig];W[gi];B[ii]FA[ii][jf];W[aa];B[bb])")
    six, three = (qstone(f"convert a.sgf --ply {ply}").out for ply in (6, 3))
    for text in six, three:
        assert all(each in text for each in ("RU[Renju, Soosyrv-8]", "PB[Ann]", "EV[Cup]"))
        assert "RE[" not in text
    assert "FA[ii][jf]" in six
    assert "FA[" not in three
    assert qstone("review a.sgf --ply 6 --nodes 10").out.count("%  opening") == 5


def test_a_resigned_games_record_says_so(blocking):
    game = blocking.new_game(level=1)
    game.resign()
    assert "RE[W+R]" in blocking.write_record(game)


def test_a_step_is_headed_by_its_rules_proper_name(wire):
    for rule, title in ("rif", "RIF"), ("soosyrv8", "Soosyrv-8"), ("taraguchi10", "Taraguchi-10"):
        assert f"\n{title}: place" in wire.type(f"new {rule}")
