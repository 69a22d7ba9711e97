def test_verify_says_when_it_could_check_nothing(shelf, pdf, tmp_path):
    (tmp_path / "paper.pdf").write_bytes(pdf(0))
    (tmp_path / "draft.md").write_text("Gauges drift (Okafor, 2021).\n")
    assert "not plain text" in shelf.papersd("verify", "paper.pdf", status=2).stderr
    assert "Nothing was checked" in shelf.papersd("verify", "draft.md").stderr
