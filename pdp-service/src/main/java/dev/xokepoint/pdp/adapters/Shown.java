package dev.xokepoint.pdp.adapters;

import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.HttpHeaders;

/// The agent's headers, as a gateway shows them.
public final class Shown {
    /// They are only read, and hold pseudo-headers such as `:path`.
    private static final DefaultHttpHeadersFactory UNCHECKED =
            DefaultHttpHeadersFactory.headersFactory().withValidation(false);

    private Shown() {}

    public static HttpHeaders headers() {
        return UNCHECKED.newHeaders();
    }
}
