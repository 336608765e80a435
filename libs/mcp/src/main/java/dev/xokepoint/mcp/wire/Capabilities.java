package dev.xokepoint.mcp.wire;

/// A modern server's error for a call that needs a capability which its client did not declare.
public final class Capabilities {
    private Capabilities() {}

    public static boolean areMissing(Value response) {
        Value code = response.get("error").get("code");
        return code.isNumber() && code.json().equals("-32021");
    }

    /// Whether that error is also true of a client which declared `declared`.
    public static boolean areMissingFrom(Value declared, Value response) {
        return lacks(declared, response.get("error").get("data").get("requiredCapabilities"));
    }

    private static boolean lacks(Value declared, Value required) {
        return required.members().entrySet().stream().anyMatch(each -> {
            Value own = declared.get(each.getKey());
            return !own.isSet() || lacks(own, each.getValue());
        });
    }
}
