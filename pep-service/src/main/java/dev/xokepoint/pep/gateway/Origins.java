package dev.xokepoint.pep.gateway;

import com.google.common.base.Splitter;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import java.util.List;
import java.util.Locale;

/// The web pages that may call the gateway: those of its own origin, and those listed. Refusing the
/// others stops DNS rebinding. A request with no `Origin` comes from no page.
public record Origins(List<String> listed) {
    static final String SETTING = "ALLOWED_ORIGINS";

    public static Origins of(Settings settings) {
        var listed = Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToList(settings.find(SETTING).orElse("").toLowerCase(Locale.ROOT));
        for (String origin : listed) {
            if (!origin.matches("[a-z][a-z0-9+.-]*://[^/*\\s]+")) {
                throw new StartException(Settings.PREFIX + SETTING
                        + " must list origins such as https://app.example.com, with no path, not '" + origin + "'.");
            }
        }
        return new Origins(listed);
    }

    boolean allows(String origin, String publicUrl) {
        int path = publicUrl.indexOf('/', publicUrl.indexOf("//") + 2);
        return listed.contains(origin) || origin.equalsIgnoreCase(path < 0 ? publicUrl : publicUrl.substring(0, path));
    }
}
