"""The OpenAPI document in the hands of other people's tools. `.ci/run openapi` installs them."""

import json
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

from harness import Server, contract

HERE = Path(__file__).parent


def tool(name, *arguments, folder):
    command = [HERE / "node_modules" / ".bin" / name, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_a_public_validator_passes_the_document_and_fails_a_spoilt_one(tmp_path):
    document = contract().document
    for given, status in ((document, 0), (document | {"paths": {"/api": {"post": 1}}}, 1)):
        (tmp_path / "openapi.json").write_text(json.dumps(given))
        result = tool("validate-api", "openapi.json", folder=tmp_path)
        assert result.returncode == status, result.stdout


def test_a_generated_client_plays_a_game(tmp_path):
    shutil.copy(HERE / "play.ts", tmp_path)
    with closing(Server(tmp_path / "server", "--http-port", 0, "--no-data")) as server:
        address = f"http://127.0.0.1:{server.http_port}"
        for step in (
            f"openapi-ts --input {address}/openapi.json --output ./client",
            "tsc --strict --skipLibCheck --target es2022 --module commonjs play.ts",
        ):
            result = tool(*step.split(), folder=tmp_path)
            assert result.returncode == 0, result.stdout + result.stderr
        played = subprocess.check_output(["node", "play.js", address], cwd=tmp_path, text=True)
    assert played.split() == ["black", "game_over", "true"]
