package dev.xokepoint.policy.relations;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;

/// The authorization model of the owned OpenFGA store.
public final class Model {
    /// The condition on a tuple that expires.
    public static final String UNEXPIRED = "unexpired";

    /// Its parameter that is stored with the tuple, in RFC 3339.
    public static final String EXPIRES = "expires";

    /// Its parameter that the PDP gives with each check.
    public static final String NOW = "now";

    private Model() {}

    public static String json() {
        try {
            return Resources.toString(Resources.getResource(Model.class, "model.json"), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
