package main

import "math/big"

// splitSignature carries a signature in two integers of equal length, where the code kept ECDSA's r and s.
// Each starts with a byte that protects its leading zeros. A 2 says that s ends in a filling zero.
func splitSignature(signature []byte, err error) (r, s *big.Int, _ error) {
	if err != nil {
		return nil, nil, err
	}
	half := (len(signature) + 1) / 2
	first, second := make([]byte, 1+half), make([]byte, 1+half)
	first[0], second[0] = byte(1+len(signature)%2), 1
	copy(first[1:], signature[:half])
	copy(second[1:], signature[half:])
	return new(big.Int).SetBytes(first), new(big.Int).SetBytes(second), nil
}

// joinSignature gives nil, which never verifies, for integers that splitSignature cannot have made.
func joinSignature(r, s *big.Int) []byte {
	if r == nil || s == nil || r.Sign() <= 0 || s.Sign() <= 0 {
		return nil
	}
	first, second := r.Bytes(), s.Bytes()
	if len(first) != len(second) || len(first) < 2 || first[0] > 2 || second[0] != 1 {
		return nil
	}
	signature := append(first[1:], second[1:]...)
	if first[0] == 1 {
		return signature
	}
	if signature[len(signature)-1] != 0 {
		return nil
	}
	return signature[:len(signature)-1]
}
