package dev.xokepoint.kit;

import io.grpc.util.AdvancedTlsX509KeyManager;
import io.grpc.util.AdvancedTlsX509TrustManager;
import io.grpc.util.CertificateUtils;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;

/// A service's certificate, and the authority of its peers. New connections use the files as they are now.
public record Tls(KeyManager identity, TrustManager peers) {
    /// Empty unless a `TLS_*` setting is given.
    static Optional<Tls> of(Settings settings) {
        if (settings.find("TLS_CA_FILE").isEmpty() && !isNamed(settings, "TLS")) {
            return Optional.empty();
        }
        try {
            var peers = AdvancedTlsX509TrustManager.newBuilder().build();
            WatchedFiles.start(
                    settings, List.of("TLS_CA_FILE"), files -> peers.updateTrustCredentials(chain(files.getFirst())));
            return Optional.of(new Tls(identity(settings, "TLS"), peers));
        } catch (CertificateException e) {
            throw new IllegalStateException(e);
        }
    }

    /// For a listener of agents or people, which may have a certificate of its own. Empty means plain HTTP.
    public static Optional<SSLContext> https(Settings settings) {
        return isNamed(settings, "HTTPS")
                ? Optional.of(context(identity(settings, "HTTPS")))
                : settings.tls().map(Tls::context);
    }

    /// Whether [#https] is present, without reading a file.
    public static boolean servesHttps(Settings settings) {
        return isNamed(settings, "HTTPS") || isNamed(settings, "TLS");
    }

    private static boolean isNamed(Settings settings, String prefix) {
        return settings.find(prefix + "_CERT_FILE").isPresent()
                || settings.find(prefix + "_KEY_FILE").isPresent();
    }

    /// For a listener that asks for no client's certificate.
    public SSLContext context() {
        return context(identity);
    }

    private static SSLContext context(KeyManager identity) {
        try {
            var context = SSLContext.getInstance("TLS");
            context.init(new KeyManager[] {identity}, new TrustManager[0], null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static KeyManager identity(Settings settings, String prefix) {
        var identity = new AdvancedTlsX509KeyManager();
        WatchedFiles.start(settings, List.of(prefix + "_CERT_FILE", prefix + "_KEY_FILE"), files -> {
            X509Certificate[] chain = chain(files.getFirst());
            identity.updateIdentityCredentials(chain, keyOf(chain[0], files.getLast()));
        });
        return identity;
    }

    private static X509Certificate[] chain(byte[] pem) throws CertificateException {
        try {
            X509Certificate[] chain = CertificateUtils.getX509Certificates(new ByteArrayInputStream(pem));
            if (chain.length > 0) {
                return chain;
            }
        } catch (CertificateException _) {
            // The JDK's words name no remedy.
        }
        throw new CertificateException("a certificate file must hold one or more PEM certificates, and no key");
    }

    /// The two files are renewed one after the other, so a pair that does not match is never used.
    private static PrivateKey keyOf(X509Certificate certificate, byte[] pem) throws GeneralSecurityException {
        PrivateKey key;
        try {
            key = CertificateUtils.getPrivateKey(new ByteArrayInputStream(pem));
        } catch (GeneralSecurityException | IOException | IllegalArgumentException _) {
            throw new GeneralSecurityException("the key must be RSA or EC, in unencrypted PKCS#8 PEM (BEGIN PRIVATE"
                    + " KEY): convert it with openssl pkey");
        }
        if (key.getAlgorithm().equals(certificate.getPublicKey().getAlgorithm())) {
            var proof = Signature.getInstance(key.getAlgorithm().equals("RSA") ? "SHA256withRSA" : "SHA256withECDSA");
            proof.initSign(key);
            byte[] signature = proof.sign();
            proof.initVerify(certificate.getPublicKey());
            if (proof.verify(signature)) {
                return key;
            }
        }
        throw new GeneralSecurityException("the key is not the certificate's");
    }
}
