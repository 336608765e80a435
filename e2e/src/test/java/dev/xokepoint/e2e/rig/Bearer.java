package dev.xokepoint.e2e.rig;

import dev.xokepoint.kit.Grpc;
import dev.xokepoint.proto.pdp.v1.PdpServiceGrpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Metadata;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.stub.MetadataUtils;
import java.time.Duration;

/// A plain gRPC channel that shows a credential, as an outside gateway's does.
public record Bearer(ManagedChannel channel) implements AutoCloseable {
    /// With "" it shows none.
    public static Bearer to(String address, String credential) {
        var headers = new Metadata();
        if (!credential.isEmpty()) {
            headers.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + credential);
        }
        ManagedChannelBuilder<?> builder = address.startsWith(Grpc.IN_PROCESS)
                ? InProcessChannelBuilder.forName(address)
                : io.grpc.Grpc.newChannelBuilder(address, InsecureChannelCredentials.create());
        return new Bearer(builder.intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
                .build());
    }

    public PdpServiceGrpc.PdpServiceBlockingStub pdp() {
        return PdpServiceGrpc.newBlockingStub(channel).withDeadlineAfter(Duration.ofSeconds(30));
    }

    @Override
    public void close() {
        channel.shutdownNow();
    }
}
