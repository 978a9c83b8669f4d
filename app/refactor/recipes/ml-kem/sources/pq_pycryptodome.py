"""Gives the new keys the ways of PyCryptodome's: passphrases, and a sentinel for a failed decryption."""

from cryptography.hazmat.primitives import serialization

import encrypted_pkcs8
import pq_hpke


def _bytes(text):
    return text.encode("latin-1") if isinstance(text, str) else text


def export_key(key, format="PEM", passphrase=None, **_old_options) -> bytes:
    if format not in ("PEM", "DER"):
        raise ValueError(f"The new key has no {format} form")
    if not passphrase or isinstance(key, pq_hpke.PublicKey):
        return key.export_key(format)
    encryption = serialization.BestAvailableEncryption(_bytes(passphrase))
    encoding = getattr(serialization.Encoding, format)
    return encrypted_pkcs8.private_bytes(key, encoding, serialization.PrivateFormat.PKCS8, encryption)


def import_key(data, passphrase=None):
    try:
        return pq_hpke.load_key(data)
    except ValueError:
        if not passphrase:
            raise
    try:
        return pq_hpke.load_key(encrypted_pkcs8.decrypt(_bytes(data), _bytes(passphrase)))
    except TypeError as error:
        raise ValueError(str(error)) from None


def decrypt(key, ciphertext, sentinel):
    try:
        return key.decrypt(ciphertext)
    except ValueError:
        return sentinel
