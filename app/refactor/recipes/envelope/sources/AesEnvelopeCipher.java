import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.InvalidParameterSpecException;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.CipherInputStream;
import javax.crypto.CipherOutputStream;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.NoSuchPaddingException;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.IvParameterSpec;

/**
 * Stands in for a Cipher. It writes envelopes, and reads them and the old cipher's data.
 * It gives nothing out before the whole message is there.
 */
final class AesEnvelopeCipher {
    private final Cipher old;
    private final AesEnvelope sealer;
    private final int blockBytes;
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
    private Key key;
    private boolean encrypts;

    private AesEnvelopeCipher(Cipher old, AesEnvelope sealer, int blockBytes) {
        this.old = old;
        this.sealer = sealer;
        this.blockBytes = blockBytes;
    }

    static AesEnvelopeCipher over(Cipher old, int blockBytes, int ivBytes)
            throws NoSuchAlgorithmException, NoSuchPaddingException {
        return new AesEnvelopeCipher(old, new AesEnvelope(blockBytes, ivBytes), blockBytes);
    }

    void init(int mode, Key key) throws InvalidKeyException {
        if (choose(mode, key)) sealer.init(key);
        else old.init(mode, key);
    }

    void init(int mode, Key key, AlgorithmParameterSpec iv)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        if (choose(mode, key)) sealer.init(key, iv);
        else old.init(mode, key, iv);
    }

    /** An envelope has its own source of randomness. */
    void init(int mode, Key key, SecureRandom unused) throws InvalidKeyException {
        init(mode, key);
    }

    void init(int mode, Key key, AlgorithmParameterSpec iv, SecureRandom unused)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        init(mode, key, iv);
    }

    void init(int mode, Key key, AlgorithmParameters parameters, SecureRandom... unused)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        try {
            if (parameters == null) init(mode, key);
            else init(mode, key, parameters.getParameterSpec(IvParameterSpec.class));
        } catch (InvalidParameterSpecException e) {
            throw new InvalidAlgorithmParameterException(e);
        }
    }

    int getBlockSize() {
        return old.getBlockSize();
    }

    byte[] getIV() {
        return encrypts ? sealer.getIV() : old.getIV();
    }

    AlgorithmParameters getParameters() {
        if (getIV() == null) return null;
        try {
            AlgorithmParameters parameters = AlgorithmParameters.getInstance(old.getAlgorithm().split("/")[0]);
            parameters.init(new IvParameterSpec(getIV()));
            return parameters;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    byte[] update(byte[] data) {
        return update(data, 0, data.length);
    }

    byte[] update(byte[] data, int offset, int length) {
        pending.write(data, offset, length);
        return new byte[0];
    }

    byte[] doFinal() throws IllegalBlockSizeException, BadPaddingException {
        return doFinal(new byte[0]);
    }

    byte[] doFinal(byte[] data) throws IllegalBlockSizeException, BadPaddingException {
        return doFinal(data, 0, data.length);
    }

    byte[] doFinal(byte[] data, int offset, int length) throws IllegalBlockSizeException, BadPaddingException {
        update(data, offset, length);
        byte[] whole = pending.toByteArray();
        pending.reset();
        return encrypts ? sealer.doFinal(whole) : AesEnvelope.open(key, blockBytes, old, whole);
    }

    /** Exact for an envelope that is written, and enough for what is read. */
    int getOutputSize(int length) {
        int total = pending.size() + length;
        return encrypts ? total + (blockBytes > 0 ? blockBytes - total % blockBytes : 0) + 48 : total;
    }

    int update(byte[] data, int offset, int length, byte[] output, int... start) throws ShortBufferException {
        update(data, offset, length);
        return 0;
    }

    int doFinal(byte[] output, int start) throws ShortBufferException, IllegalBlockSizeException, BadPaddingException {
        return doFinal(new byte[0], 0, 0, output, start);
    }

    int doFinal(byte[] data, int offset, int length, byte[] output, int... start)
            throws ShortBufferException, IllegalBlockSizeException, BadPaddingException {
        byte[] result = doFinal(data, offset, length);
        int at = start.length > 0 ? start[0] : 0;
        if (result.length > output.length - at) throw new ShortBufferException();
        System.arraycopy(result, 0, output, at, result.length);
        return result.length;
    }

    /** Writes the result to {@code target} when it is closed. */
    CipherOutputStream writingTo(OutputStream target) {
        return new CipherOutputStream(new ByteArrayOutputStream() {
            private boolean isClosed;

            @Override
            public void close() throws IOException {
                if (isClosed) return;
                isClosed = true;
                try (OutputStream out = target) {
                    out.write(finish(toByteArray()));
                }
            }
        }) {};
    }

    /** Reads all of {@code source} when it is first read from. */
    CipherInputStream readingFrom(InputStream source) {
        return new CipherInputStream(new InputStream() {
            private InputStream result;

            @Override
            public int read() throws IOException {
                return result().read();
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                return result().read(buffer, offset, length);
            }

            @Override
            public void close() throws IOException {
                source.close();
            }

            private InputStream result() throws IOException {
                if (result == null) {
                    ByteArrayOutputStream whole = new ByteArrayOutputStream();
                    byte[] buffer = new byte[8192];
                    for (int count; (count = source.read(buffer)) >= 0; ) whole.write(buffer, 0, count);
                    result = new ByteArrayInputStream(finish(whole.toByteArray()));
                }
                return result;
            }
        }) {};
    }

    private byte[] finish(byte[] whole) throws IOException {
        try {
            return doFinal(whole);
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    private boolean choose(int mode, Key key) {
        pending.reset();
        this.key = key;
        encrypts = mode == Cipher.ENCRYPT_MODE;
        return encrypts;
    }
}
