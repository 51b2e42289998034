"""A certificate authority for one run, and the variables that make a child process trust it."""

import re
import secrets
import ssl
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

import certifi
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

_PEM = serialization.Encoding.PEM
_CERTIFICATE = re.compile(rb"-----BEGIN [A-Z ]*CERTIFICATE-----[^-]+-----END [A-Z ]+-----")
_GENERAL = ("SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE")
"""A client whose own variable is unset may read one of these."""
_REPLACING = (*_GENERAL, "AWS_CA_BUNDLE", "NIX_SSL_CERT_FILE")
"""Each names the only roots that a client trusts."""
_ADDING = ("NODE_EXTRA_CA_CERTS", "DENO_CERT")
"""Each names roots that a client trusts beside its own."""
_SIGNS_CERTIFICATES = x509.KeyUsage(
    digital_signature=True,
    key_cert_sign=True,
    crl_sign=True,
    content_commitment=False,
    key_encipherment=False,
    data_encipherment=False,
    key_agreement=False,
    encipher_only=False,
    decipher_only=False,
)


class Authority:
    """Its key is never written. What it does write goes in `folder`, which the caller deletes."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._key = ec.generate_private_key(ec.SECP256R1())
        # Clients find a root by its name, and one run may be inside another.
        self._name = _named(f"hopreplay {secrets.token_hex(8)}")
        self._contexts: dict[str, ssl.SSLContext] = {}
        self._root = self._signed(
            self._name,
            self._key,
            (x509.BasicConstraints(ca=True, path_length=0), True),
            (_SIGNS_CERTIFICATES, True),
        )

    def context_for(self, host: str) -> ssl.SSLContext:
        """Return the TLS settings of a server that has a certificate for `host`."""
        if host not in self._contexts:
            key, password = ec.generate_private_key(ec.SECP256R1()), secrets.token_hex().encode()
            leaf = self._signed(
                _named("hopreplay's scripted model"),
                key,
                (x509.BasicConstraints(ca=False, path_length=None), True),
                (x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False),
                (x509.SubjectAlternativeName([_alternative_name(host)]), False),
            )
            # `ssl` takes a key only from a file, so it is encrypted for that moment.
            encryption = serialization.BestAvailableEncryption(password)
            file = self._folder / "leaf.pem"
            file.write_bytes(
                leaf + key.private_bytes(_PEM, serialization.PrivateFormat.PKCS8, encryption)
            )
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(file, password=password)
            file.unlink()
            context.set_alpn_protocols(["http/1.1"])
            self._contexts[host] = context
        return self._contexts[host]

    def variables(self, given: Mapping[str, str], root: Path) -> dict[str, str]:
        """Return the variables by which a client trusts this authority, and all that it did before.

        `given` is the environment that the client would have had, and `root` its working folder.
        """
        own = {name: root / given[name] for name in (*_REPLACING, *_ADDING) if given.get(name)}
        usual = [
            Path(certifi.where()),
            Path(ssl.get_default_verify_paths().openssl_cafile),
            *(own[name] for name in _GENERAL if name in own),
            *(root / each for each in given.get("SSL_CERT_DIR", "").split(":") if each),
        ]
        bundles: dict[tuple[Path, ...], str] = {}
        variables = {}
        for name in (*_REPLACING, *_ADDING):
            if name in own and not own[name].exists():
                continue  # a service may yet write it
            sources = (own[name],) if name in own else tuple(usual) if name in _REPLACING else ()
            if sources not in bundles:
                file = self._folder / f"roots-{len(bundles)}.pem"
                file.write_bytes(b"\n".join([*_certificates_in(sources), self._root]))
                bundles[sources] = str(file)
            variables[name] = bundles[sources]
        return variables

    def _signed(
        self,
        subject: x509.Name,
        key: ec.EllipticCurvePrivateKey,
        *extensions: tuple[x509.ExtensionType, bool],
    ) -> bytes:
        """Return a certificate as PEM. With each extension comes whether it is critical."""
        now = datetime.now(UTC)
        builder = x509.CertificateBuilder(
            issuer_name=self._name,
            subject_name=subject,
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=now - timedelta(days=1),
            not_valid_after=now + timedelta(days=7),
        )
        for extension, critical in (
            *extensions,
            (x509.SubjectKeyIdentifier.from_public_key(key.public_key()), False),
            (x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key()), False),
        ):
            builder = builder.add_extension(extension, critical)
        return builder.sign(self._key, hashes.SHA256()).public_bytes(_PEM)


def _named(name: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)])


def _alternative_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host)


def _certificates_in(sources: Iterable[Path]) -> list[bytes]:
    """Return each certificate once. In a folder, OpenSSL reads the files named by a hash."""
    found: list[bytes] = []
    for source in sources:
        for file in source.glob("*.[0-9]") if source.is_dir() else [source]:
            with suppress(OSError):
                found += _CERTIFICATE.findall(file.read_bytes())
    return list(dict.fromkeys(found))
