"""An invented topic, and a model that does each step well unless a test says otherwise."""

import re
from functools import partial

from papersd.daemon.commands.extract import read_in_worker
from papersd.handlers.extract import extract_topic, load_topic
from tests.handlers.verify.invented import ABSTRACT, PAPER, QUOTE, TABLE

TOPIC = """topic = "Routers"
knowledge_base = ["plan.md"]
sources = ["Oka", {path = "guide.md", slug = "guide"}]
[[axes]]
name = "Routing"
extract = "Where do tokens go?"
[[axes]]
name = "Cost"
extract = "What does it cost?"
"""
FACTS = [
    {"axes": ["routing"], "fact": "One expert each.", "quotation": QUOTE},
    {"axes": ["Routing"], "fact": "We plan on two.", "quotation": "Use two experts"},
    {"axes": ["Cost"], "fact": "It is cheap.", "quotation": "Serving costs"},
]
PASS = {
    "pass": True,
    "issues": [],
    "confirmed_facts": ["One is enough."],
    "confirmed_absences": [],
    "divergences": [],
}
STEPS = {
    "Read": "read",
    "These": "mend",
    "Write one": "draft",
    "Review": "review",
    "Write a": "sketch",
    "Reword": "style",
}


def read(prompt):
    facts = [fact for fact in FACTS if fact["quotation"].lower() in prompt.lower()]
    return {
        "scope": "It covers: routers.",
        "facts": [f for f in facts if f"- {f['axes'][0].title()}:" in prompt],
    }


def draft(prompt):
    name = re.search(r"# Extraction — (.*)", prompt)[1]
    claim = re.search(r".*\[DIRECT\]\n```text\n.*\n```", prompt)
    body = claim[0] if claim else "> ∅ NOT FOUND IN SOURCES: anything."
    table = TABLE if "## Okafor" in prompt else TABLE.replace("Okafor | §2", "guide | Serving")
    opening = f"Here it is:\n\n# Extraction — {name}\n\n> It may do."
    return f"{opening}\n\n## Finding\n\n{body}\n\n## Data objects\n\n{table}"


class Project:
    def __init__(self, shelf, server):
        self.shelf, self.server = shelf, server
        self.root = shelf.root.parent
        self.drafts = self.root / "drafts"
        self.model = {"read": read, "draft": draft, "review": lambda _: PASS}
        self.asked = []
        shelf.configure(server.config())
        shelf.write_paper("Okafor", tags=["moe"], markdown=PAPER, title="Sparse Routing", abstract=ABSTRACT)
        self.write("guide.md", "# Guide\n\n## Serving\n\nServing costs 4 cents.\n\nIt is sold in boxes.\n")
        self.write("plan.md", "# Plan\n\nUse two experts.\n")
        self.write("topic.toml", TOPIC)

    def reply(self, prompt):
        step = next(step for opening, step in STEPS.items() if prompt.startswith(opening))
        self.asked.append(step)
        return self.model[step](prompt)

    def write(self, name, text):
        (self.root / name).write_text(text)

    def edit(self, name, old, new):
        self.write(name, (self.root / name).read_text().replace(old, new))

    def set(self, line):
        self.edit("topic.toml", 'topic = "Routers"', f'topic = "Routers"\n{line}')

    def run(self, **options):
        self.asked.clear()
        file = self.root / "topic.toml"
        workspace = self.shelf.open()
        read_pdf = partial(read_in_worker, settings=workspace.settings)
        return extract_topic(workspace, load_topic(file), file, read_pdf, **options)

    def text(self, name):
        return (self.drafts / name).read_text()

    def stamps(self):
        return {path: path.stat().st_mtime_ns for path in self.drafts.rglob("*.*") if path.is_file()}
