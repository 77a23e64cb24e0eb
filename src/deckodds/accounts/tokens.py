"""Random secrets, and proofs that someone was given one."""

import hashlib
import hmac
import secrets


def new_token() -> str:
    return secrets.token_urlsafe(32)


def new_id() -> str:
    return secrets.token_hex(16)


def digest(text: str) -> str:
    return hashlib.sha256(_bytes(text)).hexdigest()


def proof_of(secret: str) -> str:
    """A proof of knowing the secret. It is salted, so a compressed page's size leaks none of it."""
    return _signed(secrets.token_hex(16), secret)


def proves(proof: str, secret: str) -> bool:
    expected = _signed(proof.partition(".")[0], secret)
    return hmac.compare_digest(_bytes(proof), _bytes(expected)) and bool(secret)


def _signed(salt: str, secret: str) -> str:
    return f"{salt}.{hmac.new(_bytes(secret), _bytes(salt), 'sha256').hexdigest()}"


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
