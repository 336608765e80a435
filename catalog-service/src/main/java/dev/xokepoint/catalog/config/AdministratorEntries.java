package dev.xokepoint.catalog.config;

import dev.xokepoint.catalog.change.Spelling;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.items.Item;
import java.util.List;

/// Reads `administrators`.
record AdministratorEntries(Configuration file) {
    void administrator(Field entry) {
        if (entry.has(List.of("subject", "group", "role")) && Values.namesOne(entry)) {
            boolean group = entry.get("group").isPresent();
            AdminRole role = role(entry);
            entry.get(group ? "group" : "subject")
                    .text()
                    .ifPresent(name -> file.add(entry, new Item.Administrator(group, name, role)));
        }
    }

    static AdminRole role(Field owner) {
        Field role = owner.get("role");
        return role.text()
                .flatMap(_ -> role.optional(text ->
                        Spelling.unless(AdminRole.named(text).isPresent(), "A role is viewer, responder or admin.")))
                .flatMap(AdminRole::named)
                .orElse(AdminRole.VIEWER);
    }
}
