"""Ids, seat tokens and invitations. Only hashes of the secret ones are stored."""

import base64
import hashlib
import hmac
import secrets

_ID_BYTES = 16
_SECRET_BYTES = 32


def new_match_id() -> str:
    return secrets.token_hex(_ID_BYTES)


def new_invitation() -> str:
    return "invitation_" + _spelt(secrets.token_bytes(_SECRET_BYTES))


def new_seat_token() -> str:
    return "seat_" + _spelt(secrets.token_bytes(_SECRET_BYTES))


def joined_seat_token(invitation: str, retry_secret: str) -> str:
    """The same for a retry, and out of reach of whoever knows only the invitation."""
    if not retry_secret:
        return new_seat_token()
    return "seat_" + _spelt(hmac.digest(retry_secret.encode(), invitation.strip().encode(), "sha256"))


def hashed(secret: str) -> bytes:
    """The secrets are 256 random bits, so a fast hash without a salt gives nothing away."""
    return hashlib.sha256(secret.strip().encode()).digest()


def _spelt(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()
