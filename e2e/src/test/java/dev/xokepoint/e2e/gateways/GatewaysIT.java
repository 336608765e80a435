package dev.xokepoint.e2e.gateways;

import static dev.xokepoint.proto.pdp.v1.Verdict.VERDICT_ALLOW;
import static dev.xokepoint.proto.pdp.v1.Verdict.VERDICT_DENY;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import dev.xokepoint.e2e.rig.Bearer;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.Role;
import dev.xokepoint.proto.audit.v1.AuditServiceGrpc;
import dev.xokepoint.proto.audit.v1.GetRecordRequest;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Record;
import dev.xokepoint.proto.catalog.v1.CatalogServiceGrpc;
import dev.xokepoint.proto.pdp.v1.CallOutcome;
import dev.xokepoint.proto.pdp.v1.DecideBatchRequest;
import dev.xokepoint.proto.pdp.v1.DecideRequest;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import dev.xokepoint.proto.pdp.v1.ListToolsRequest;
import dev.xokepoint.proto.pdp.v1.ReportOutcomeRequest;
import dev.xokepoint.proto.pdp.v1.ReportOutcomeResponse;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import io.grpc.reflection.v1.ServerReflectionRequest;
import io.grpc.reflection.v1.ServiceResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/// Who may call which gRPC method, and how far an outside gateway is trusted.
class GatewaysIT {
    /// A method, the services that serve it, and who is let in.
    private static final List<List<String>> DOORS =
            """
            grpc.health.v1.Health/Check                                   | pdp catalog audit | anyone
            grpc.health.v1.Health/Watch                                   | pdp catalog audit | anyone
            grpc.reflection.v1.ServerReflection/ServerReflectionInfo      | pdp     | gateway
            grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo | pdp     | gateway
            xokepoint.pdp.v1.PdpService/Decide                            | pdp     | gateway pep
            xokepoint.pdp.v1.PdpService/DecideBatch                       | pdp     | gateway pep
            xokepoint.pdp.v1.PdpService/ListTools                         | pdp     | gateway pep
            xokepoint.pdp.v1.PdpService/ReportOutcome                     | pdp     | gateway
            envoy.service.auth.v3.Authorization/Check                     | pdp     | gateway
            agentgateway.dev.ext_mcp.ExtMcp/CheckRequest                  | pdp     | gateway
            agentgateway.dev.ext_mcp.ExtMcp/CheckResponse                 | pdp     | gateway
            xokepoint.simulation.v1.SimulationService/Replay              | pdp     | catalog
            xokepoint.simulation.v1.SimulationService/Simulate            | pdp     | catalog
            xokepoint.catalog.v1.CatalogService/Follow                    | catalog | pep pdp
            xokepoint.catalog.v1.IssuerService/Serve                      | catalog | pep
            xokepoint.audit.v1.AuditService/Commit                        | audit   | pdp
            xokepoint.audit.v1.AuditService/Report                        | audit   | pep pdp
            xokepoint.audit.v1.AuditService/CommitChanges                 | audit   | catalog
            xokepoint.audit.v1.AuditService/GetRecord                     | audit   | catalog
            xokepoint.audit.v1.AuditService/Search                        | audit   | catalog
            xokepoint.audit.v1.AuditService/ListProblems                  | audit   | catalog
            xokepoint.audit.v1.AuditService/CountCalls                    | audit   | catalog
            xokepoint.audit.v1.AuditService/Verify                        | audit   | catalog
            xokepoint.audit.v1.AuditService/GetCheckpoints                | audit   | catalog
            openfga.v1.OpenFGAService/Read                                | none    | nobody
            openfga.v1.OpenFGAService/BatchCheck                          | none    | nobody
            """.lines().map(line -> List.of(line.split(" *\\| "))).toList();

    private static Office office;
    private static String credential;
    private static Bearer edge;
    private static Bearer other;
    private static Bearer pep;
    private static Bearer trail;

    @BeforeAll
    static void start() throws Exception {
        office = new Office();
        credential = office.addGateway("edge");
        edge = office.connect(Role.PDP, credential);
        other = office.connect(Role.PDP, office.addGateway("other"));
        pep = office.connect(Role.PDP, office.credentialOf(Role.PEP));
        trail = office.connect(Role.AUDIT, office.credentialOf(Role.CATALOG));
    }

    @AfterAll
    static void stop() throws Exception {
        office.close();
    }

