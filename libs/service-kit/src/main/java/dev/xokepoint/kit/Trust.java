package dev.xokepoint.kit;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.PKIXReason;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/// The certificate authorities that this process trusts: the JDK's own, and those of `XOKEPOINT_CA_FILE`.
public final class Trust {
    private static final String SETTING = "CA_FILE";

    private static volatile @Nullable TrustManagerFactory installed;

    private Trust() {}

    /// Holds for every client that is built afterwards. Throws a [StartException] for a file that cannot be used.
    public static void install(Settings settings) {
        settings.find(SETTING).map(Trust::read).ifPresent(Trust::install);
    }

    private static void install(Collection<? extends Certificate> added) {
        try {
            List<Certificate> all = new ArrayList<>(added);
            all.addAll(List.of(((X509TrustManager) factory(null).getTrustManagers()[0]).getAcceptedIssuers()));
            var store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate authority : all) {
                store.setCertificateEntry(Integer.toString(store.size()), authority);
            }
            TrustManagerFactory managers = factory(store);
            var context = SSLContext.getInstance("TLS");
            context.init(null, managers.getTrustManagers(), null);
            SSLContext.setDefault(context);
            installed = managers;
        } catch (GeneralSecurityException | IOException e) {
            throw new StartException(Settings.PREFIX + SETTING + " cannot be used: " + Words.of(e) + ".", e);
        }
    }

    private static TrustManagerFactory factory(@Nullable KeyStore store) throws GeneralSecurityException {
        var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return factory;
    }

    private static Collection<? extends Certificate> read(String file) {
        String named = Settings.PREFIX + SETTING + " names " + file + ", which ";
        try (var pem = Files.newInputStream(Path.of(file))) {
            var certificates = CertificateFactory.getInstance("X.509").generateCertificates(pem);
            if (certificates.isEmpty()) {
                throw new CertificateException("It is empty");
            }
            return certificates;
        } catch (IOException | InvalidPathException e) {
            throw new StartException(named + "is not a file that can be read.", e);
        } catch (CertificateException e) {
            throw new StartException(named + "must hold one or more PEM certificates, and no key.", e);
        }
    }

    /// For a client that does not use the default [SSLContext]. Null stands for the JDK's own.
    public static @Nullable TrustManagerFactory managers() {
        return installed;
    }

    /// Why a connection failed, as a clause, with the remedy if its certificate has no trusted authority.
    public static String explain(Throwable failure) {
        boolean untrusted = Throwables.getCausalChain(failure).stream()
                .anyMatch(cause -> cause instanceof CertPathBuilderException
                        || (cause instanceof CertPathValidatorException invalid
                                && invalid.getReason() == PKIXReason.NO_TRUST_ANCHOR));
        return untrusted
                ? "its certificate is not from a trusted authority; name a private one in " + Settings.PREFIX + SETTING
                : Words.of(failure);
    }
}
