//go:build go1.22

// Package composite implements Composite ML-DSA signatures (RFC 10073): a signature is valid only if
// ML-DSA and the classical algorithm both verify.
//
// It needs Go 1.27 or later. Keys and signatures work in any other implementation of the standard.
package composite

import (
	"bytes"
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/mldsa"
	"crypto/rand"
	"crypto/rsa"
	_ "crypto/sha256"
	_ "crypto/sha512"
	"crypto/subtle"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"errors"
	"io"
	"slices"
)

const algorithm = "MLDSA65-ECDSA-P256-SHA512"

var suite = map[string]struct {
	oidArc        int
	mlDSA         mldsa.Parameters
	preHash, hash crypto.Hash
	rsaBits       int
	curve         elliptic.Curve
	curveOID      asn1.ObjectIdentifier
}{
	"MLDSA44-ECDSA-P256-SHA256":  {40, mldsa.MLDSA44(), crypto.SHA256, crypto.SHA256, 0, elliptic.P256(), oidP256},
	"MLDSA65-RSA3072-PSS-SHA512": {41, mldsa.MLDSA65(), crypto.SHA512, crypto.SHA256, 3072, nil, nil},
	"MLDSA65-ECDSA-P256-SHA512":  {45, mldsa.MLDSA65(), crypto.SHA512, crypto.SHA256, 0, elliptic.P256(), oidP256},
	"MLDSA87-ECDSA-P384-SHA512":  {49, mldsa.MLDSA87(), crypto.SHA512, crypto.SHA384, 0, elliptic.P384(), oidP384},
}[algorithm]

var (
	oidP256     = asn1.ObjectIdentifier{1, 2, 840, 10045, 3, 1, 7}
	oidP384     = asn1.ObjectIdentifier{1, 3, 132, 0, 34}
	identifier  = pkix.AlgorithmIdentifier{Algorithm: asn1.ObjectIdentifier{1, 3, 6, 1, 5, 5, 7, 6, suite.oidArc}}
	label       = &mldsa.Options{Context: "COMPSIG-" + algorithm}
	pss         = &rsa.PSSOptions{SaltLength: 32, Hash: crypto.SHA256}
	errWrongKey = errors.New("composite: not an " + algorithm + " key")
	errInvalid  = errors.New("composite: invalid signature")
)

// PrivateKey is the ML-DSA seed followed by the classical private key.
type PrivateKey []byte

// PublicKey is the ML-DSA public key followed by the classical public key.
type PublicKey []byte

// NewKey generates a private key.
func NewKey() (PrivateKey, error) {
	postQuantum, err := mldsa.GenerateKey(suite.mlDSA)
	if err != nil {
		return nil, err
	}
	classical, err := newClassicalKey()
	if err != nil {
		return nil, err
	}
	return slices.Concat(postQuantum.Bytes(), classical), nil
}

// GenerateKey generates a key pair, always from the system's secure random source.
func GenerateKey(io.Reader) (PublicKey, PrivateKey, error) {
	key, err := NewKey()
	return key.PublicKey(), key, err
}

// PublicKey returns the public half, or nil if the key is malformed.
func (key PrivateKey) PublicKey() PublicKey {
	postQuantum, classical, err := key.halves()
	if err != nil {
		return nil
	}
	var encoded []byte
	switch public := classical.Public().(type) {
	case *rsa.PublicKey:
		encoded = x509.MarshalPKCS1PublicKey(public)
	case *ecdsa.PublicKey:
		if encoded, err = public.Bytes(); err != nil {
			return nil
		}
	}
	return slices.Concat(postQuantum.PublicKey().Bytes(), encoded)
}

// Public implements crypto.Signer.
func (key PrivateKey) Public() crypto.PublicKey { return key.PublicKey() }

// Equal reports whether the keys are the same.
func (key PrivateKey) Equal(other crypto.PrivateKey) bool {
	same, ok := other.(PrivateKey)
	return ok && subtle.ConstantTimeCompare(key, same) == 1
}

// Equal reports whether the keys are the same.
func (key PublicKey) Equal(other crypto.PublicKey) bool {
	same, ok := other.(PublicKey)
	return ok && bytes.Equal(key, same)
}

// Sign signs the whole message. It implements crypto.Signer, and needs no reader or options.
func (key PrivateKey) Sign(_ io.Reader, message []byte, _ crypto.SignerOpts) ([]byte, error) {
	postQuantum, classical, err := key.halves()
	if err != nil {
		return nil, err
	}
	signed := representative(message)
	first, err := postQuantum.Sign(nil, signed, label)
	if err != nil {
		return nil, err
	}
	var options crypto.SignerOpts = suite.hash
	if suite.rsaBits > 0 {
		options = pss
	}
	second, err := classical.Sign(rand.Reader, digest(suite.hash, signed), options)
	if err != nil {
		return nil, err
	}
	return slices.Concat(first, second), nil
}

// Verify returns nil only if both halves of the signature are valid.
func (key PublicKey) Verify(message, signature []byte) error {
	postQuantum, classical, err := key.halves()
	if err != nil {
		return err
	}
	signed, size := representative(message), suite.mlDSA.SignatureSize()
	if len(signature) <= size || mldsa.Verify(postQuantum, signed, signature[:size], label) != nil {
		return errInvalid
	}
	switch public := classical.(type) {
	case *rsa.PublicKey:
		return rsa.VerifyPSS(public, suite.hash, digest(suite.hash, signed), signature[size:], pss)
	case *ecdsa.PublicKey:
		if ecdsa.VerifyASN1(public, digest(suite.hash, signed), signature[size:]) {
			return nil
		}
	}
	return errInvalid
}

