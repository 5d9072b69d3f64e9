"""Credentials and TLS reach NATS, mistakes in them are named, and no secret is logged."""

import subprocess

import pytest
from cluster_rig import Site, Watch
from nats_keys import NKey, write_accounts

from harness import QUEENSTONE, wait_until

SECRET = "s3cret-of-the-test"


def assert_works(rig, url, *flags):
    site = Site(rig, url, 1, *flags)
    site.show_searching()
    assert SECRET not in site.server.log() + site.workers[0].log()


def assert_kept_out(rig, words, url, *flags):
    server = rig.server(url, *flags)
    wait_until(lambda: words in server.log().lower())
    assert not Watch(server)["connected"]
    assert SECRET not in server.log()


@pytest.fixture
def secret_file(tmp_path):
    """As Notepad would save it."""
    path = tmp_path / "secret"
    path.write_bytes(f"\ufeff{SECRET}\r\n".encode())
    return path


def test_a_user_and_password(rig, secret_file):
    broker = rig.broker("--user", "queen", "--pass", SECRET)
    assert_works(rig, broker.url, "--nats-user", "queen", "--nats-password-file", secret_file)
    assert_works(rig, f" nats://queen:{SECRET}@127.0.0.1:{broker.port}/ ,")
    assert_kept_out(rig, "authorization", f"nats://king:{SECRET}@127.0.0.1:{broker.port}")


def test_a_token(rig, secret_file):
    broker = rig.broker("--auth", SECRET)
    assert_works(rig, broker.url, "--nats-token-file", secret_file)
    assert_kept_out(rig, "authorization", broker.url)


def test_an_nkey_with_only_the_documented_permissions(rig, tmp_path):
    key = NKey("U", tmp_path)
    (tmp_path / "seed").write_text(key.seed + "\n")
    (tmp_path / "nats.conf").write_text(f"""authorization {{ users: [{{
        nkey: {key.public}
        permissions: {{
            publish: ["queenstone.>", "$JS.API.>", "$JS.ACK.>"]
            subscribe: ["queenstone.>", "_INBOX.>"]
        }}
    }}]}}""")
    broker = rig.broker("-c", tmp_path / "nats.conf")
    assert_works(rig, broker.url, "--nats-nkey", key.public, "--nats-seed-file", tmp_path / "seed")
    assert "Violation" not in broker.log()


def test_a_creds_file(rig, tmp_path):
    configuration, creds = write_accounts(tmp_path)
    broker = rig.broker("-c", configuration)
    assert_works(rig, broker.url, "--nats-creds", creds)
    assert_kept_out(rig, "authorization", broker.url)


def certificate(folder, name, address="127.0.0.1"):
    cert, key = folder / f"{name}.pem", folder / f"{name}.key"
    curve = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
    request = ["openssl", "req", "-x509", *curve, "-nodes", "-days", "2"]
    names = ["-subj", f"/CN={name}", "-addext", f"subjectAltName=IP:{address}"]
    subprocess.run(
        [*request, *names, "-out", cert, "-keyout", key], check=True, capture_output=True
    )
    return cert, key


def test_tls_with_a_certificate_on_each_side(rig, tmp_path):
    cert, key = certificate(tmp_path, "broker")
    own_cert, own_key = certificate(tmp_path, "client")
    broker = rig.broker("--tlsverify", "--tlscert", cert, "--tlskey", key, "--tlscacert", own_cert)
    url = f"tls://127.0.0.1:{broker.port}"
    identity = ["--nats-cert", own_cert, "--nats-key", own_key]
    assert_works(rig, url, "--nats-ca", cert, *identity)
    assert_kept_out(rig, "certificate", url, *identity)
    assert_kept_out(rig, "cannot connect", url, "--nats-ca", cert)


def test_a_certificate_for_another_host_is_refused(rig, tmp_path):
    cert, key = certificate(tmp_path, "elsewhere", "127.0.0.2")
    broker = rig.broker("--tls", "--tlscert", cert, "--tlskey", key)
    assert_kept_out(rig, "mismatch", broker.url, "--nats-ca", cert)


def test_tls_never_falls_back_to_plain_text(rig, broker):
    assert_kept_out(rig, "secure", f"tls://127.0.0.1:{broker.port}")


def test_a_broker_without_jetstream_is_named_as_such(rig):
    assert_kept_out(rig, "start nats-server with -js", rig.broker(jetstream=False).url)


@pytest.mark.parametrize(
    "command", [["worker"], ["serve", "--no-data", "--no-http", "--port", "0"]]
)
def test_mistakes_in_the_options_end_the_command_at_once(rig, tmp_path, secret_file, command):
    address = f"127.0.0.1:{rig.port()}"
    nats = ["--nats", address]
    (tmp_path / "empty").touch()
    for flags, words in [
        (["--nats-user", "queen"], "--nats URL"),
        (["--nats", f"http://{address}"], "nats://HOST:PORT"),
        (["--nats", f"nats://queen:{SECRET}@127.0.0.1:port"], "nats://HOST:PORT"),
        (["--nats", f"nats://:]:{rig.port()}"], "nats://HOST:PORT"),
        (["--nats", f"nats://{address} {address}"], "nats://HOST:PORT"),
        ([*nats, "--nats-user", "queen"], "go together"),
        ([*nats, "--nats-cert", secret_file], "go together"),
        ([*nats, "--nats-creds", tmp_path / "absent"], "No such file"),
        ([*nats, "--nats-token-file", tmp_path / "empty"], "one line"),
        ([*nats, "--nats-ca", secret_file], "cannot use --nats-ca"),
    ]:
        run = subprocess.run(
            [QUEENSTONE, *command, *flags], capture_output=True, text=True, timeout=60
        )
        assert run.returncode in (1, 2), run.stderr
        assert words in run.stderr
        assert SECRET not in run.stderr
        assert len(run.stderr.splitlines()) == 1


def test_a_worker_has_only_its_own_options():
    def worker(*flags):
        return subprocess.run([QUEENSTONE, "worker", *flags], capture_output=True, text=True)

    help_text = worker("--help").stdout
    assert "--nats-ca" in help_text
    assert "--data" not in help_text
    assert "there is no option --data" in worker("--data", "x").stderr
    assert "--nats URL" in worker().stderr
