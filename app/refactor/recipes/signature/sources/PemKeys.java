import java.io.IOException;
import java.security.*;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.openssl.PEMException;
import org.bouncycastle.openssl.PEMKeyPair;

/** Stands in for JcaPEMKeyConverter, and reads keys of the new algorithm alone. */
final class PemKeys {
    /** The new algorithm has its own provider. */
    PemKeys setProvider(Object unused) {
        return this;
    }

    PrivateKey getPrivateKey(PrivateKeyInfo info) throws PEMException {
        try {
            return KeyFactory.getInstance("ML-DSA-65").generatePrivate(new PKCS8EncodedKeySpec(info.getEncoded()));
        } catch (GeneralSecurityException | IOException error) {
            throw new PEMException("This is not a private key of the new algorithm", error);
        }
    }

    PublicKey getPublicKey(SubjectPublicKeyInfo info) throws PEMException {
        try {
            return KeyFactory.getInstance("ML-DSA-65").generatePublic(new X509EncodedKeySpec(info.getEncoded()));
        } catch (GeneralSecurityException | IOException error) {
            throw new PEMException("This is not a public key of the new algorithm", error);
        }
    }

    KeyPair getKeyPair(PEMKeyPair pair) throws PEMException {
        return new KeyPair(getPublicKey(pair.getPublicKeyInfo()), getPrivateKey(pair.getPrivateKeyInfo()));
    }
}
