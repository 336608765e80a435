package dev.xokepoint.catalog.issuer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.nimbusds.jose.EncryptionMethod;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWEAlgorithm;
import com.nimbusds.jose.JWEHeader;
import com.nimbusds.jose.JWEObject;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.DirectDecrypter;
import com.nimbusds.jose.crypto.DirectEncrypter;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import java.text.ParseException;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/// The key of the `local` issuer: made once, and stored encrypted under a key that is not in the database.
public final class SigningKey {
    private static final int MIN_MASTER_KEY_LENGTH = 32;

    private SigningKey() {}

    public static RSAKey load(Jdbi database, Settings settings) {
        String secret = settings.require("MASTER_KEY");
        if (secret.length() < MIN_MASTER_KEY_LENGTH) {
            throw new StartException(
                    Settings.PREFIX + "MASTER_KEY must be at least " + MIN_MASTER_KEY_LENGTH + " random characters.");
        }
        byte[] master = Hashing.sha256().hashString(secret, UTF_8).asBytes();
        try (Handle connection = database.open()) {
            if (stored(connection).isEmpty()) {
                // Of two instances that start together, the first one's key wins.
                connection.execute("insert into signing_key values (1, ?) on conflict do nothing", generate(master));
            }
            var sealed = JWEObject.parse(stored(connection).orElseThrow());
            sealed.decrypt(new DirectDecrypter(master));
            return RSAKey.parse(sealed.getPayload().toString());
        } catch (JOSEException | ParseException e) {
            throw new StartException(
                    Settings.PREFIX + "MASTER_KEY is not the key that this database's secrets were encrypted with.", e);
        }
    }

    private static Optional<String> stored(Handle connection) {
        return connection
                .select("select sealed from signing_key order by generation desc limit 1")
                .mapTo(String.class)
                .findOne();
    }

    private static String generate(byte[] master) throws JOSEException {
        RSAKey key = new RSAKeyGenerator(RSAKeyGenerator.MIN_KEY_SIZE_BITS)
                .algorithm(JWSAlgorithm.RS256)
                .keyUse(KeyUse.SIGNATURE)
                .keyIDFromThumbprint(true)
                .generate();
        var sealed = new JWEObject(
                new JWEHeader(JWEAlgorithm.DIR, EncryptionMethod.A256GCM), new Payload(key.toJSONString()));
        sealed.encrypt(new DirectEncrypter(master));
        return sealed.serialize();
    }
}
