"""Trees in the Python client, and qstone's care for the file that it reads."""

import subprocess

from queenstone import Node, Tree

STUDY = "(;DT[2020]RE[W+T]XY[1];B[hh]C[Centre.](;W[aa];B[ih];W[ac];B[jh])(;W[hg]LB[ii:A]))"


def test_a_tree_is_read_edited_and_written(client):
    [game] = client.read_record(STUDY, tree=True).games
    tree = game.tree
    assert [node.move for node in tree.root.walk()] == [None, "h8", "a15", "i8", "a13", "j8", "h9"]
    assert (game.info["date"], tree.root.add("h8 h9").labels) == ("2020", {"i7": "A"})
    assert tree.to_json()["properties"] == game.raw["tree"]["properties"]
    tree.root.add("h8 h9 g7").comment = "Also good."
    copy = client.convert_record(tree, "lib")
    assert (copy.lossy, copy.data[1:7]) == (True, b"RenLib")
    again = client.read_record(copy.data, tree=True).games[0].tree
    assert again.root.add("h8 h9 g7").comment == "Also good."


def test_a_tree_too_large_for_a_line_is_packed(blocking):
    tree = Tree(root=Node(children=[Node("h8", comment="长" * 400_000)]))
    text = blocking.convert_record(tree).text
    assert (
        len(blocking.read_record(text, tree=True).games[0].tree.root.add("h8").comment) == 400_000
    )


def test_convert_keeps_a_study_and_never_writes_less_over_it(qstone, blocking, tmp_path):
    study = tmp_path / "study.sgf"
    study.write_text(STUDY)
    qstone("convert study.sgf -o study.sgf")
    saved = study.read_text()
    assert all(part in saved for part in ("DT[2020]", "RE[W+T]", "XY[1]", "C[Centre.]", "LB[ii:A]"))
    (tmp_path / "alias.sgf").symlink_to(study)
    for lossy in ("--to psq -o study.sgf", "--ply 2 -o study.sgf", "--to lib -o alias.sgf"):
        assert "is the input" in qstone(f"convert study.sgf {lossy}", status=1).err
    assert study.read_text() == saved
    assert "1 move in a variation" in qstone("convert study.sgf -o game.psq").err
    qstone("convert study.sgf -o study.lib")
    assert "(;W[hg]LB[ii:A])" in qstone("convert study.lib").out
    assert qstone("convert https://www.gomocalc.com/#/h8i9 --to moves").out == "h8 i9\n"


def test_the_encoding_is_chosen_and_a_garbled_copy_is_not_saved_over_it(qstone, tmp_path):
    (tmp_path / "old.sgf").write_bytes("(;PB[Иван];B[hh])".encode("cp1251"))
    assert "--encoding names" in qstone("convert old.sgf -o old.sgf", status=1).err
    qstone("convert old.sgf --encoding windows-1251 -o old.sgf")
    assert "PB[Иван]" in (tmp_path / "old.sgf").read_text()


def test_a_review_follows_the_record_and_is_saved_into_its_tree(qstone, tmp_path):
    (tmp_path / "study.sgf").write_text(STUDY)
    report = qstone("review study.sgf --nodes 5000 -o study.sgf").out
    assert "decided off the board: black lost" in report
    assert "White lost" not in report
    saved = (tmp_path / "study.sgf").read_text()
    assert all(part in saved for part in ("BM[", "Better was", "C[Centre.]", "LB[ii:A]"))
    (tmp_path / "two.sgf").write_text(STUDY * 2)
    assert "is the input" in qstone("review two.sgf --nodes 100 -o two.sgf", status=1).err


def test_standard_input_is_converted_over_any_file_but_itself(environment, port, tmp_path):
    def convert(output):
        command = ["qstone", "convert", "-", "--to", "moves", "-o", output, "--port", str(port)]
        with (tmp_path / "study.sgf").open() as study:
            run = subprocess.run(
                command, env=environment, cwd=tmp_path, stdin=study, capture_output=True
            )
        return run.stderr.decode()

    (tmp_path / "study.sgf").write_text(STUDY)
    (tmp_path / "earlier.txt").write_text("a1\n")
    convert("earlier.txt")
    assert (tmp_path / "earlier.txt").read_text() == "h8 a15 i8 a13 j8\n"
    assert "is the input" in convert("study.sgf")
    assert (tmp_path / "study.sgf").read_text() == STUDY
