import pytest

from replay.locating.python_apps import is_python
from replay.model import Exchange


@pytest.mark.parametrize(
    ("command", "client", "expected"),
    [
        ("./start.sh", "OpenAI/Python 3.1", True),
        ("env X=1 python3.12 -m agent", "", True),
        ("uv run agent", "litellm/1.2", True),
        ("{script} ask", "", True),
        ("node server.js python client.py", "OpenAI/JS 6.1", False),
        ("sh start.sh", "curl/8.5", False),
        ("sh start.sh", "", False),
    ],
)
def test_an_app_is_known_by_its_client_or_else_its_command(tmp_path, command, client, expected):
    (script := tmp_path / "agent").write_text("#!/opt/venv/bin/python3\n")
    script.chmod(0o755)
    request = Exchange("", "", request_headers={"User-Agent": client})

    assert is_python(command.format(script=script).split(), [request]) is expected
