package dev.xokepoint.json;

import com.google.common.base.Utf8;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/// JSON that every parser reads the same way: strict UTF-8, no duplicate key, exact numbers.
public final class Json {
    public static final int DEFAULT_MAX_DEPTH = 64;

    /// Jackson keeps the keys that it has seen, so longer ones would let a caller fill the heap.
    static final int MAX_KEY_BYTES = 1024;

    /// For JSON that was already checked against a depth limit, or that we wrote.
    public static final Json TRUSTED = new Json(StreamReadConstraints.DEFAULT_MAX_DEPTH);

    private final JsonMapper mapper;

    public Json(int maxDepth) {
        mapper = JsonMapper.builder(JsonFactory.builder()
                        .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
                        .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                        // Sizes are limited where the bytes come in.
                        .streamReadConstraints(StreamReadConstraints.builder()
                                .maxNestingDepth(maxDepth)
                                .maxNameLength(MAX_KEY_BYTES)
                                .maxStringLength(Integer.MAX_VALUE)
                                .build())
                        .build())
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .build();
    }

    public JsonMapper mapper() {
        return mapper;
    }

    /// Empty input gives a missing node.
    public JsonNode read(byte[] bytes) throws MalformedJsonException {
        requireUtf8(bytes);
        try {
            return mapper.readTree(bytes);
        } catch (JacksonException e) {
            throw new MalformedJsonException(e, mapper.tokenStreamFactory().streamReadConstraints());
        } catch (NumberFormatException e) {
            throw new MalformedJsonException("a number is out of range");
        }
    }

    /// Applies the rules of [#read] without building a tree.
    public void check(byte[] bytes) throws MalformedJsonException {
        requireUtf8(bytes);
        try (var parser = mapper.createParser(bytes)) {
            parser.nextToken();
            parser.skipChildren();
            if (parser.nextToken() != null) {
                throw new MalformedJsonException("it holds more than one value");
            }
        } catch (JacksonException e) {
            throw new MalformedJsonException(e, mapper.tokenStreamFactory().streamReadConstraints());
        }
    }

    /// Jackson accepts overlong forms and encoded surrogates.
    private static void requireUtf8(byte[] bytes) throws MalformedJsonException {
        if (!Utf8.isWellFormed(bytes)) {
            throw new MalformedJsonException("it is not valid UTF-8");
        }
    }
}
