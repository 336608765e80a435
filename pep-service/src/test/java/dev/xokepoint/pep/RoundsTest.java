package dev.xokepoint.pep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.proto.pdp.v1.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// A server that wants more than the call gave it.
class RoundsTest extends PepFixture {
    private static final String STATE = "\"st.\\u00e4te\\\"\"";
    private static final String AGAIN = "\"result\":{\"resultType\":\"input_required\",\"requestState\":" + STATE + "}";

    private String secondRound() throws Exception {
        serverAnswers(200, AGAIN);
        Value result = Value.of(send(modern(post(modernCall("", "{}")))).body()).get("result");
        assertThat(result.get("resultType").text()).isEqualTo("input_required");
        return modernCall("\"requestState\":" + result.get("requestState").json() + ",", "{}");
    }

    @Test
    void theServerGetsItsOwnStateBack() throws Exception {
        String call = secondRound();
        around.tool = http -> {
            Value request = Surroundings.read(http);
            Surroundings.json(
                    http,
                    200,
                    request,
                    "\"result\":{\"got\":"
                            + request.get("params").get("requestState").json() + "}");
        };

        assertThat(send(modern(post(call))).body()).contains("\"got\":" + STATE, "\"resultType\":\"complete\"");
    }

    @ParameterizedTest
    @CsvSource({
        "subject, 400",
        "agent, 400",
        "server, 400",
        "tool, 400",
        "arguments, 400",
        "state, 400",
        "unsealed, 400",
        "responses, 400",
        "verdict, 503"
    })
    void aSecondRoundRunsNothingIfItDiffers(String difference, int status) throws Exception {
        String call = secondRound();

        var response = send(
                switch (difference) {
                    case "subject" ->
                        modern(post(call)).setHeader("Authorization", "Bearer " + around.token("bob", "bot", 60));
                    case "agent" ->
                        modern(post(call)).setHeader("Authorization", "Bearer " + around.token("ann", "other", 60));
                    case "server" -> modern(post("idle", call));
                    case "tool" -> modern(post(call.replace("\"t\"", "\"T\""))).setHeader("Mcp-Name", "T");
                    case "arguments" -> modern(post(call.replace("\"n\":1.10", "\"n\":2.10")));
                    case "state" -> modern(post(call.replace("\"st.", "\"xx.")));
                    case "unsealed" -> modern(post(modernCall("\"requestState\":" + STATE + ",", "{}")));
                    case "responses" ->
                        modern(post(call.replace("\"_meta\"", "\"inputResponses\":{\"q\":{}},\"_meta\"")));
                    default -> {
                        around.pdp = answers ->
                                answer(answers, 0, Verdict.VERDICT_DENY).onCompleted();
                        yield modern(post(call));
                    }
                });

        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(around.runs).hasValue(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        false | a   | "input_required","requestState":"x"
        true  | old | "input_required","requestState":"x"
        true  | a   | "input_required","requestState":"x","inputRequests":{"q":{"method":"secret"}}
        true  | a   | "input_required"
        true  | a   | "secret"
        """)
    void anyOtherUnfinishedResultIsTheServersFailure(boolean isModern, String server, String members) throws Exception {
        serverAnswers(200, "\"result\":{\"resultType\":" + members + "}");

        var response = send(isModern ? modern(post(server, modernCall("", "{}"))) : post(server, CALL));

        assertThat(response.statusCode()).isEqualTo(502);
        assertThat(response.body()).contains("-31502").doesNotContain("secret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        400 | -32021 | {}                          | 400
        200 | -32021 | {}                          | 400
        400 | -32021 | {"elicitation":{"form":{}}} | 400
        400 | -32021 | {"elicitation":{"url":{}}}  | 502
        400 | -32021 | legacy                      | 502
        400 | -32020 | {}                          | 502
        """)
    void aMissingCapabilityReachesOnlyAnAgentThatLacksIt(int sent, int code, String capabilities, int status)
            throws Exception {
        String data = "\"data\":{\"requiredCapabilities\":{\"elicitation\":{\"url\":{}}}}";
        serverAnswers(sent, "\"error\":{\"code\":" + code + ",\"message\":\"No\"," + data + "}");

        var response = send(capabilities.equals("legacy") ? post(CALL) : modern(post(modernCall("", capabilities))));

        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.body()).contains("\"id\":\"mine\"", status == 400 ? data : "-31502");
    }
}
