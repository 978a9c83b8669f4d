/* Writes and reads an envelope for code that takes a file in pieces. The whole message is held in memory. */
#ifndef AES_ENVELOPE_FILE_H
#define AES_ENVELOPE_FILE_H

#include <stdio.h>

#include "aes_envelope.h"

struct aes_envelope_file {
    struct aes_envelope envelope;
    int encrypts;
    unsigned char *held;
    size_t held_len;
    size_t room;
    int failed;
};

/* Wipes and frees the pieces. A function that gives up between two pieces should call this. */
static inline void aes_envelope_drop(struct aes_envelope_file *file)
{
    OPENSSL_clear_free(file->held, file->room);
    file->held = NULL;
    file->held_len = file->room = 0;
}

/* Keeps one piece, and gives nothing out. */
static inline int aes_envelope_hold(struct aes_envelope_file *file, int *out_len, const unsigned char *in, int in_len)
{
    size_t needed = file->held_len + (size_t)in_len;
    *out_len = 0;
    file->failed |= in_len < 0 || needed > INT_MAX / 2;
    if (!file->failed && needed > file->room) {
        unsigned char *larger = (unsigned char *)OPENSSL_clear_realloc(file->held, file->room, 2 * needed);
        file->failed = larger == NULL;
        if (larger) {
            file->held = larger;
            file->room = 2 * needed;
        }
    }
    if (file->failed) aes_envelope_drop(file);
    else if (in_len > 0) memcpy(file->held + file->held_len, in, (size_t)in_len);
    if (!file->failed) file->held_len = needed;
    return !file->failed;
}

/* Writes the whole result to `out` itself, and so leaves nothing in the caller's buffer. */
static inline int aes_envelope_flush(struct aes_envelope_file *file, EVP_CIPHER_CTX *ctx, FILE *out, int *out_len)
{
    size_t room = file->held_len + AES_ENVELOPE_OVERHEAD + EVP_MAX_BLOCK_LENGTH;
    unsigned char *result = file->failed ? NULL : (unsigned char *)OPENSSL_malloc(room);
    const unsigned char *in = file->held ? file->held : aes_envelope_header;
    int len = 0, last = 0, in_len = (int)file->held_len;
    int ok = result
        && (file->encrypts ? aes_envelope_seal(&file->envelope, ctx, result, &len, in, in_len)
                           : aes_envelope_open(&file->envelope, ctx, result, &len, in, in_len))
        && aes_envelope_final(&file->envelope, ctx, result + len, &last) == 1
        && fwrite(result, 1, (size_t)(len + last), out) == (size_t)(len + last);
    OPENSSL_clear_free(result, room);
    aes_envelope_drop(file);
    *out_len = 0;
    return ok;
}

#endif
