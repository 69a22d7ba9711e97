import logging

from papersd.handlers.events import LOGGER
from papersd.handlers.inbox import Inbox
from papersd.handlers.settings.daemon import DaemonSettings

OTHERS = (
    *(".DS_Store", "._a.pdf", ".~a.pdf", ".#a.pdf", ".a.pdf.Xy12Zq", ".a.pdf.icloud", ".a.pdf.part"),
    *(".syncthing.a.pdf.tmp", ".pending-1700000000-a.pdf", ".tmp123.pdf", ".azDownload-1-a.pdf"),
)


def test_hidden_pdf_is_named_once_and_working_files_never(shelf, caplog, monkeypatch):
    monkeypatch.setattr(LOGGER, "handlers", [caplog.handler])
    monkeypatch.setattr(LOGGER, "propagate", False)
    caplog.set_level(logging.INFO, LOGGER.name)
    mine = [".NET in practice.PDF", ".temperature.pdf"]
    for name in (*mine, *OTHERS):
        (shelf.library.inbox / name).write_bytes(b"%PDF-1.4")
    inbox = Inbox(shelf.library.inbox, DaemonSettings(), patient=False)
    inbox.scan()
    inbox.scan()
    assert [(record.msg, record.fields["file"]) for record in caplog.records] == [
        ("ignored", n) for n in mine
    ]
    assert len(inbox) == 0
    assert shelf.json("status")["hidden_pdfs"] == mine
