package dev.xokepoint.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.proto.catalog.v1.FollowResponse;
import dev.xokepoint.proto.catalog.v1.Part;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.proto.catalog.v1.Tool;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ReceivedTest {
    @Test
    void pushesAddUpToTheWholeAndChangeNoEarlierSnapshot() {
        var random = new Random(1);
        var received = new Received();
        Map<String, Part> parts = new HashMap<>();
        Snapshot before = received.after(FollowResponse.getDefaultInstance());
        List<?> earlier = contents(before);
        for (int round = 0; round < 500; round++) {
            int kind = random.nextInt(3);
            String name = "n" + random.nextInt(3);
            String key = kind + name;
            var push = FollowResponse.newBuilder();
            boolean removes = parts.containsKey(key) && random.nextBoolean();
            if (removes) {
                parts.remove(key);
                push.addRemoved(key);
            } else {
                parts.put(key, part(kind, name, "v" + round));
                push.putChanged(key, parts.get(key));
            }

            Snapshot after = received.after(push.build());

            assertThat(contents(after)).isEqualTo(contents(new Snapshot(parts.values())));
            assertThat(contents(before)).isEqualTo(earlier);
            assertThat(after.servesAs(before)).isEqualTo(kind == 0);
            before = after;
            earlier = contents(after);
        }
    }

    private static Part part(int kind, String name, String version) {
        var part = Part.newBuilder();
        switch (kind) {
            case 0 -> part.setAgent(Agent.newBuilder().setName(name).addDelegatingGroups(version));
            case 1 -> part.setServer(Server.newBuilder().setName(name).setUrl(version));
            default ->
                part.setTool(Tool.newBuilder().setServer("n0").setName(name).setVersion(version));
        }
        return part.build();
    }

    private static List<?> contents(Snapshot snapshot) {
        return List.of(Set.copyOf(snapshot.agents()), Set.copyOf(snapshot.servers()), Set.copyOf(snapshot.tools("n0")));
    }
}
