package dev.xokepoint.catalog.issuer;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import dev.xokepoint.catalog.secrets.MasterKey;
import java.text.ParseException;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/// The key of the `local` issuer: made once, and stored encrypted under a key that is not in the database.
public final class SigningKey {

    private SigningKey() {}

    public static RSAKey load(Jdbi database, MasterKey master) {
        try (Handle connection = database.open()) {
            if (stored(connection).isEmpty()) {
                // Of two instances that start together, the first one's key wins.
                connection.execute("insert into signing_key values (1, ?) on conflict do nothing", generate(master));
            }
            return RSAKey.parse(master.open(stored(connection).orElseThrow()));
        } catch (JOSEException | ParseException e) {
            throw new IllegalStateException("The signing key cannot be made or read", e);
        }
    }

    private static Optional<String> stored(Handle connection) {
        return connection
                .select("select sealed from signing_key order by generation desc limit 1")
                .mapTo(String.class)
                .findOne();
    }

    private static String generate(MasterKey master) throws JOSEException {
        RSAKey key = new RSAKeyGenerator(RSAKeyGenerator.MIN_KEY_SIZE_BITS)
                .algorithm(JWSAlgorithm.RS256)
                .keyUse(KeyUse.SIGNATURE)
                .keyIDFromThumbprint(true)
                .generate();
        return master.seal(key.toJSONString());
    }
}
