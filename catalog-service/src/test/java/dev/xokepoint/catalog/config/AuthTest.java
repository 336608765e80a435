package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.config.ConfigurationTest.read;
import static dev.xokepoint.catalog.config.SchemaTest.mistakes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.catalog.change.Step;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// A server's `auth`, in a file and in a plan.
class AuthTest {
    private static final String NO_SERVER = """
            apiVersion: xokepoint/v1
            connections: [{name: corp, issuer: "https://idp.example.com/acme"}]
            """;
    private static final String FILE = NO_SERVER + """
            servers:
              - name: mail
                url: https://mail.example.com/mcp
                auth:
                  tokenExchange:
                    tokenUrl: https://idp.example.com/acme/token
                    clientId: gateway
                    secret: mail-client
                    scopes: [send]
                    resource: urn:mail
                    connection: corp
            """;

    @ParameterizedTest(name = "{0} as {1}")
    @CsvSource(delimiter = '|', textBlock = """
            idp.example.com/acme/token | mail.example.com/mcp         | only to its issuer
            idp.example.com/acme/token | idp.example.com:8443/token   | only to its issuer
            mail.example.com/mcp       | IDP.example.com:443/mcp      | never reaches a server
            https://idp.example.com/acme/token | http://idp.example.com/token | loopback only
            connection: corp           | connection: local            | never sent on
            connection: corp           | connection: crop             | no connection "crop"
            tokenExchange              | clientCredentials            | Unknown key "connection"
            tokenExchange:             | 'gatewayJwt: {}\n      tokenExchange:' | one kind of credential
            [send]                     | [send mail]                  | is not a scope
            urn:mail                   | mail                         | absolute URI
            clientId: gateway          | clientId: " "                | cannot be a client's id
            mail-client                | s3cr3t/+=                    | takes the name
            """)
    void aSlipIsOneMistake(String before, String after, String message) {
        assertThat(mistakes(FILE.replace(before, after)))
                .singleElement()
                .asString()
                .contains(message)
                .doesNotContain("s3cr3t");
    }

    @Test
    void loopbackIsOneHostByAnyName() {
        String file = FILE.replace("https://idp.example.com", "http://127.0.0.1:9000")
                .replace("https://mail.example.com", "http://localhost:9000");

        assertThat(mistakes(file)).singleElement().asString().contains("never reaches a server");
    }

    @Test
    void aClientsSecretIsInUse() {
        assertThat(read(FILE).holdersOf("mail-client")).containsExactly(Key.of(Kind.SERVER, "mail"));
    }

    @Test
    void aPlanMarksWhereCallersTokensWouldGo() {
        String without = FILE.replace("connection: corp", "");

        for (String from : List.of(NO_SERVER, without)) {
            assertThat(onlyStep(from, FILE).widens()).isTrue();
            assertThat(onlyStep(from, FILE).detail())
                    .contains("https://idp.example.com/acme/token", "own tokens of connection corp");
        }
        assertThat(onlyStep(FILE, FILE.replace("[send]", "[send, admin]")).widens())
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "servers: [{",
                "facts: [{",
                "stores: [{storeId: 01ARZ3NDEKTSV4RRFFQ69G5FAV, user: {corp: 'user:{id}'}, "
            })
    void aPlanMarksANewPlaceThatASecretWouldGoTo(String start) {
        String added = NO_SERVER + start + "name: new, url: 'https://new.example.com'";

        assertThat(onlyStep(NO_SERVER, added + "}]").widens()).isFalse();
        assertThat(onlyStep(NO_SERVER, added + ", auth: {bearerSecret: mail-client}}]")
                        .widens())
                .isTrue();
    }

    private static Step onlyStep(String from, String to) {
        var draft = new Draft(read(from));
        Apply.replace(draft, read(to));
        List<Step> steps = Step.of(draft.edits());
        assertThat(steps).hasSize(1);
        return steps.getFirst();
    }
}