// Sign signs the message. Like ed25519.Sign, it panics if the key is malformed.
func Sign(key PrivateKey, message []byte) []byte {
	signature, err := key.Sign(nil, message, nil)
	if err != nil {
		panic(err)
	}
	return signature
}

// Verify reports whether the signature is valid.
func Verify(key PublicKey, message, signature []byte) bool {
	return key.Verify(message, signature) == nil
}

type pkcs8 struct {
	Version   int
	Algorithm pkix.AlgorithmIdentifier
	Key       []byte
}

type subjectPublicKeyInfo struct {
	Algorithm pkix.AlgorithmIdentifier
	Key       asn1.BitString
}

// MarshalPKCS8PrivateKey encodes a PrivateKey for a "PRIVATE KEY" block.
func MarshalPKCS8PrivateKey(key any) ([]byte, error) {
	private, ok := key.(PrivateKey)
	if !ok {
		return nil, errWrongKey
	}
	return asn1.Marshal(pkcs8{0, identifier, private})
}

// MarshalPKIXPublicKey encodes a PublicKey for a "PUBLIC KEY" block.
func MarshalPKIXPublicKey(key any) ([]byte, error) {
	public, ok := key.(PublicKey)
	if !ok {
		return nil, errWrongKey
	}
	return asn1.Marshal(subjectPublicKeyInfo{identifier, asn1.BitString{Bytes: public, BitLength: 8 * len(public)}})
}

// ParsePKCS8PrivateKey returns a PrivateKey.
func ParsePKCS8PrivateKey(der []byte) (any, error) {
	var info pkcs8
	if _, err := asn1.Unmarshal(der, &info); err != nil || !info.Algorithm.Algorithm.Equal(identifier.Algorithm) {
		return nil, errWrongKey
	}
	if _, _, err := PrivateKey(info.Key).halves(); err != nil {
		return nil, err
	}
	return PrivateKey(info.Key), nil
}

// ParsePKIXPublicKey returns a PublicKey.
func ParsePKIXPublicKey(der []byte) (any, error) {
	var info subjectPublicKeyInfo
	if _, err := asn1.Unmarshal(der, &info); err != nil || !info.Algorithm.Algorithm.Equal(identifier.Algorithm) {
		return nil, errWrongKey
	}
	if _, _, err := PublicKey(info.Key.Bytes).halves(); err != nil {
		return nil, err
	}
	return PublicKey(bytes.Clone(info.Key.Bytes)), nil
}

// representative is what both halves sign: prefix, label, an empty context and the hash of the message.
func representative(message []byte) []byte {
	return append([]byte("CompositeAlgorithmSignatures2025"+label.Context+"\x00"), digest(suite.preHash, message)...)
}

func digest(function crypto.Hash, data []byte) []byte {
	hash := function.New()
	hash.Write(data)
	return hash.Sum(nil)
}

func newClassicalKey() ([]byte, error) {
	if suite.rsaBits > 0 {
		key, err := rsa.GenerateKey(rand.Reader, suite.rsaBits)
		if err != nil {
			return nil, err
		}
		return x509.MarshalPKCS1PrivateKey(key), nil
	}
	key, err := ecdsa.GenerateKey(suite.curve, rand.Reader)
	if err != nil {
		return nil, err
	}
	scalar, err := key.Bytes()
	if err != nil {
		return nil, err
	}
	// The standard wants an ECPrivateKey without the public point, which package x509 always adds.
	return asn1.Marshal(struct {
		Version int
		Key     []byte
		Curve   asn1.ObjectIdentifier `asn1:"explicit,tag:0"`
	}{1, scalar, suite.curveOID})
}

func (key PrivateKey) halves() (*mldsa.PrivateKey, crypto.Signer, error) {
	size := min(len(key), mldsa.PrivateKeySize)
	postQuantum, err := mldsa.NewPrivateKey(suite.mlDSA, key[:size])
	if err != nil {
		return nil, nil, errWrongKey
	}
	if classical, err := x509.ParseECPrivateKey(key[size:]); err == nil && classical.Curve == suite.curve {
		return postQuantum, classical, nil
	}
	if classical, err := x509.ParsePKCS1PrivateKey(key[size:]); err == nil && classical.N.BitLen() == suite.rsaBits {
		return postQuantum, classical, nil
	}
	return nil, nil, errWrongKey
}

func (key PublicKey) halves() (*mldsa.PublicKey, crypto.PublicKey, error) {
	size := min(len(key), suite.mlDSA.PublicKeySize())
	postQuantum, err := mldsa.NewPublicKey(suite.mlDSA, key[:size])
	if err != nil {
		return nil, nil, errWrongKey
	}
	if suite.rsaBits == 0 {
		classical, err := ecdsa.ParseUncompressedPublicKey(suite.curve, key[size:])
		return postQuantum, classical, err
	}
	if classical, err := x509.ParsePKCS1PublicKey(key[size:]); err == nil && classical.N.BitLen() == suite.rsaBits {
		return postQuantum, classical, nil
	}
	return nil, nil, errWrongKey
}
