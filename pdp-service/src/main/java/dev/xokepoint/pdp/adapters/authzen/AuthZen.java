package dev.xokepoint.pdp.adapters.authzen;

import dev.xokepoint.http.HttpListener;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Tls;
import dev.xokepoint.pdp.adapters.Desk;
import java.util.Map;

/// The listener for AuthZEN 1.0.
///
/// @param url as gateways see it, and never taken from a request
public record AuthZen(Desk desk, String url) {
    static final String ENVIRONMENT = "authzen";

    private static final String LISTEN = "AUTHZEN_LISTEN";
    private static final String URL = "AUTHZEN_URL";

    /// Serves nothing unless it has an address. Returns what closes it.
    public static Runnable start(Settings settings, Desk desk) {
        String address = settings.find(LISTEN).orElse("");
        if (address.isEmpty()) {
            return () -> {};
        }
        String url = settings.find(URL).orElse((Tls.servesHttps(settings) ? "https://" : "http://") + address);
        if (!url.matches("https?://[^?#\\s]*[^/?#\\s]")) {
            throw new StartException(Settings.PREFIX + URL
                    + " must be a URL such as https://pdp.example.com, with no final slash, not '" + url + "'.");
        }
        return new HttpListener(ENVIRONMENT, LISTEN, address, desk.limits().maxRequestBytes())
                .start(settings, Map.of(), new AuthZen(desk, url))::close;
    }
}
