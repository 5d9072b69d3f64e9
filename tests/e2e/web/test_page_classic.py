"""The classic opponent as a teacher: its numbers, its progress and its tree."""

from browser import IN_A_BROWSER, PHONE
from test_page_keeping import hold
from test_page_play import start

pytestmark = IN_A_BROWSER


def shown(*figures):
    return [f"{figure:,}".replace("-", "−") for figure in figures]


def test_its_opening_move_has_its_numbers_even_for_a_browser_that_missed_them(visit, wire):
    opened = wire.ok("game.new", engine="classic", color="white")
    reply = wire.ok("game.move", move="h9")
    page = visit()
    page.press("Classic")
    page.press("White")
    start(page)
    page.until(lambda: page.texts(".figure b") == ["–", *shown(4, opened["ai"]["score"])])

    page.go(f"#/game/{opened['game']}")
    its = wire.ok("position.get", moves=reply["moves"], stone_scores=True)["stone_scores"][-1]
    latest = shown(reply["stone_score"], its, reply["ai"]["score"])
    page.until(lambda: page.texts(".figure b") == latest)
    page.screenshot("classic")
    page.press("Step through its search")
    page.press("To the end")
    page.sees(f"It plays {reply['ai']['move']}")


def test_a_cut_off_marks_the_moves_that_plain_minimax_would_have_tried(visit, wire):
    fields = {"engine": "classic", "moves": "h8 i9", "trace": True}
    pruned = wire.ok("position.analyze", **fields)["steps"]
    whole = wire.ok("position.analyze", pruning=False, **fields)["steps"]
    cut = next(index for index, step in enumerate(pruned) if step["cutoff"])
    end = next(index for index in range(cut, len(whole)) if whole[index]["ply"] == 1)
    skipped = [step["move"] for step in whole[cut + 1 : end]]
    root = [step["move"] for step in pruned[:cut] if step["ply"] == 1][-1]

    page = visit("#/tree?moves=h8_i9&depth=2")
    page.sees(f"Black tries {pruned[0]['move']}")
    page.press("Skip its replies")
    page.sees(f"Black's {pruned[0]['move']} is worth {shown(pruned[0]['value'])[0]}")
    page.press("Next cut-off")
    page.sees(f"skips {len(skipped)} more moves")
    assert page.points(".weighed-skipped") == skipped
    assert page.points(".preview .stone") == [root, pruned[cut]["move"]]
    page.screenshot("tree")
    page.resize(PHONE)
    page.screenshot("tree")
    assert page.clipped() == []
    page.press("Cut off with alpha-beta")
    page.sees(f"places {len(whole):,} stones, with 0 cut-offs")


def test_a_deep_search_shows_its_progress_even_after_a_reload_and_can_be_stopped(visit, wire):
    game = wire.ok("game.new", engine="classic", depth=6, pruning=False, moves="h8 i9")
    page = visit(size=PHONE)
    hold(page, [game])
    page.go(f"#/game/{game['game']}")
    page.play("j8")
    page.sees("stones and chose")
    page.reload()
    page.sees("stones and chose")
    page.screenshot("thinking")
    assert page.out_of_view(".working") == []
    page.press("Move now")
    page.sees("Your turn")
    assert len(page.points()) == 4
    page.until(lambda: page.texts(".figure b")[0] == "4" and "–" not in page.texts(".figure b"))
