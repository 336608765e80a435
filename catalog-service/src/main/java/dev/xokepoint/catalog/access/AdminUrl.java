package dev.xokepoint.catalog.access;

import com.google.common.base.CharMatcher;
import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Tls;

/// Where people reach the admin API. A sign-in must name it, so that no other site can be handed the token.
public record AdminUrl(String url) {
    public static final String LISTEN = "ADMIN_LISTEN";
    public static final String DEFAULT_LISTEN = "127.0.0.1:8081";
    public static final String SETTING = "ADMIN_URL";

    public static AdminUrl of(Settings settings) {
        String scheme = Tls.servesHttps(settings) ? "https://" : "http://";
        return new AdminUrl(
                settings.find(SETTING).isPresent()
                        ? required(settings, SETTING)
                        : scheme + settings.find(LISTEN).orElse(DEFAULT_LISTEN));
    }

    /// The URL in a setting, with no final slash.
    public static String required(Settings settings, String name) {
        String url = CharMatcher.is('/').trimTrailingFrom(settings.require(name));
        Spelling.url(url).ifPresent(fault -> {
            throw new StartException(Settings.PREFIX + name + " cannot be used. " + fault);
        });
        return url;
    }

    public boolean is(String other) {
        return plain(other).equalsIgnoreCase(plain(url));
    }

    private static String plain(String url) {
        return url.replace("//localhost:", "//127.0.0.1:");
    }
}
