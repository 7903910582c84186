"""Ids, seat tokens and invitations. Only hashes of the secret ones are stored."""

import base64
import hashlib
import hmac
import secrets
from typing import Literal

_ID_BYTES = 16
_SECRET_BYTES = 32


def new_key(retry_secret: str, scope: str) -> bytes:
    """What a call's id and secrets are made from: the same for a retry, and out of reach of anybody else."""
    if not retry_secret:
        return secrets.token_bytes(_SECRET_BYTES)
    return hmac.digest(retry_secret.encode(), scope.encode(), "sha256")


def match_id(key: bytes) -> str:
    return hmac.digest(key, b"id", "sha256")[:_ID_BYTES].hex()


def secret(key: bytes, kind: Literal["seat", "invitation"], seat: int) -> str:
    return f"{kind}_{_spelt(hmac.digest(key, f'{kind} {seat}'.encode(), 'sha256'))}"


def joined_seat_token(invitation: str, retry_secret: str) -> str:
    """The same for a retry, and out of reach of whoever knows only the invitation."""
    return f"seat_{_spelt(new_key(retry_secret, invitation.strip()))}"


def hashed(secret: str) -> bytes:
    """The secrets are 256 random bits, so a fast hash without a salt gives nothing away."""
    return hashlib.sha256(secret.strip().encode()).digest()


def _spelt(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()
