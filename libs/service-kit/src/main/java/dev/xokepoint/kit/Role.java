package dev.xokepoint.kit;

import java.util.Locale;

/// Who is at one end of an internal call.
public enum Role {
    PEP,
    PDP,
    CATALOG,
    AUDIT;

    /// The name in commands and messages.
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /// The setting that says where callers find this service.
    public String addressSetting() {
        return name() + "_ADDRESS";
    }

    /// The setting that lists where this service takes gRPC calls.
    public String listenSetting() {
        return name() + "_LISTEN";
    }

    /// The setting that says where this service shows its metrics and health.
    public String operationsSetting() {
        return name() + "_OPERATIONS_LISTEN";
    }

    /// The setting by which others recognize this role's credential. They hold only its digest, so
    /// no service can pass for one that calls it.
    public String digestSetting() {
        return name() + "_CREDENTIAL_SHA256";
    }
}
