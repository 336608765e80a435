package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.config.ConfigurationTest.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.kit.Invisible;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExportTest {
    @Test
    void planningAnExportShowsNoChange() {
        var kinds = EnumSet.noneOf(Kind.class);
        for (int seed = 0; seed < 200; seed++) {
            ItemMap items = RandomPolicy.of(seed);
            items.all().forEach(item -> kinds.add(item.key().kind()));
            var export = new Export(items);
            for (String text : List.of(export.yaml(), export.json())) {
                var draft = new Draft(items);
                assertThat(SchemaTest.mistakes(text)).as(text).isEmpty();
                Apply.replace(draft, read(text));

                assertThat(draft.edits()).as(text).isEmpty();
                assertThat(text.codePoints().filter(Invisible::is)).containsOnly((int) '\n');
            }
            assertThat(SchemaTest.SCHEMA.validate(export.tree())).isEmpty();
        }
        assertThat(kinds)
                .containsExactlyElementsOf(
                        Stream.of(Kind.values()).filter(Kind::configured).toList());
    }

    @Test
    void leavesOutDefaultsAndSecretsAndGroupsEqualTerms() {
        ItemMap items = read("""
                apiVersion: xokepoint/v1
                agents:
                  - name: bot
                    mode: enforce
                    delegations: [{subject: local/ann}]
                    grants:
                      - {server: git, tools: [c]}
                      - {server: git, tools: [b], conditions: [{name: main, require: args.ref == "main"}]}
                      - {server: git, tools: [a]}
                servers:
                  - {name: git, url: "https://example.com", enabled: true, limits: {idle: 30s}, auth: {bearerSecret: key}}
                """);
        var secret = new Item.Secret("key", "sealed");
        items.set(secret.key(), secret);

        assertThat(new Export(items).yaml()).isEqualTo("""
                apiVersion: xokepoint/v1
                servers:
                  - name: git
                    url: https://example.com
                    auth:
                      bearerSecret: key
                agents:
                  - name: bot
                    delegations:
                      - subject: local/ann
                    grants:
                      - server: git
                        tools: [a, c]
                      - server: git
                        tools: [b]
                        conditions:
                          - name: main
                            require: 'args.ref == "main"'
                """);
    }

    @Test
    void readsBackManyDelegationsAndAnOverlongKey() {
        var items = new ItemMap();
        Stream.concat(
                        Stream.of(
                                Item.Agent.plain("bot"),
                                Item.Server.plain("git", "https://example.com"),
                                Item.Tool.plain("git", "\u200b".repeat(512))),
                        IntStream.range(0, 100_000).<Item>mapToObj(i -> new Item.Delegation("bot", "local/" + i, null)))
                .forEach(item -> items.set(item.key(), item));

        assertThat(read(new Export(items).yaml()).all()).isEqualTo(items.all());
    }
}
