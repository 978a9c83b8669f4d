"""A signing key and an encryption key that are kept together, where one RSA key did both jobs.

An encoded key is the signing key's DER, then the encryption key's. Needs cryptography 50 or later.
To make a key pair: python pq_key_pair.py PRIVATE.pem PUBLIC.pem
"""

import base64
import os
import re
import sys

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization as _reader
from cryptography.hazmat.primitives.asymmetric.mldsa import MLDSA65PrivateKey as _Private, MLDSA65PublicKey as _Public
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

import pq_hpke


class BadSignature(InvalidSignature, ValueError):
    """Both of the errors by which libraries turn a signature down."""


class PublicKey:
    def __init__(self, signing, sealing):
        self._signing, self._sealing = signing, sealing

    def __eq__(self, other):
        return isinstance(other, PublicKey) and self.export_key() == other.export_key()

    def public_key(self) -> "PublicKey":
        return self

    def encrypt(self, plaintext: bytes) -> bytes:
        return self._sealing.encrypt(plaintext)

    def verify(self, signature: bytes, data: bytes) -> None:
        if not self.is_valid(signature, data):
            raise BadSignature("Invalid signature")

    def is_valid(self, signature: bytes, data: bytes) -> bool:
        try:
            self._signing.verify(signature, data)
        except InvalidSignature:
            return False
        return True

    def public_bytes(self, encoding, format) -> bytes:
        return self.export_key("PEM" if encoding == Encoding.PEM else "DER")

    def export_key(self, format: str = "PEM") -> bytes:
        signing = self._signing.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
        return _encode("PUBLIC KEY", signing + self._sealing.export_key("DER"), format)


class PrivateKey:
    def __init__(self, signing, sealing):
        self._signing, self._sealing = signing, sealing
        self._public = PublicKey(signing.public_key(), sealing.public_key())
        self.encrypt, self.verify, self.is_valid = self._public.encrypt, self._public.verify, self._public.is_valid

    @classmethod
    def generate(cls) -> "PrivateKey":
        return cls(_Private.generate(), pq_hpke.PrivateKey.generate())

    def public_key(self) -> PublicKey:
        return self._public

    def decrypt(self, ciphertext: bytes) -> bytes:
        return self._sealing.decrypt(ciphertext)

    def sign(self, data: bytes) -> bytes:
        return self._signing.sign(data)

    def private_bytes(self, encoding, format, encryption_algorithm) -> bytes:
        if not isinstance(encryption_algorithm, NoEncryption):
            raise ValueError("Use encrypted_pkcs8.private_bytes to store this key under a password")
        return self.export_key("PEM" if encoding == Encoding.PEM else "DER")

    def export_key(self, format: str = "PEM") -> bytes:
        signing = self._signing.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption())
        return _encode("PRIVATE KEY", signing + self._sealing.export_key("DER"), format)


def load_key(data):
    """Reads either half, as PEM or DER."""
    der = data.encode() if isinstance(data, str) else bytes(data)
    if pem := re.search(rb"-----BEGIN [A-Z ]+-----(.*?)-----END", der, re.DOTALL):
        der = base64.b64decode(pem[1])
    split = _length_of_first(der)
    sealing = pq_hpke.load_key(der[split:])
    is_private = isinstance(sealing, pq_hpke.PrivateKey)
    try:
        signing = _reader.load_der_private_key(der[:split], None) if is_private else _reader.load_der_public_key(der[:split])
    except UnsupportedAlgorithm as error:
        raise ValueError(str(error)) from None
    if not isinstance(signing, (_Private, _Public)):
        raise ValueError("The signing key is of another algorithm")
    return (PrivateKey if is_private else PublicKey)(signing, sealing)


def load_private_key(data) -> PrivateKey:
    if not isinstance(key := load_key(data), PrivateKey):
        raise ValueError("A private key is needed")
    return key


def load_public_key(data) -> PublicKey:
    if not isinstance(key := load_key(data), PublicKey):
        raise ValueError("A public key is needed")
    return key


def _length_of_first(der: bytes) -> int:
    first = int.from_bytes(der[1:2], "big")
    count = max(first - 0x80, 0)
    return 2 + count + (int.from_bytes(der[2 : 2 + count], "big") if count else first)


def _encode(label: str, der: bytes, format: str) -> bytes:
    lines = re.findall(".{1,64}", base64.b64encode(der).decode())
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----", ""]).encode() if format == "PEM" else der


if __name__ == "__main__":
    _private = PrivateKey.generate()
    with open(sys.argv[1], "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as _file:
        _file.write(_private.export_key())
    with open(sys.argv[2], "xb") as _file:
        _file.write(_private.public_key().export_key())
