//go:build go1.22

// Package mldsa65 gives ML-DSA-65 keys as byte slices, with the same functions as crypto/ed25519.
//
// It needs Go 1.27 or later.
package mldsa65

import (
	"bytes"
	"crypto"
	"crypto/mldsa"
	"crypto/subtle"
	"crypto/x509"
	"errors"
	"io"
)

const (
	PublicKeySize  = mldsa.MLDSA65PublicKeySize
	PrivateKeySize = mldsa.PrivateKeySize
	SeedSize       = mldsa.PrivateKeySize
	SignatureSize  = mldsa.MLDSA65SignatureSize
)

var errWrongKey = errors.New("mldsa65: not an ML-DSA-65 key")

// PrivateKey is a seed.
type PrivateKey []byte

// PublicKey is encoded as in FIPS 204.
type PublicKey []byte

// GenerateKey generates a key pair, always from the system's secure random source.
func GenerateKey(io.Reader) (PublicKey, PrivateKey, error) {
	key, err := mldsa.GenerateKey(mldsa.MLDSA65())
	if err != nil {
		return nil, nil, err
	}
	return key.PublicKey().Bytes(), key.Bytes(), nil
}

// NewKeyFromSeed returns the private key for a seed of SeedSize bytes.
func NewKeyFromSeed(seed []byte) PrivateKey { return bytes.Clone(seed) }

// Seed returns the key's seed.
func (key PrivateKey) Seed() []byte { return bytes.Clone(key) }

// Public returns a PublicKey. It panics if the key is malformed.
func (key PrivateKey) Public() crypto.PublicKey {
	private, err := mldsa.NewPrivateKey(mldsa.MLDSA65(), key)
	if err != nil {
		panic(err)
	}
	return PublicKey(private.PublicKey().Bytes())
}

// Sign signs the whole message. It implements crypto.Signer.
func (key PrivateKey) Sign(_ io.Reader, message []byte, options crypto.SignerOpts) ([]byte, error) {
	private, err := mldsa.NewPrivateKey(mldsa.MLDSA65(), key)
	if err != nil {
		return nil, err
	}
	return private.Sign(nil, message, options)
}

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

// Sign signs the message. It panics if the key is malformed.
func Sign(key PrivateKey, message []byte) []byte {
	signature, err := key.Sign(nil, message, nil)
	if err != nil {
		panic(err)
	}
	return signature
}

// Verify reports whether the signature is valid.
func Verify(key PublicKey, message, signature []byte) bool {
	public, err := mldsa.NewPublicKey(mldsa.MLDSA65(), key)
	return err == nil && mldsa.Verify(public, message, signature, nil) == nil
}

// MarshalPKCS8PrivateKey encodes a PrivateKey for a "PRIVATE KEY" block.
func MarshalPKCS8PrivateKey(key any) ([]byte, error) {
	seed, _ := key.(PrivateKey)
	private, err := mldsa.NewPrivateKey(mldsa.MLDSA65(), seed)
	if err != nil {
		return nil, errWrongKey
	}
	return x509.MarshalPKCS8PrivateKey(private)
}

// MarshalPKIXPublicKey encodes a PublicKey for a "PUBLIC KEY" block.
func MarshalPKIXPublicKey(key any) ([]byte, error) {
	encoded, _ := key.(PublicKey)
	public, err := mldsa.NewPublicKey(mldsa.MLDSA65(), encoded)
	if err != nil {
		return nil, errWrongKey
	}
	return x509.MarshalPKIXPublicKey(public)
}

// ParsePKCS8PrivateKey returns a PrivateKey.
func ParsePKCS8PrivateKey(der []byte) (any, error) {
	key, err := x509.ParsePKCS8PrivateKey(der)
	if private, ok := key.(*mldsa.PrivateKey); ok && private.PublicKey().Parameters() == mldsa.MLDSA65() {
		return PrivateKey(private.Bytes()), nil
	}
	return nil, errors.Join(errWrongKey, err)
}

// ParsePKIXPublicKey returns a PublicKey.
func ParsePKIXPublicKey(der []byte) (any, error) {
	key, err := x509.ParsePKIXPublicKey(der)
	if public, ok := key.(*mldsa.PublicKey); ok && public.Parameters() == mldsa.MLDSA65() {
		return PublicKey(public.Bytes()), nil
	}
	return nil, errors.Join(errWrongKey, err)
}
