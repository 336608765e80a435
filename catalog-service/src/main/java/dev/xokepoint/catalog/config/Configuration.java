package dev.xokepoint.catalog.config;

import dev.xokepoint.catalog.change.Rules;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Reads a configuration file into items, and reports all of its mistakes at once.
final class Configuration {
    static final String API_VERSION = "xokepoint/v1";

    private final ItemMap items = new ItemMap();
    private final Map<Key, Field> origins = new LinkedHashMap<>();

    private Configuration() {}

    /// Expressions are checked against the reviews in `reviewed`, for each server that it has at the same URL.
    static ItemMap read(String text, Items reviewed) {
        return read(text, reviewed, false);
    }

    /// If `reviewed` is a lock, a server that it has at another URL is a mistake.
    static ItemMap read(String text, Items reviewed, boolean locked) {
        var document = new Document("The configuration", text);
        var configuration = new Configuration();
        configuration.file(document.root());
        configuration.check(document.root(), reviewed, locked);
        document.requireNoMistake();
        return configuration.items;
    }

    private void file(Field file) {
        if (!file.has(List.of(
                "apiVersion", "connections", "groups", "stores", "facts", "servers", "agents", "administrators"))) {
            return;
        }
        if (!file.get("apiVersion").is(API_VERSION)) {
            file.get("apiVersion").mistake("The file needs \"apiVersion: " + API_VERSION + "\".");
        }
        var sources = new SourceEntries(this);
        file.get("connections").list().forEach(sources::connection);
        file.get("groups").list().forEach(sources::group);
        file.get("stores").list().forEach(sources::store);
        file.get("facts").list().forEach(sources::fact);
        file.get("servers").list().forEach(new ServerEntries(this)::server);
        file.get("agents").list().forEach(new AgentEntries(this)::agent);
        file.get("administrators").list().forEach(new AdministratorEntries(this)::administrator);
    }

    private void check(Field file, Items reviewed, boolean locked) {
        var whole = new Draft(items);
        whole.set(Key.INSTALLATION, reviewed.installation());
        for (Item item : items.all(Kind.SERVER)) {
            var server = (Item.Server) item;
            Item.Server other = reviewed.server(server.name());
            if (server.isAtSameUrlIn(reviewed)) {
                reviewed.ownedBy(Kind.REVIEW, server.name()).forEach(whole::put);
            } else if (locked && other != null) {
                origins.getOrDefault(server.key(), file)
                        .get("url")
                        .mistake("The lock has server " + server.name() + " at " + other.url()
                                + ", and its approvals hold only there.");
            }
        }
        var rules = new Rules(whole);
        for (Item item : items.all()) {
            Field origin = origins.getOrDefault(item.key(), file);
            rules.flawsOf(item).forEach(flaw -> origin.at(flaw.path()).mistake(flaw.message()));
        }
    }

    void add(Field origin, Item item) {
        if (origins.putIfAbsent(item.key(), origin) == null) {
            items.set(item.key(), item);
        } else {
            origin.mistake("The " + item.key() + " is given twice.");
        }
    }
}
