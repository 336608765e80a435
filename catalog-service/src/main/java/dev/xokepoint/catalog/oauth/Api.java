package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.oauth.OAuthException.Code.UNSUPPORTED_GRANT_TYPE;

import com.nimbusds.jose.JWSAlgorithm;
import dev.xokepoint.proto.catalog.v1.ServeRequest;
import dev.xokepoint.proto.catalog.v1.ServeResponse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The endpoints that programs call, and the metadata that describes them.
record Api(Assertions assertions, Redemptions redemptions, Exchanges exchanges, Urls urls) {
    private static final List<String> GRANT_TYPES =
            List.of("authorization_code", "refresh_token", Exchanges.GRANT_TYPE, "client_credentials");

    /// RFC 8414.
    ServeResponse.Builder metadata() {
        Map<String, Object> metadata = new LinkedHashMap<>();
        metadata.put("issuer", urls.issuer());
        metadata.put("jwks_uri", urls.of(Urls.KEYS));
        metadata.put("authorization_endpoint", urls.of(Urls.AUTHORIZE));
        metadata.put("registration_endpoint", urls.of(Urls.REGISTER));
        metadata.put("token_endpoint", urls.of(Urls.TOKEN));
        metadata.put("revocation_endpoint", urls.of(Urls.REVOKE));
        for (String endpoint : List.of("token_endpoint", "revocation_endpoint")) {
            metadata.put(endpoint + "_auth_methods_supported", List.of("none", "private_key_jwt"));
            metadata.put(
                    endpoint + "_auth_signing_alg_values_supported",
                    Assertions.ALGORITHMS.stream().map(JWSAlgorithm::getName).toList());
        }
        metadata.put("grant_types_supported", GRANT_TYPES);
        metadata.put("response_types_supported", List.of("code"));
        metadata.put("response_modes_supported", List.of("query"));
        metadata.put("code_challenge_methods_supported", List.of("S256"));
        metadata.put("authorization_details_types_supported", List.of(Details.TYPE));
        metadata.put("authorization_response_iss_parameter_supported", true);
        metadata.put("client_id_metadata_document_supported", true);
        return Responses.json(200, metadata);
    }

    ServeResponse.Builder token(ServeRequest request) {
        Form form = Form.of(request);
        return Responses.json(
                200,
                switch (form.require("grant_type")) {
                    case "authorization_code" -> redemptions.code(assertions.authenticate(form), form);
                    case "refresh_token" -> redemptions.refresh(assertions.authenticate(form), form);
                    case Exchanges.GRANT_TYPE -> exchanges.exchange(assertions.authenticate(form), form);
                    case "client_credentials" -> exchanges.forItself(assertions.authenticate(form), form);
                    default ->
                        throw UNSUPPORTED_GRANT_TYPE.because("The grant_type must be one of " + GRANT_TYPES + ".");
                });
    }

    ServeResponse.Builder revoke(ServeRequest request) {
        Form form = Form.of(request);
        redemptions.revoke(assertions.authenticate(form), form);
        return Responses.json(200, Map.of());
    }
}
