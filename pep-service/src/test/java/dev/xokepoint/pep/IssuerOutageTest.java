package dev.xokepoint.pep;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest.BodyPublishers;
import org.junit.jupiter.api.Test;

/// The catalog of these surroundings fails every request for the issuer.
class IssuerOutageTest extends PepFixture {
    @Test
    void signInIsUnavailableWhileCallsGoOn() throws Exception {
        var refused = send(to("/oauth/token").POST(BodyPublishers.ofString("grant_type=refresh_token")));

        assertThat(refused.statusCode()).isEqualTo(503);
        assertThat(refused.body()).contains("temporarily_unavailable", "the catalog does not answer");
        assertThat(send(post(CALL)).statusCode()).isEqualTo(200);
        assertThat(around.runs).hasValue(1);
    }

    @Test
    void aLargeBodyOfUnstatedLengthIsNotPassedOn() throws Exception {
        var body = BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[70_000]));

        assertThat(send(to("/oauth/register").POST(body)).statusCode()).isEqualTo(413);
    }
}
