package dev.xokepoint.catalog.issuer;

import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.RSAKey;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.X509EncodedKeySpec;
import java.text.ParseException;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The keys that an agent proves itself with, each written as a JWK or in PEM.
public final class PublicKeys {
    private static final Pattern PEM =
            Pattern.compile("-----BEGIN PUBLIC KEY-----([A-Za-z0-9+/=\\s]+)-----END PUBLIC KEY-----");
    private static final Set<Curve> CURVES = Set.of(Curve.P_256, Curve.P_384, Curve.P_521);
    private static final int MIN_RSA_BITS = 2048;
    private static final String SECRET = "This is a private or a symmetric key. List only the public key of a pair.";

    private PublicKeys() {}

    /// It never quotes the key, which may be a private one.
    public static Optional<String> fault(String text) {
        if (text.contains("PRIVATE KEY")) {
            return Optional.of(SECRET);
        }
        return read(text)
                .map(PublicKeys::fault)
                .orElse(Optional.of(
                        "The key cannot be read. Write one JWK, or PEM that starts with -----BEGIN PUBLIC KEY-----."));
    }

    public static Optional<String> fault(JWK key) {
        return switch (key) {
            case JWK _ when key.isPrivate() -> Optional.of(SECRET);
            case RSAKey rsa when rsa.size() >= MIN_RSA_BITS -> Optional.empty();
            case ECKey ec when CURVES.contains(ec.getCurve()) -> Optional.empty();
            default -> Optional.of("A key must be RSA with at least 2048 bits, or EC on P-256, P-384 or P-521.");
        };
    }

    public static Optional<JWK> read(String text) {
        Matcher pem = PEM.matcher(text.strip());
        try {
            return Optional.of(pem.matches() ? decode(Base64.getMimeDecoder().decode(pem.group(1))) : JWK.parse(text));
        } catch (ParseException | GeneralSecurityException | RuntimeException unreadable) {
            return Optional.empty();
        }
    }

    private static JWK decode(byte[] der) throws GeneralSecurityException {
        var encoded = new X509EncodedKeySpec(der);
        try {
            return new RSAKey.Builder(
                            (RSAPublicKey) KeyFactory.getInstance("RSA").generatePublic(encoded))
                    .build();
        } catch (InvalidKeySpecException notRsa) {
            var key = (ECPublicKey) KeyFactory.getInstance("EC").generatePublic(encoded);
            return new ECKey.Builder(Curve.forECParameterSpec(key.getParams()), key).build();
        }
    }
}
