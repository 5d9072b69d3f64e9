"""NKeys and signed accounts for a test's broker, as nsc would make them."""

import base64
import binascii
import json
import secrets
import subprocess

BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
ED25519_DER_PREFIX = bytes.fromhex("302e020100300506032b657004220420")


def with_checksum(raw):
    raw += binascii.crc_hqx(raw, 0).to_bytes(2, "little")
    return base64.b32encode(raw).decode().rstrip("=")


def base64url(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


class NKey:
    """`role` is O for an operator, A for an account or U for a user."""

    def __init__(self, role, folder):
        secret = secrets.token_bytes(32)
        self.path = folder / f"{secrets.token_hex(4)}.der"
        self.path.write_bytes(ED25519_DER_PREFIX + secret)
        der = self._openssl(
            "pkey", "-inform", "DER", "-pubout", "-outform", "DER", "-in", self.path
        )
        self.public = with_checksum(bytes([BASE32.index(role) << 3]) + der[-32:])
        prefix = BASE32.index("S") << 11 | BASE32.index(role) << 6
        self.seed = with_checksum(prefix.to_bytes(2, "big") + secret)

    @staticmethod
    def _openssl(*arguments):
        return subprocess.run(["openssl", *arguments], check=True, capture_output=True).stdout

    def vouch_for(self, key, kind, **claims):
        """A JWT."""
        header = {"typ": "JWT", "alg": "ed25519-nkey"}
        body = {"iss": self.public, "sub": key.public, "iat": 1}
        body["nats"] = {"type": kind, "version": 2, **claims}
        signed = ".".join(base64url(json.dumps(part).encode()) for part in (header, body))
        text = self.path.with_suffix(".txt")
        text.write_text(signed)
        how = ["-sign", "-rawin", "-keyform", "DER", "-inkey", self.path, "-in", text]
        return f"{signed}.{base64url(self._openssl('pkeyutl', *how))}"


def write_accounts(folder):
    """Returns the paths of a broker's configuration and of a user's .creds file."""
    operator, system, account, user = (NKey(role, folder) for role in "OAAU")
    unlimited = dict.fromkeys(["subs", "data", "payload"], -1)
    limits = dict.fromkeys(["conn", "disk_storage", "streams", "consumer"], -1) | unlimited
    (folder / "nats.conf").write_text(f"""
        operator: {operator.vouch_for(operator, "operator")}
        system_account: {system.public}
        resolver: MEMORY
        resolver_preload: {{
            {system.public}: {operator.vouch_for(system, "account")}
            {account.public}: {operator.vouch_for(account, "account", limits=limits)}
        }}""")
    parts = {"NATS USER JWT": account.vouch_for(user, "user", **unlimited)}
    parts["USER NKEY SEED"] = user.seed
    (folder / "user.creds").write_text(
        "".join(f"-----BEGIN {k}-----\n{v}\n------END {k}------\n\n" for k, v in parts.items())
    )
    return folder / "nats.conf", folder / "user.creds"
