package dev.xokepoint.mcp.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.oauth2.sdk.token.TokenTypeURI;
import com.sun.net.httpserver.HttpServer;
import dev.xokepoint.proto.catalog.v1.TokenClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenEndpointTest {
    private final AtomicInteger requests = new AtomicInteger();

    private Token exchangeAnswered(int status, String body) throws IOException {
        var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", http -> {
            try (http) {
                requests.incrementAndGet();
                http.getResponseHeaders().add("Location", "/elsewhere");
                http.sendResponseHeaders(status, 0);
                http.getResponseBody()
                        .write(body.replace("LONG", "x".repeat(70_000)).getBytes(UTF_8));
            }
        });
        server.start();
        try {
            var client = TokenClient.newBuilder()
                    .setTokenUrl("http://127.0.0.1:" + server.getAddress().getPort() + "/token")
                    .setClientId("gateway")
                    .setSecret("canary-secret");
            return new TokenEndpoint(client.build()).exchange("head.body.canary-signature", TokenTypeURI.ACCESS_TOKEN);
        } finally {
            server.stop(0);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"access_token":"t","token_type":"Bearer","expires_in":120}     | 120
            {"access_token":"t","token_type":"bearer","expires_in":"120"}   | 120
            {"access_token":"t","token_type":"Bearer"}                      | 60
            {"access_token":"t","token_type":"Bearer","expires_in":9999999} | 3600
            """)
    void aTokenIsKeptForAsLongAsItsEndpointSays(String body, int seconds) throws IOException {
        assertThat(exchangeAnswered(200, body)).isEqualTo(new Token("t", Duration.ofSeconds(seconds)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            401 | {"error":"invalid_client","error_description":"canary-secret"}        | HTTP 401, invalid_client.
            400 | {"error":"canary-secret"}                                             | HTTP 400.
            307 | {}                                                                    | HTTP 307.
            200 | <html>canary-secret                                                   | not JSON
            200 | []                                                                    | not JSON
            200 | {"access_token":"","token_type":"Bearer"}                             | not JSON
            200 | {"access_token":"canary","token_type":"DPoP"}                         | token_type Bearer
            200 | {"access_token":"canary\\r\\nX: y","token_type":"Bearer"}             | visible ASCII
            200 | {"access_token":"LONG","token_type":"Bearer"}                         | larger than 65536 bytes
            200 | {"access_token":"head.body.canary-signature","token_type":"Bearer"}   | handed back
            200 | {"access_token":"v1:head.body.canary-signature","token_type":"Bearer"} | handed back
            """)
    void aBadAnswerIsNamedAndNotQuoted(int status, String body, String cause) {
        assertThatThrownBy(() -> exchangeAnswered(status, body))
                .isInstanceOf(NoCredentialException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("canary")
                .hasNoCause();
        assertThat(requests).hasValue(1);
    }
}
