package dev.xokepoint.pdp.adapters;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.protobuf.ByteString;
import dev.xokepoint.mcp.adapt.ServedTool;
import dev.xokepoint.mcp.wire.Definitions;
import dev.xokepoint.mcp.wire.Edit;
import dev.xokepoint.mcp.wire.HeaderParam;
import dev.xokepoint.mcp.wire.Value;
import java.util.List;

/// A reviewed definition, as an outside gateway needs it.
public record Definition(ServedTool served, List<HeaderParam> headerParams) {
    /// Each is read once, and forgotten with the last snapshot that holds it.
    private static final LoadingCache<ByteString, Definition> READ =
            CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(Definition::read));

    public static Definition of(ByteString definitionJson) {
        return READ.getUnchecked(definitionJson);
    }

    private static Definition read(ByteString definitionJson) {
        byte[] json = definitionJson.toByteArray();
        var served = new ServedTool(json);
        if (served.wrapsOutput()) {
            // No outside gateway wraps the result, so a wrapped schema would make clients refuse it.
            var bare = new Edit(Value.of(definitionJson.toStringUtf8())).drop("outputSchema");
            served = new ServedTool(bare.toSplice().toBytes());
        }
        return new Definition(served, Definitions.headerParams(json));
    }
}
