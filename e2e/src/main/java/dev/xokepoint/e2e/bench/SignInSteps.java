package dev.xokepoint.e2e.bench;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.oauth2.sdk.auth.JWTAuthentication;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.json.Json;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// Times each grant type of the token endpoint, and `login`.
record SignInSteps(Instance instance, Staff staff, Sheet sheet) {
    private static final int REPEATS = 21;
    private static final String CALLBACK = "http://127.0.0.1/callback";

    /// What follows a file's last agent. The robot signs with the provider's key.
    static String policy(Staff staff) {
        return """
                  - name: assistant
                    delegations: [{group: corp/staff}]
                    oauth: {redirectUris: ["%2$s"]}
                    grants: [{server: server0, tools: [tool0], resources: {repo: any}}]
                  - name: robot
                    clients: {corp: robot}
                    delegations: [{group: corp/staff}, {subject: local/robot}]
                    oauth: {jwksUri: "%1$s/keys"}
                connections: [{name: corp, issuer: "%1$s", signIn: {clientId: xokepoint}}]
                administrators: [{group: corp/staff, role: admin}]
                """.formatted(staff.url(), CALLBACK);
    }

    void time(Terminal terminal) throws Exception {
        String issuer = instance.runtime().gatewayUrl();
        String resource = instance.mcpUrl("server0").toString();
        var verifier = new CodeVerifier();
        URI link = URI.create(issuer + "/oauth/authorize?"
                + Staff.form(Map.of(
                        "response_type",
                        "code",
                        "client_id",
                        "assistant",
                        "redirect_uri",
                        CALLBACK,
                        "resource",
                        resource,
                        "code_challenge_method",
                        "S256",
                        "code_challenge",
                        CodeChallenge.compute(CodeChallengeMethod.S256, verifier)
                                .getValue())));
        List<String> codes = new ArrayList<>();
        sheet.time(
                "A sign-in's three pages",
                REPEATS,
                _ -> codes.add(
                        Staff.field(Sheet.expect("code=", staff.allow(link).getRawQuery()), "code")));
        List<JsonNode> answers = timeGrant(
                "authorization_code",
                codes.stream()
                        .map(code ->
                                Map.of("client_id", "assistant", "code", code, "code_verifier", verifier.getValue())));
        timeGrant(
                "refresh_token",
                answers.stream()
                        .map(answer -> Map.of(
                                "client_id",
                                "assistant",
                                "refresh_token",
                                answer.path("refresh_token").asString())));
        timeGrant(
                "client_credentials",
                Stream.generate(() -> robot(issuer, resource, Map.of())).limit(REPEATS));
        timeGrant(
                "urn:ietf:params:oauth:grant-type:token-exchange",
                Stream.generate(() -> robot(
                                issuer,
                                resource,
                                Map.of(
                                        "subject_token",
                                        staff.sign(staff.person("robot").claim("scope", "tools")),
                                        "subject_token_type",
                                        "urn:ietf:params:oauth:token-type:access_token")))
                        .limit(REPEATS));

        String adminUrl = instance.runtime().adminUrl();
        terminal.timeDialogue("`login`", "login --no-browser " + adminUrl, (_, printed) -> {
            String line = Sheet.expect("Sign in at: ", String.valueOf(printed.readLine()));
            Staff.send(HttpRequest.newBuilder(staff.allow(URI.create(line.substring(line.indexOf("http"))))));
            Sheet.expect("Signed in as corp/", printed.readAllAsString());
        });
        terminal.time("`logout`", "logout " + adminUrl, "Signed out");
    }

    private Map<String, String> robot(String issuer, String resource, Map<String, String> more) {
        var fields = new HashMap<>(more);
        fields.put("resource", resource);
        fields.put("client_assertion_type", JWTAuthentication.CLIENT_ASSERTION_TYPE);
        fields.put(
                "client_assertion",
                staff.sign(new JWTClaimsSet.Builder()
                        .issuer("robot")
                        .subject("robot")
                        .audience(issuer)
                        .jwtID(UUID.randomUUID().toString())));
        return fields;
    }

    /// The forms are signed before the clock starts. Returns the answers.
    private List<JsonNode> timeGrant(String type, Stream<Map<String, String>> forms) {
        URI endpoint = URI.create(instance.runtime().gatewayUrl() + "/oauth/token");
        List<Map<String, String>> ready = forms.toList();
        List<JsonNode> answers = new ArrayList<>();
        sheet.time("Token endpoint: `" + type.substring(type.lastIndexOf(':') + 1) + "`", REPEATS, i -> {
            var fields = new HashMap<>(ready.get(i));
            fields.put("grant_type", type);
            String answer = Staff.send(Staff.post(endpoint, fields)).body();
            answers.add(Json.TRUSTED.mapper().readTree(Sheet.expect("\"access_token\"", answer)));
        });
        return answers;
    }
}