    @Test
    void everyMethodLetsInExactlyThoseInTheTable() throws Exception {
        var callers = new HashMap<>(Map.of(
                "gateway",
                credential,
                "removed",
                office.addGateway("removed"),
                "admin",
                office.rig.admin().token(),
                "agent",
                office.token,
                "stranger",
                ""));
        office.rig.admin().post("gateways/remove", Map.of("name", "removed"));
        for (Role role : Role.values()) {
            callers.put(role.word(), office.credentialOf(role));
        }
        var methods = Methods.all();
        assertThat(methods.keySet())
                .containsExactlyInAnyOrderElementsOf(
                        DOORS.stream().map(List::getFirst).toList());

        for (Role service : List.of(Role.PDP, Role.CATALOG, Role.AUDIT)) {
            for (var caller : callers.entrySet()) {
                var channel = office.connect(service, caller.getValue()).channel();
                for (List<String> door : DOORS) {
                    assertThat(Methods.knock(channel, methods.get(door.getFirst())))
                            .as("%s calls %s at the %s", caller.getKey(), door.getFirst(), service)
                            .isEqualTo(expected(door, service.word(), caller.getKey()));
                }
            }
        }
    }

    private static Methods.Answer expected(List<String> door, String service, String caller) {
        if (!List.of(door.get(1).split(" ")).contains(service)) {
            return Methods.Answer.NOT_SERVED;
        }
        return door.get(2).equals("anyone") || List.of(door.get(2).split(" ")).contains(caller)
                ? Methods.Answer.LET_IN
                : Methods.Answer.REFUSED;
    }

    @Test
    void reflectionListsWhatAGatewayMayCall() throws Exception {
        var call = ServerReflectionGrpc.newBlockingV2Stub(edge.channel()).serverReflectionInfo();
        call.write(ServerReflectionRequest.newBuilder().setListServices("").build());

        assertThat(call.read().getListServicesResponse().getServiceList())
                .map(ServiceResponse::getName)
                .hasSameElementsAs(DOORS.stream()
                        .filter(door -> expected(door, "pdp", "gateway") == Methods.Answer.LET_IN)
                        .map(door -> door.getFirst().replaceFirst("/.*", ""))
                        .toList());
        call.halfClose();
    }

    @Test
    void onlyThePdpGetsTheDigests() throws Exception {
        for (Role follower : List.of(Role.PDP, Role.PEP)) {
            var channel =
                    office.connect(Role.CATALOG, office.credentialOf(follower)).channel();
            var pushes = CatalogServiceGrpc.newBlockingV2Stub(channel).follow();

            assertThat(pushes.read().toString().contains(Credentials.digest(credential)))
                    .isEqualTo(follower == Role.PDP);
            pushes.cancel("Heard enough", null);
        }
    }

    @Test
    void aGatewayCannotWriteUnderTheCodeOfAnothersCall() {
        String code = pep.pdp().decide(call("{}").build()).getReferenceCode();
        Record before = record(code);

        List<String> given = List.of(
                edge.pdp().decide(call("{}").setReferenceCode(code).build()).getReferenceCode(),
                edge.pdp()
                        .decide(call("{}").setReferenceCode(code).setToken("").build())
                        .getReferenceCode(),
                edge.pdp()
                        .listTools(ListToolsRequest.newBuilder()
                                .setToken(office.token)
                                .setReferenceCode(code)
                                .build())
                        .getRefusal()
                        .getReferenceCode());

        assertThat(given)
                .doesNotContain(code)
                .allSatisfy(own ->
                        assertThat(record(own).getDecision().getGateway()).isEqualTo("edge"));
        assertThat(record(code)).isEqualTo(before);
        assertThat(before.getDecision().getGateway()).isEmpty();
    }

    @Test
    void aGatewayReportsOnlyOnItsOwnCalls() {
        DecideResponse peps = pep.pdp().decide(call("{}").build());
        DecideResponse others = other.pdp().decide(call("{}").build());
        DecideResponse own = edge.pdp().decide(call("{}").build());
        var request = ReportOutcomeRequest.newBuilder();
        for (String receipt : List.of(
                others.getReceipt(),
                own.getReceipt().replace(own.getReferenceCode(), peps.getReferenceCode()),
                own.getReceipt())) {
            request.addOutcomesBuilder()
                    .setReceipt(receipt)
                    .setKind(CallOutcome.Kind.KIND_TIMED_OUT)
                    .setMicros(7);
        }

        assertThat(edge.pdp().reportOutcome(request.build()).getRejectionsList())
                .map(ReportOutcomeResponse.Rejection::getIndex)
                .containsExactly(0, 1);

        await().until(() -> record(own.getReferenceCode()).getOutcome().getKind() == Outcome.Kind.KIND_TIMED_OUT);
        assertThat(List.of(peps, others))
                .map(call -> record(call.getReferenceCode()).getOutcome().getKind())
                .containsOnly(Outcome.Kind.KIND_UNKNOWN);
        assertThat(edge.pdp().decide(call("[]").build()).getReceipt()).isEmpty();
    }

