/*
 * ML-DSA-65 behind the calls of OpenSSL's RSA and EC_KEY. It signs the hash that it is given, as its message.
 * Keys are written as PKCS #8 and SubjectPublicKeyInfo, and one of another algorithm is not read.
 */
#ifndef PQ_KEY_H
#define PQ_KEY_H

#include <stdio.h>

#include <openssl/evp.h>
#include <openssl/pem.h>

#if OPENSSL_VERSION_NUMBER < 0x30500000L
#error "ML-DSA-65 needs OpenSSL 3.5 or later"
#endif

#define PQ_KEY_ALGORITHM "ML-DSA-65"
#define PQ_KEY_SIGNATURE_SIZE 3309

/* The old keys are made empty and filled later, which an EVP_PKEY cannot be. */
typedef struct pq_key {
    EVP_PKEY *key;
} PQ_KEY;

static inline PQ_KEY *pq_key_new(void)
{
    return (PQ_KEY *)OPENSSL_zalloc(sizeof(PQ_KEY));
}

static inline void pq_key_free(PQ_KEY *holder)
{
    if (holder) EVP_PKEY_free(holder->key);
    OPENSSL_free(holder);
}

/* Takes over `key`. It goes into `*existing` where there is one, as with OpenSSL's readers. */
static inline PQ_KEY *pq_key_of(EVP_PKEY *key, PQ_KEY **existing)
{
    PQ_KEY *holder = NULL;
    if (key && EVP_PKEY_is_a(key, PQ_KEY_ALGORITHM)) holder = existing && *existing ? *existing : pq_key_new();
    EVP_PKEY_free(holder ? holder->key : key);
    if (holder) holder->key = key;
    if (holder && existing) *existing = holder;
    return holder;
}

static inline PQ_KEY *pq_key_generate(PQ_KEY *existing)
{
    return pq_key_of(EVP_PKEY_Q_keygen(NULL, NULL, PQ_KEY_ALGORITHM), &existing);
}

static inline int pq_key_fill(PQ_KEY *holder)
{
    return holder && pq_key_generate(holder);
}

static inline EVP_PKEY *pq_key_inner(const PQ_KEY *holder)
{
    return holder ? holder->key : NULL;
}

static inline int pq_key_size(const PQ_KEY *holder)
{
    return holder ? PQ_KEY_SIGNATURE_SIZE : 0;
}

/* `signature` must have room for PQ_KEY_SIGNATURE_SIZE bytes. */
static inline int pq_key_sign(const unsigned char *hash, size_t hash_len, unsigned char *signature,
                              unsigned int *signature_len, const PQ_KEY *holder)
{
    size_t length = PQ_KEY_SIGNATURE_SIZE;
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();
    int ok = ctx && pq_key_inner(holder) && EVP_DigestSignInit(ctx, NULL, NULL, NULL, holder->key) == 1
        && EVP_DigestSign(ctx, signature, &length, hash, hash_len) == 1;
    EVP_MD_CTX_free(ctx);
    if (ok) *signature_len = (unsigned int)length;
    return ok;
}

static inline int pq_key_verify(const unsigned char *hash, size_t hash_len, const unsigned char *signature,
                                size_t signature_len, const PQ_KEY *holder)
{
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();
    int ok = ctx && pq_key_inner(holder) && EVP_DigestVerifyInit(ctx, NULL, NULL, NULL, holder->key) == 1
        && EVP_DigestVerify(ctx, signature, signature_len, hash, hash_len) == 1;
    EVP_MD_CTX_free(ctx);
    return ok;
}

#endif
