import java.security.*;
import java.security.spec.*;
import java.util.Arrays;

/**
 * A signing key and an encryption key that are kept together, where one RSA key did both jobs.
 * An encoded key is the signing key's DER, then the encryption key's.
 */
public final class PqKeyPair {
    public static final String ALGORITHM = "ML-DSA-65 and " + PqHpke.ALGORITHM;

    private PqKeyPair() {}

    private sealed interface Both extends Key {
        Key signing();
        Key sealing();

        default String getAlgorithm() { return ALGORITHM; }
        default String getFormat() { return signing().getFormat(); }

        default byte[] getEncoded() {
            byte[] first = signing().getEncoded(), second = sealing().getEncoded();
            byte[] both = Arrays.copyOf(first, first.length + second.length);
            System.arraycopy(second, 0, both, first.length, second.length);
            return both;
        }
    }

    private record Public(PublicKey signing, PublicKey sealing) implements Both, PublicKey {}

    private record Private(PrivateKey signing, PrivateKey sealing) implements Both, PrivateKey {}

    public static PrivateKey signing(PrivateKey key) throws InvalidKeyException { return (PrivateKey) both(key).signing(); }
    public static PublicKey verifying(PublicKey key) throws InvalidKeyException { return (PublicKey) both(key).signing(); }
    public static Key sealing(Key key) throws InvalidKeyException { return both(key).sealing(); }

    public static KeyPairGenerator keyPairGenerator() throws NoSuchAlgorithmException {
        KeyPairGenerator signing = KeyPairGenerator.getInstance("ML-DSA-65"), sealing = PqHpke.keyPairGenerator();
        return new KeyPairGenerator(ALGORITHM) {
            @Override
            public void initialize(AlgorithmParameterSpec only, SecureRandom unused) {}

            @Override
            public KeyPair generateKeyPair() {
                KeyPair first = signing.generateKeyPair(), second = sealing.generateKeyPair();
                return new KeyPair(new Public(first.getPublic(), second.getPublic()), new Private(first.getPrivate(), second.getPrivate()));
            }
        };
    }

    public static final class Factory {
        private final KeyFactory signing;
        private final PqHpke.Factory sealing;

        public Factory() throws NoSuchAlgorithmException {
            signing = KeyFactory.getInstance("ML-DSA-65");
            sealing = new PqHpke.Factory();
        }

        public PublicKey generatePublic(KeySpec spec) throws InvalidKeySpecException {
            byte[][] parts = split(spec);
            return new Public(signing.generatePublic(new X509EncodedKeySpec(parts[0])), sealing.generatePublic(new X509EncodedKeySpec(parts[1])));
        }

        public PrivateKey generatePrivate(KeySpec spec) throws InvalidKeySpecException {
            byte[][] parts = split(spec);
            return new Private(signing.generatePrivate(new PKCS8EncodedKeySpec(parts[0])), sealing.generatePrivate(new PKCS8EncodedKeySpec(parts[1])));
        }
    }

    private static Both both(Key key) throws InvalidKeyException {
        if (key instanceof Both both) return both;
        throw new InvalidKeyException("This is not an " + ALGORITHM + " key");
    }

    /** Cuts after the first DER value, whose length takes at most two bytes. */
    private static byte[][] split(KeySpec spec) throws InvalidKeySpecException {
        byte[] der = spec instanceof EncodedKeySpec given ? given.getEncoded() : new byte[0];
        int form = der.length < 4 ? 0xff : der[1] & 0xff;
        int end = form < 0x80 ? 2 + form
                : form == 0x81 ? 3 + (der[2] & 0xff)
                : form == 0x82 ? 4 + ((der[2] & 0xff) << 8 | der[3] & 0xff)
                : der.length;
        if (end >= der.length) throw new InvalidKeySpecException("This is not an " + ALGORITHM + " key");
        return new byte[][] {Arrays.copyOf(der, end), Arrays.copyOfRange(der, end, der.length)};
    }
}