    static Stream<Arguments> ambiguousArguments() {
        return Stream.of(
                Arguments.of("{\"repo\":\"a\",\"repo\":\"b\"}", "duplicate key"),
                Arguments.of("{\"more\":[{\"a\":1,\"\\u0061\":2}]}", "duplicate key"),
                Arguments.of("{\"repo\":\"a\",\"Repo\":\"b\"}", "differs only in case"),
                Arguments.of("{\"repo\":\"\u00c0\u00af\"}", "not valid UTF-8"),
                Arguments.of("{\"repo\":\"a\"} {\"repo\":\"b\"}", "not valid JSON"),
                Arguments.of("{},\"name\":\"drop\"", "not valid JSON"),
                Arguments.of("\u00ef\u00bb\u00bf{}", "not valid JSON"),
                Arguments.of("{\0}\0", "not valid JSON"),
                Arguments.of("{\"more\":" + "[".repeat(64) + "]".repeat(64) + "}", "limit of 64"),
                Arguments.of("", "must be an object"));
    }

    @ParameterizedTest
    @MethodSource("ambiguousArguments")
    void thePdpItselfRefusesAmbiguousArguments(String arguments, String cause) {
        DecideResponse answer = edge.pdp().decide(call(arguments).build());

        assertThat(answer.getVerdict()).isEqualTo(VERDICT_DENY);
        assertThat(answer.getRefusal().getHttpStatus()).isEqualTo(400);
        assertThat(answer.getRefusal().getMessage()).contains(cause);
    }

    @Test
    void argumentsPastTheLimitAreRefusedUnreadAndOnRecord() {
        String atLimit = "{}" + " ".repeat(Office.MAX_REQUEST_BYTES - 2);
        assertThat(edge.pdp().decide(call(atLimit).build()).getVerdict()).isEqualTo(VERDICT_ALLOW);

        DecideResponse answer = edge.pdp().decide(call(atLimit + " ").build());

        assertThat(answer.getVerdict()).isEqualTo(VERDICT_DENY);
        assertThat(answer.getRefusal().getHttpStatus()).isEqualTo(413);
        assertThat(answer.getRefusal().getMessage()).contains("limit of " + Office.MAX_REQUEST_BYTES);
        assertThat(record(answer.getReferenceCode()).getDecision())
                .extracting("reason", "agent", "gateway")
                .containsExactly(Reason.REASON_INVALID_REQUEST, "bot", "edge");
    }

    @Test
    void aBatchIsBounded() {
        var batch = DecideBatchRequest.newBuilder()
                .addAllCalls(nCopies(256, call("{}").build()));
        List<Integer> allowed = new ArrayList<>();
        edge.pdp()
                .decideBatch(batch.build())
                .forEachRemaining(some -> some.getAnswersList().stream()
                        .filter(answer -> answer.getDecision().getVerdict() == VERDICT_ALLOW)
                        .forEach(answer -> allowed.add(answer.getIndex())));
        assertThat(allowed).hasSize(256).doesNotHaveDuplicates();

        var outcomes = ReportOutcomeRequest.newBuilder().addAllOutcomes(nCopies(257, CallOutcome.getDefaultInstance()));
        assertThatThrownBy(() -> edge.pdp()
                        .decideBatch(batch.addCalls(call("{}")).build())
                        .next())
                .hasMessage("INVALID_ARGUMENT: A request may hold 256 calls at most.");
        assertThatThrownBy(() -> edge.pdp().reportOutcome(outcomes.build()))
                .hasMessage("INVALID_ARGUMENT: A request may hold 256 outcomes at most.");
    }

    @Test
    void aGatewaysTextIsKeptShortAndVisible() {
        String text = "a\n\u001b[2J\0".repeat(10_000);
        var request =
                call("{}").setServer(text).setTool(text).setSourceAddress(text).setTraceparent(text);

        var kept = record(edge.pdp().decide(request.build()).getReferenceCode()).getDecision();

        assertThat(List.of(kept.getServer(), kept.getTool(), kept.getSourceAddress()))
                .allSatisfy(each -> assertThat(each).matches("\\p{Graph}{256}…"));
        assertThat(kept.getTraceId()).matches("[0-9a-f]{32}");
    }

    /// Each character of `arguments` stands for a byte.
    private static DecideRequest.Builder call(String arguments) {
        return DecideRequest.newBuilder()
                .setToken(office.token)
                .setServer("git")
                .setTool("push")
                .setArgumentsJson(ByteString.copyFrom(arguments, ISO_8859_1));
    }

    private static Record record(String code) {
        var request = GetRecordRequest.newBuilder().setReferenceCode(code).build();
        return await().pollDelay(Duration.ZERO)
                .ignoreExceptions()
                .until(
                        () -> AuditServiceGrpc.newBlockingStub(trail.channel())
                                .getRecord(request)
                                .getRecord(),
                        Objects::nonNull);
    }
}
