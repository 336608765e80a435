package dev.xokepoint.catalog.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.catalog.config.Drafted;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Item.SigningKey.Purpose;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.publish.Published;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Settings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DisclosureTest {
    private static final String FILE = """
            apiVersion: xokepoint/v1
            facts: [{name: f, url: "https://f.test", auth: {bearerSecret: fact}}]
            servers:
              - {name: a, url: "https://a.test", auth: {bearerSecret: stored}}
              - {name: b, url: "https://b.test", auth: {clientCredentials: {tokenUrl: "https://t.test", clientId: c, secret: client}}}
              - {name: c, url: "https://c.test", auth: {tokenExchange: {tokenUrl: "https://t.test", clientId: c, secret: exchange}}}
            """;

    private final MasterKey master =
            new MasterKey(new Settings(Map.of("XOKEPOINT_MASTER_KEY", Credentials.generate())));

    private String shownTo(Role follower) {
        List<Item> items = new ArrayList<>(
                ItemMap.of(Drafted.of(new ItemMap(), FILE), _ -> true).all());
        items.add(new Item.Installation("https://gateway.test", new Item.StoreId("store", "model"), ""));
        for (String name : List.of("fact", "stored", "client", "exchange")) {
            items.add(new Item.Secret(name, master.seal("<" + name + ">")));
        }
        items.add(key(Purpose.TOKENS, "tokens-key", 3));
        items.add(key(Purpose.SERVERS, "old-key", 1));
        items.add(key(Purpose.SERVERS, "new-key", 2));
        return Published.of(items).parts().stream()
                .map(part -> new Disclosure(master).to(follower, part))
                .toList()
                .toString();
    }

    private Item key(Purpose purpose, String id, int made) {
        return new Item.SigningKey(purpose, id, "{}", master.seal("<" + id + ">"), Instant.ofEpochSecond(made));
    }

    @Test
    void thePepGetsTheSecretsOfServersAndTheNewestKeyForThem() {
        assertThat(shownTo(Role.PEP))
                .contains("<stored>", "<client>", "<exchange>", "<new-key>")
                .doesNotContain("<fact>", "<old-key>", "<tokens-key>");
    }

    @Test
    void thePdpGetsNoneOfThem() {
        assertThat(shownTo(Role.PDP).replace("<fact>", "its own"))
                .contains("its own")
                .doesNotContain("<", "server_key", "secret");
    }
}
