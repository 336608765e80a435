package dev.xokepoint.e2e.adapters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.e2e.Caller;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestClassOrder;

/// The three adapters, on one instance.
@TestClassOrder(ClassOrderer.OrderAnnotation.class)
class AdaptersIT {
    private static Stage shared;

    @BeforeAll
    static void start() throws Exception {
        shared = new Stage();
    }

    @AfterAll
    static void stop() {
        shared.close();
    }

    @Nested
    class Envoy extends EnvoyCases {
        Envoy() {
            super(shared);
        }
    }

    @Nested
    class Agentgateway extends ExtMcpCases {
        Agentgateway() {
            super(shared);
        }
    }

    /// After the others, since it uses up the minute's records of requests with no valid token.
    @Nested
    @Order(Order.DEFAULT + 1)
    class AuthZen extends AuthZenCases {
        AuthZen() {
            super(shared);
        }
    }

    @Nested
    @Order(Integer.MAX_VALUE)
    class AtLast {
        @Test
        void envoyRunsNothingWhileThePdpIsDead() throws Exception {
            Caller bot = shared.through(shared.envoy("github", shared.server.port(), shared.credential), "bot");
            assertThat(bot.call("act", Stage.ALLOWED).status()).isEqualTo(200);
            long runs = shared.server.runs();

            shared.instance.stop();

            assertThat(List.of(bot.call("act", Stage.ALLOWED), bot.list()))
                    .allSatisfy(reply ->
                            assertThat(reply.status() + " " + reply.errorCode()).isEqualTo("503 -31503"));
            assertThat(shared.server.runs()).isEqualTo(runs);
        }
    }
}
