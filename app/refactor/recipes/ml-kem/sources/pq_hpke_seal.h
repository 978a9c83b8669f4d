/* EVP_SealInit and EVP_OpenInit for one recipient, with the cipher's key sealed by pq_hpke.h. Both return 1 on success. */
#ifndef PQ_HPKE_SEAL_H
#define PQ_HPKE_SEAL_H

#include "pq_hpke.h"

/* `room` is the size of the buffer that `*sealed` points to. */
static inline int pq_hpke_seal_init(EVP_CIPHER_CTX *cipher, const EVP_CIPHER *type, unsigned char **sealed, int *sealed_size,
                                    unsigned char *iv, PQ_HPKE_KEY **recipient, size_t room) {
    unsigned char key[EVP_MAX_KEY_LENGTH];
    PQ_HPKE_CTX *context = pq_hpke_ctx_new(*recipient);
    int ok = EVP_CIPHER_CTX_reset(cipher) == 1 && EVP_EncryptInit_ex(cipher, type, NULL, NULL, NULL) == 1 &&
             EVP_CIPHER_CTX_rand_key(cipher, key) == 1 && RAND_bytes(iv, EVP_CIPHER_CTX_get_iv_length(cipher)) == 1 &&
             pq_hpke_encrypt(context, *sealed, &room, key, (size_t)EVP_CIPHER_CTX_get_key_length(cipher)) &&
             EVP_EncryptInit_ex(cipher, NULL, NULL, key, iv) == 1;
    *sealed_size = ok ? (int)room : 0;
    pq_hpke_ctx_free(context);
    OPENSSL_cleanse(key, sizeof key);
    return ok;
}

static inline int pq_hpke_open_init(EVP_CIPHER_CTX *cipher, const EVP_CIPHER *type, const unsigned char *sealed, int sealed_size,
                                    const unsigned char *iv, const PQ_HPKE_KEY *own) {
    unsigned char key[EVP_MAX_KEY_LENGTH];
    size_t size = sizeof key;
    PQ_HPKE_CTX *context = pq_hpke_ctx_new(own);
    int ok = sealed_size >= 0 && pq_hpke_decrypt(context, key, &size, sealed, (size_t)sealed_size) &&
             EVP_CIPHER_CTX_reset(cipher) == 1 && EVP_DecryptInit_ex(cipher, type, NULL, NULL, NULL) == 1 &&
             EVP_CIPHER_CTX_set_key_length(cipher, (int)size) == 1 && EVP_DecryptInit_ex(cipher, NULL, NULL, key, iv) == 1;
    pq_hpke_ctx_free(context);
    OPENSSL_cleanse(key, sizeof key);
    return ok;
}

#endif
