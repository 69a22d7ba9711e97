import click

from papersd.daemon.session import Session, pass_session
from papersd.library.errors import PapersdError


@click.command()
@pass_session
def mcp(session: Session) -> None:
    """Serve the library to an agent over MCP (stdio).

    \b
      claude mcp add papers -- papersd mcp --library ~/papers
      codex mcp add papers -- papersd mcp --library ~/papers
      gemini mcp add papers papersd -- mcp --library ~/papers

    The tools are search, paper, section, notes, page_image, links, tags and check_quote. They only read.
    """
    try:
        from papersd.daemon.mcp_server import make_server
    except ImportError as error:
        raise PapersdError(
            f"`papersd mcp` needs version 2 of the MCP SDK ({error}). "
            "Install papersd with its `mcp` extra, or run `pip install 'mcp>=2,<3'` beside it."
        ) from error
    make_server(session).run("stdio")
