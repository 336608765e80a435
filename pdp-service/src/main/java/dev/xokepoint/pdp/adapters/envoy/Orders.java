package dev.xokepoint.pdp.adapters.envoy;

import com.google.protobuf.UnsafeByteOperations;
import dev.xokepoint.pdp.adapters.Onward;
import dev.xokepoint.proto.envoy.CheckResponse;
import dev.xokepoint.proto.envoy.Header;
import dev.xokepoint.proto.envoy.SetHeader;
import io.grpc.Status;
import java.util.List;
import java.util.Map;

/// The two things that Envoy can be told to do.
final class Orders {
    private Orders() {}

    static CheckResponse forward(Onward onward) {
        return CheckResponse.newBuilder()
                .setStatus(code(Status.Code.OK.value()))
                .setOkResponse(CheckResponse.Forward.newBuilder()
                        .addAllHeaders(set(onward.set()))
                        .addAllHeadersToRemove(onward.remove()))
                .build();
    }

    /// To Envoy this is a denial, even where it holds a result.
    static CheckResponse answer(int status, Map<String, String> headers, byte[] body) {
        return CheckResponse.newBuilder()
                .setStatus(code(Status.Code.PERMISSION_DENIED.value()))
                .setDeniedResponse(CheckResponse.Direct.newBuilder()
                        .setStatus(code(status))
                        .addAllHeaders(set(headers))
                        .setBody(UnsafeByteOperations.unsafeWrap(body)))
                .build();
    }

    static CheckResponse answer(int status, Map<String, String> headers) {
        return answer(status, headers, new byte[0]);
    }

    private static CheckResponse.Code code(int code) {
        return CheckResponse.Code.newBuilder().setCode(code).build();
    }

    private static List<SetHeader> set(Map<String, String> headers) {
        return headers.entrySet().stream()
                .map(header -> SetHeader.newBuilder()
                        .setHeader(Header.newBuilder().setKey(header.getKey()).setValue(header.getValue()))
                        .build())
                .toList();
    }
}
