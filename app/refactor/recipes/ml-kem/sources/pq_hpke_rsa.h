/* pq_hpke.h behind the calls of OpenSSL's RSA type. Those take no size for their result, so these are told its room. */
#ifndef PQ_HPKE_RSA_H
#define PQ_HPKE_RSA_H

#include "pq_hpke.h"

/* The old keys are made empty and filled later. */
static inline PQ_HPKE_KEY *pq_hpke_key_new(void) { return (PQ_HPKE_KEY *)OPENSSL_zalloc(sizeof(PQ_HPKE_KEY)); }

/* Takes over `key`. It goes into `*existing` where there is one, as with OpenSSL's readers. */
static inline PQ_HPKE_KEY *pq_hpke_key_into(PQ_HPKE_KEY *key, PQ_HPKE_KEY **existing) {
    if (!key || !existing) return key;
    if (!*existing) return *existing = key;
    **existing = *key;
    pq_hpke_key_free(key);
    return *existing;
}

static inline int pq_hpke_key_fill(PQ_HPKE_KEY *key) { return key && pq_hpke_key_into(pq_hpke_key_generate(), &key); }

/* Gives the ciphertext's length, or -1. */
static inline int pq_hpke_public_encrypt(int size, const unsigned char *in, unsigned char *out, size_t room, const PQ_HPKE_KEY *key) {
    static const unsigned char empty[32] = {0};
    /* ML-KEM would accept the zeros of a key that was never filled. */
    PQ_HPKE_CTX *context = key && memcmp(key->public_key, empty, sizeof empty) != 0 ? pq_hpke_ctx_new(key) : NULL;
    /* A message that RSA had no room for would not fit the reader's buffer either. */
    int ok = out && size >= 0 && (size_t)size + PQ_HPKE_MAX_OVERHEAD <= room && pq_hpke_encrypt(context, out, &room, in, (size_t)size);
    pq_hpke_ctx_free(context);
    return ok ? (int)room : -1;
}

/* Gives the message's length, or -1. */
static inline int pq_hpke_private_decrypt(int size, const unsigned char *in, unsigned char *out, size_t room, const PQ_HPKE_KEY *key) {
    PQ_HPKE_CTX *context = pq_hpke_ctx_new(key);
    int ok = out && size >= 0 && pq_hpke_decrypt(context, out, &room, in, (size_t)size);
    pq_hpke_ctx_free(context);
    return ok ? (int)room : -1;
}

#endif
