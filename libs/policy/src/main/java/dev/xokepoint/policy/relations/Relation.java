package dev.xokepoint.policy.relations;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.hash.Hashing;
import java.util.HexFormat;

/// The key of a tuple in the owned OpenFGA store. How keys are spelled is a stored format.
/// Every relation holds direct users only, which OpenFGA checks at a third of the cost of any other.
public record Relation(String user, String relation, String object) {
    /// OpenFGA takes 256 characters, type included.
    private static final int MAX_ID = 240;

    private static final String GRANTEE = "grantee";

    public static Relation delegation(String subject, String agent) {
        return new Relation("subject:" + id(subject), "delegator", "agent:" + id(agent));
    }

    public static Relation groupDelegation(String group, String agent) {
        return new Relation("group:" + id(group), "delegating_group", "agent:" + id(agent));
    }

    public static Relation grant(String agent, String server, String tool) {
        return new Relation("agent:" + id(agent), "caller", "tool:" + id(server, tool));
    }

    /// A resource belongs to one grant, so that a grant of one tool never widens another's.
    public static Relation resource(String agent, String server, String tool, String type, String id) {
        return new Relation("agent:" + id(agent), GRANTEE, "resource:" + id(server, tool, type, id));
    }

    /// Delegations and grants may.
    public boolean mayExpire() {
        return !relation.equals(GRANTEE);
    }

    /// No two lists of parts get the same id, and none holds a character that means something to OpenFGA.
    private static String id(String... parts) {
        var id = new StringBuilder(64);
        for (int part = 0; part < parts.length; part++) {
            if (part > 0) {
                id.append('/');
            }
            for (int i = 0; i < parts[part].length(); i++) {
                char c = parts[part].charAt(i);
                if (c >= 0x80) {
                    id.append("%u").append(HexFormat.of().toHexDigits(c));
                } else if (Character.isLetterOrDigit(c) || c == '.' || c == '_' || c == '-') {
                    id.append(c);
                } else {
                    id.append('%').append(HexFormat.of().toHexDigits((byte) c));
                }
            }
        }
        return id.length() <= MAX_ID ? id.toString() : "=" + Hashing.sha256().hashString(id, US_ASCII);
    }
}
