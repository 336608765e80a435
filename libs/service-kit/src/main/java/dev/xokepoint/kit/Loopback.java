package dev.xokepoint.kit;

import com.google.common.net.InetAddresses;

public final class Loopback {
    private Loopback() {}

    /// Judges by the spelling alone: what a name resolves to can change.
    public static boolean isHost(String host) {
        String bare = host.startsWith("[") && host.endsWith("]") ? host.substring(1, host.length() - 1) : host;
        return bare.equalsIgnoreCase("localhost")
                || (InetAddresses.isInetAddress(bare)
                        && InetAddresses.forString(bare).isLoopbackAddress());
    }
}
