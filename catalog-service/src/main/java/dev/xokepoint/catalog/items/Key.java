package dev.xokepoint.catalog.items;

/// Names an item. `owner` is the server or agent that it is, or belongs to, so that what one of them owns lies
/// together.
public record Key(Kind kind, String owner, String name) implements Comparable<Key> {
    public static final Key INSTALLATION = new Key(Kind.INSTALLATION, "", "");
    public static final Key HOLD = new Key(Kind.HOLD, "restore", "");

    public static Key of(Kind kind, String owner) {
        return new Key(kind, owner, "");
    }

    /// A server's name has no slash, so no two grants get the same key.
    public static Key grant(String agent, String server, String tool) {
        return new Key(Kind.GRANT, agent, server + "/" + tool);
    }

    /// The name in plans and messages.
    public String label() {
        if (name.isEmpty()) {
            return owner;
        }
        return switch (kind) {
            case DELEGATION, GROUP_DELEGATION, GRANT, CONSENT -> owner + ": " + name;
            case SUSPENSION, ADMINISTRATOR, SIGNING_KEY -> owner + " " + name;
            default -> owner + "/" + name;
        };
    }

    @Override
    public int compareTo(Key other) {
        int order = kind.compareTo(other.kind);
        order = order != 0 ? order : owner.compareTo(other.owner);
        return order != 0 ? order : name.compareTo(other.name);
    }

    @Override
    public String toString() {
        return kind.word() + " " + label();
    }
}
