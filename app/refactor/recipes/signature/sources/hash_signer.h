/* Starts an EVP_PKEY_CTX for ML-DSA-65, which signs the bytes that it is given as its message.
 * A key of any other kind fails. Needs OpenSSL 3.5 or later. As in OpenSSL, 1 means success. */
#ifndef HASH_SIGNER_H
#define HASH_SIGNER_H

#include <openssl/evp.h>

#if OPENSSL_VERSION_NUMBER < 0x30500000L
#error "ML-DSA-65 needs OpenSSL 3.5 or later"
#endif

static inline int hash_signer_start(EVP_PKEY_CTX *ctx, int signs) {
    EVP_PKEY *key = ctx ? EVP_PKEY_CTX_get0_pkey(ctx) : NULL;
    EVP_SIGNATURE *algorithm = key && EVP_PKEY_is_a(key, "ML-DSA-65") ? EVP_SIGNATURE_fetch(NULL, "ML-DSA-65", NULL) : NULL;
    int ok = algorithm && (signs ? EVP_PKEY_sign_message_init(ctx, algorithm, NULL)
                                 : EVP_PKEY_verify_message_init(ctx, algorithm, NULL)) == 1;
    EVP_SIGNATURE_free(algorithm);
    return ok;
}

static inline int hash_sign_init(EVP_PKEY_CTX *ctx) { return hash_signer_start(ctx, 1); }

static inline int hash_verify_init(EVP_PKEY_CTX *ctx) { return hash_signer_start(ctx, 0); }

#endif
