package dev.xokepoint.catalog.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.OctetSequenceKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import dev.xokepoint.catalog.refusal.Mistake;
import dev.xokepoint.catalog.refusal.RefusedException;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OAuthRulesTest {
    private static String file(String oauth) {
        return """
                apiVersion: xokepoint/v1
                agents:
                  - name: first
                    oauth: {metadataDocuments: [https://a.test/c], dynamicRedirectUris: ["http://127.0.0.1/cb/*", "http://localhost:1/x"]}
                  - name: second
                    oauth: %s
                """.formatted(oauth);
    }

    private static List<String> mistakes(String oauth) {
        return catchThrowableOfType(RefusedException.class, () -> ConfigurationTest.read(file(oauth)))
                .mistakes()
                .stream()
                .map(Mistake::message)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redirectUris        | https://a.test/cb#x      | no fragment
            redirectUris        | https://me@a.test/cb     | no user name
            redirectUris        | http://a.test/cb         | loopback only
            redirectUris        | javascript:alert(1)      | an application's own
            redirectUris        | JavaScript://a/%0ax      | an application's own
            redirectUris        | /cb                      | an application's own
            redirectUris        | https:///cb              | valid host
            dynamicRedirectUris | https://a.test/*         | have no *
            dynamicRedirectUris | http://localhost:2/x     | Agent first covers
            dynamicRedirectUris | http://127.0.0.1:9/cb/id | Agent first covers
            metadataDocuments   | https://a.test/c         | Agent first covers
            publicKeys          | nonsense                 | cannot be read
            publicKeys          | -----BEGIN PUBLIC KEY----- AAAA -----END PUBLIC KEY----- | cannot be read
            """)
    void namesTheMistake(String setting, String value, String mistake) {
        assertThat(mistakes("{%s: ['%s']}".formatted(setting, value)))
                .anySatisfy(message -> assertThat(message).contains(mistake));
    }

    @Test
    void takesOnlyPublicKeysAndQuotesNoOther() throws Exception {
        ECKey pair = new ECKeyGenerator(Curve.P_256).generate();
        String privatePem = pem("PRIVATE", pair.toPrivateKey().getEncoded());
        for (Object key : List.of(pair, new OctetSequenceKeyGenerator(256).generate(), privatePem)) {
            assertThat(mistakes("{publicKeys: ['" + key + "']}"))
                    .containsExactly("This is a private or a symmetric key. List only the public key of a pair.");
        }
        assertThat(mistakes("{publicKeys: ['"
                        + new RSAKeyGenerator(1024, true).generate().toPublicJWK() + "']}"))
                .singleElement()
                .asString()
                .contains("at least 2048 bits");
        String good = "{publicKeys: ['%s', '%s']}"
                .formatted(pair.toPublicJWK(), pem("PUBLIC", pair.toPublicKey().getEncoded()));
        assertThat(ConfigurationTest.read(file(good)).agent("second").oauth().publicKeys())
                .hasSize(2);
    }

    private static String pem(String kind, byte[] der) {
        return "-----BEGIN %1$s KEY----- %2$s -----END %1$s KEY-----"
                .formatted(kind, Base64.getEncoder().encodeToString(der));
    }
}
