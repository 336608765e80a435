package dev.xokepoint.catalog.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Resource;
import org.junit.jupiter.api.Test;

class FixTest {
    @Test
    void grantsOnlyWhatIsMissingAndKeepsACallersTextInQuotes() {
        var call = Decision.newBuilder()
                .setReason(Reason.REASON_RESOURCE_NOT_GRANTED)
                .setAgent("triage")
                .setServer("github")
                .setTool("-create")
                .addResources(
                        Resource.newBuilder().setType("repo").setId("acme/web").setGranted(true))
                .addResources(Resource.newBuilder().setType("repo").setId("it's $HOME"));

        assertThat(Fix.of(call.build(), null).line())
                .isEqualTo(
                        "xokepoint grant --agent triage --server github --tool='-create' --resource 'repo=it'\\''s $HOME'");
    }
}
