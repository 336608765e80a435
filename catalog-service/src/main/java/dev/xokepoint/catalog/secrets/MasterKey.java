package dev.xokepoint.catalog.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.nimbusds.jose.EncryptionMethod;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWEAlgorithm;
import com.nimbusds.jose.JWEHeader;
import com.nimbusds.jose.JWEObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.DirectDecrypter;
import com.nimbusds.jose.crypto.DirectEncrypter;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import java.text.ParseException;

/// Encrypts what the database must not reveal, as a JWE with AES-256-GCM. The key itself is never stored there.
public final class MasterKey {
    private static final int MIN_LENGTH = 32;

    private final byte[] key;

    public MasterKey(Settings settings) {
        String secret = settings.require("MASTER_KEY");
        if (secret.length() < MIN_LENGTH) {
            throw new StartException(
                    Settings.PREFIX + "MASTER_KEY must be at least " + MIN_LENGTH + " random characters.");
        }
        key = Hashing.sha256().hashString(secret, UTF_8).asBytes();
    }

    public String seal(String plain) {
        var sealed = new JWEObject(new JWEHeader(JWEAlgorithm.DIR, EncryptionMethod.A256GCM), new Payload(plain));
        try {
            sealed.encrypt(new DirectEncrypter(key));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return sealed.serialize();
    }

    public String open(String sealed) {
        try {
            var jwe = JWEObject.parse(sealed);
            jwe.decrypt(new DirectDecrypter(key));
            return jwe.getPayload().toString();
        } catch (JOSEException | ParseException e) {
            throw new StartException(
                    Settings.PREFIX + "MASTER_KEY is not the key that this database's secrets were encrypted with.", e);
        }
    }
}
